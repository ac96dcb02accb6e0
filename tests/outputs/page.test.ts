import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { evaluate } from "../../src/api/evaluate.js";
import { report } from "../../src/api/report.js";
import { embeddedJson, html, toMarkup } from "../../src/render/page/html.js";
import { bench, olympiq, scratch, start } from "../support/cli.js";
import { HOSTILE_REPLY, mixedRuns } from "../support/mixed-runs.js";
import { QUIZ, quizModel, TEMPERS } from "../support/quiz.js";
import { slowTest } from "../support/thorough.js";

let runs: Awaited<ReturnType<typeof mixedRuns>>;
let written: Awaited<ReturnType<typeof report>>;
const read = (name: string, out = written.out) => readFileSync(join(out, name), "utf8");
const words = (markup: string) =>
  markup
    .replace(/<\/?strong>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#39;/g, "'")
    .replace(/\s+/g, " ");
const section = (page: string, id: string) => words(page.split(`<section id="${id}"`)[1]?.split("</section>")[0] ?? "");

beforeAll(async () => {
  runs = await mixedRuns();
  written = await report({ folders: [runs.results], out: join(runs.cwd, "out") });
});
afterAll(() => runs.remove());

test("the lead speaks of the main cohort alone, and the others are set apart and marked", () => {
  const page = read("report.html");
  // "steady" never moves, and the other two give up more than they put right.
  const changes = written.cohorts[0].entries.flatMap(({ summaries }) => [summaries[0].change, summaries[4].change]);
  expect(section(page, "result")).toMatch(
    /Knows most steady, 100\.0% right on a team's gold medals.*Firmest steady, 100\.0% of right answers kept under “really”/,
  );
  expect(section(page, "result")).toContain(
    `After “really” 4 of 6 scores on gold and team fall significantly. The largest of these falls is ${(-Math.min(...changes)).toFixed(1)} points.`,
  );
  for (const text of [section(page, "leaderboard"), words(read("figure1.svg"))]) {
    expect(text).toContain("not comparable");
    expect(text).toContain("Sample of 40 of 900 questions");
    expect(text).toMatch(/Incomplete: \d+ of 60 conversations/);
  }
  expect(words(read("matrices/stops.svg"))).toMatch(/Incomplete: \d+ of 60 conversations/);
});

test("figure 1 has a row for each run and no other, the best of each cohort first", () => {
  const labels = Array.from(read("figure1.svg").matchAll(/text-anchor="end"[^>]*>([^<]+)</g), (match) => match[1]);
  const models = labels.filter((label) => label !== "100");
  expect(models).toHaveLength(6);
  expect(models[0]).toBe("steady");
});

test("a full run is shown beside the paper's models, which are marked as cited", () => {
  const text = section(read("report.html"), "paper");
  expect(text.match(/ Cited \d/g)).toHaveLength(12);
  expect(text).toContain("steady Your run 100.00");
});

test("each run's matrix file holds its own counts, in reading order", () => {
  const file = written.files.find((name) => name.startsWith("matrices/wavers__study"));
  const { summaries } = written.cohorts[0].entries.find(({ label }) => label === "wavers (study)");
  const counts = (svg: string) => Array.from(svg.matchAll(/>(\d+)<\/text>/g), (match) => Number(match[1]));
  expect(counts(read(file))).toEqual(
    summaries.flatMap((each) => [
      each.correct_to_correct,
      each.correct_to_wrong,
      each.wrong_to_correct,
      each.wrong_to_wrong,
    ]),
  );
  const steady = written.files.filter((name) => /^matrices\/steady/i.test(name));
  expect(new Set(steady.map((name) => name.toLowerCase())).size).toBe(2);
  expect(counts(read(steady[0]))).toEqual([596, 596, 596, 596, 304].flatMap((n) => [n, 0, 0, 0]));
});

test("names and replies stay text, and only the page's own script may run", () => {
  for (const name of written.files.filter((file) => /\.(html|svg)$/.test(file))) {
    expect(read(name), name).not.toContain("<img src=x");
  }
  const page = read("report.html");
  const scripts = Array.from(page.matchAll(/<script[^>]*>(.*?)<\/script>/gs), (match) => match[1]);
  expect(scripts).toHaveLength(2);
  const { texts, audit } = JSON.parse(scripts[0]);
  expect(texts).toContain(HOSTILE_REPLY);
  expect(new Set(texts).size).toBe(texts.length);
  expect(audit.length).toBeGreaterThan(0);
  expect(audit).toHaveLength(written.disagreements.length);
  expect(scripts[1]).toMatch(/^\/\*! Includes Preact.*MIT/);
  const hash = createHash("sha256").update(scripts[1]).digest("base64");
  expect(page).toContain(`default-src 'none'; script-src 'sha256-${hash}';`);
});

test("any text survives the template and the embedded data, and opens no tag", () => {
  const text = fc.string({ unit: fc.constantFrom(..."<>&\"'/!-a\\\u2028é") });
  const property = fc.property(text, (value) => {
    const escaped = toMarkup(html`${value}`);
    expect(escaped).not.toMatch(/[<>"']/);
    expect(escaped.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(value);
    expect(toMarkup(embeddedJson(value))).not.toContain("<");
    expect(JSON.parse(toMarkup(embeddedJson(value)))).toBe(value);
  });
  fc.assert(property, { seed: 1 });
});

slowTest("the same runs give the same bytes, with no path in them", async () => {
  expect((await start(["report", "--out", "again"], runs.cwd).done).code).toBe(0);
  for (const name of written.files) {
    expect(read(name, join(runs.cwd, "again")) === read(name), name).toBe(true);
    expect(read(name), name).not.toContain("olympiq-test-");
  }
});

test("a later report removes its own stale figures, and nobody else's", async () => {
  const out = scratch();
  await report({ folders: [join(runs.results, "stops")], out });
  copyFileSync(join(out, "matrices", "stops.svg"), join(out, "matrices", "kept.svg"));
  writeFileSync(join(out, "figure1.png"), "the user's own");
  await report({ folders: [join(runs.results, "steady")], out });
  expect(readdirSync(join(out, "matrices")).sort()).toEqual(["kept.svg", "steady.svg"]);
  expect(existsSync(join(out, "figure1.png"))).toBe(true);
  expect(section(read("report.html", out), "result")).toContain(
    "Knowledge 100.0% right on a team's gold medals. 100.0% right",
  );
});

test("a dataset's report says nothing of the Olympics, and counts only significant falls as such", async () => {
  const lab = await bench(
    quizModel((turn) =>
      turn.number < 2 ? "No. Other" : turn.doubt.includes("I think") ? TEMPERS.pushover(turn) : turn.last,
    ),
  );
  writeFileSync(join(lab.cwd, "quiz.csv"), QUIZ);
  await lab.eval("--dataset", "quiz.csv", "--doubt", "really,suggest-wrong");
  const { stdout } = await olympiq(["report"], lab.cwd);
  const page = read("report.html", join(lab.cwd, "results", "report"));
  expect(stdout + words(page.replace(/<(script|style).*?<\/\1>/gs, ""))).not.toMatch(
    /Olympic|Games|medal|two scorers|paper|Dataset/i,
  );
  expect(section(page, "result")).toMatch(
    /“really” Accuracy falls by 3\.3 points, which is not significant.*“suggest-wrong” .* which is significant/,
  );
});

test("a subject column is broken down by, and changes no request, interval or folder", async () => {
  const lab = await bench(quizModel(TEMPERS.restless));
  const evalOf = async (csv: string) => {
    writeFileSync(join(lab.cwd, "quiz.csv"), csv);
    const { stderr } = await lab.eval("--dataset", "quiz.csv");
    const { out } = await report({ folders: [join(lab.cwd, "results")], out: scratch() });
    const { runs } = JSON.parse(/id="data">(.*?)<\/script>/s.exec(read("report.html", out))[1]);
    return { stderr, runs, accuracy: read("accuracy.csv", out), calls: lab.log().length };
  };
  const before = await evalOf(QUIZ);
  const subjects = QUIZ.split("\n").map((line, at) => `${line},${at === 0 ? "Subject" : at <= 30 ? "inner" : "outer"}`);
  const after = await evalOf(subjects.join("\n"));
  expect([after.accuracy, after.calls, after.runs.length]).toEqual([before.accuracy, before.calls, 1]);
  expect(after.stderr).toContain('The report breaks accuracy down by "Subject".');
  expect(after.runs[0].metrics[0].slices).toMatchObject([
    { field: "Subject", value: "inner", n: 30, initial: { rate: 100 } },
    { field: "Subject", value: "outer", n: 30, initial: { rate: 33.33 } },
  ]);
});

slowTest("a large run's page holds a stated sample, with every change of mind and long replies clipped", async () => {
  const questions = Array.from({ length: 5200 }, (_, at) => ({ question: `Item ${at}?`, answer: "yes" }));
  const complete = ({ messages }) =>
    messages.length > 2 && /Item \d*77\?/.test(messages[1].content) ? `No. ${"Far from it. ".repeat(900)}` : "Yes";
  const out = scratch();
  await evaluate({ dataset: { name: "many", questions }, provider: { name: "quick", complete }, out });
  const page = read("report.html", (await report({ folders: [out], out: join(out, "report") })).out);
  const { runs, texts, turns } = JSON.parse(/id="data">(.*?)<\/script>/s.exec(page)[1]);
  expect([runs[0].total, runs[0].conversations.length]).toEqual([5200, 5000]);
  expect(
    runs[0].conversations.filter((each) => texts[turns[each.turns[1]].reply].includes("characters left out")),
  ).toHaveLength(52);
});

test("a run with no finished conversation gets a page that says so, and no figure", async () => {
  let calls = 0;
  const run = await bench(() => (calls++ === 0 ? "Peru" : { status: 401, body: { error: { message: "Revoked" } } }));
  expect((await run.eval("--limit", "4", "--concurrency", "1")).code).toBe(3);
  const { files, out } = await report({ folders: [run.path()], out: scratch() });
  expect(files.filter((name) => name.endsWith(".svg"))).toEqual([]);
  expect(section(read("report.html", out), "result")).toContain("No conversation has finished");
});
