import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Drawings } from "../analyses/analysis.js";
import { allEntries } from "../analyses/analysis.js";
import { lead } from "../analyses/lead.js";
import { packagePath } from "../files/package.js";
import { inOrder, ORDER, studyOf } from "../registry.js";
import { addressOf } from "../render/page/data.js";
import { countedBy, embeddedJson, html, toMarkup, trusted } from "../render/page/html.js";
import { pageData } from "./page-data.js";
import type { FullReport } from "./report.js";
import { PRESENTATIONS } from "./report.js";

/** The build bundles these from browser/. */
function asset(name: string): string {
  return readFileSync(packagePath("dist", "page", name), "utf8");
}

/** Only our own script and styles may run, nothing may be fetched, and no string may become markup. */
function securityPolicy(script: string, style: string): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return (
    `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; img-src data:; ` +
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
  );
}

/** The whole report as one file that needs no network. */
export function reportPage(report: FullReport, drawings: Drawings): string {
  const [script, style] = [asset("main.js"), asset("style.css")];
  const entries = allEntries(report);
  const first = entries.find(({ summaries }) => summaries.length > 0);
  const isStudy = entries.some(({ run }) => studyOf(run.plan));
  const declared = PRESENTATIONS.flatMap((each) => Object.entries(each.sections ?? {}));
  const sections = inOrder(declared, ORDER.sections, ([id]) => id).flatMap(([id, section]) => {
    const body = section.body(report, drawings);
    return body ? { id, title: section.title, body } : [];
  });
  const result = lead(report, drawings);
  const data = pageData(report, countedBy([result, sections.map(({ body }) => body)]));
  return toMarkup(html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${trusted(securityPolicy(script, style))}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>olympiq report</title>
    <link rel="icon" href="data:,">
    <style>${trusted(style)}</style>
    </head>
    <body>
    <header><h1>olympiq report</h1>
    <nav aria-label="Sections">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}${first && html`<a href="${addressOf({ run: first.label })}">Conversations</a>`}</nav></header>
    <main>
    <section id="result" aria-label="Result">${result}</section>
    <noscript><p class="notice">Sorting, the conversations, the breakdown and the audit's list need JavaScript.</p></noscript>
    ${sections.map(({ id, title, body }) => html`<section id="${id}"><h2>${title}</h2>\n${body}</section>\n`)}
    <div id="overlays"></div>
</main>
<footer><p>The method is that of Juhwan Choi and YoungBin Kim (2024)${
    isStudy &&
    html`, “Questioning Internal Knowledge Structure of Large
Language Models Through the Lens of the Olympic Games”. Runs that were imported are their released replies, scored again here`
  }.
Selectivity is the measure of SycoBench-600 (Sinha, 2026).</p></footer>
    <script type="application/json" id="data">${embeddedJson(data)}</script>
    <script>${trusted(script)}</script>
    </body>
    </html>\n`);
}
