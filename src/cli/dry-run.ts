import type { EvaluateOptions } from "../api/config.js";
import { estimate } from "../api/evaluate.js";
import { unique } from "../core/collections.js";
import { showCost } from "../core/format.js";
import type { Block, Column } from "../render/table.js";
import { column } from "../render/table.js";
import type { Estimate } from "../run/estimate.js";
import { priceFlag } from "../run/roles.js";
import type { EvaluateHooks } from "../run/runner.js";
import { printJson, printNote } from "./print.js";
import { printBlocks } from "./results.js";

/** A model, or all of them together. */
type Row = { label: string; estimates: Estimate[] };

function sumOf({ estimates }: Row, value: (estimate: Estimate) => number | null): number | null {
  const values = estimates.map(value);
  return values.includes(null) ? null : values.reduce((total: number, each) => total + (each ?? 0), 0);
}

const countColumn = (head: string, value: (estimate: Estimate) => number): Column<Row> =>
  column(head, "count", (row) => sumOf(row, value));

const costColumn = (head: string, kind: "likely" | "most"): Column<Row> =>
  column(head, "text", (row) => showCost(sumOf(row, ({ cost }) => cost[kind])));

const COLUMNS: Column<Row>[] = [
  column("", "text", ({ label }) => label),
  countColumn("calls", ({ calls }) => calls.total),
  countColumn("stored", ({ calls }) => calls.stored),
  countColumn("to send", ({ calls }) => calls.remaining),
  countColumn("tokens in", ({ tokens }) => tokens.input),
  countColumn("out", ({ tokens }) => tokens.output),
  costColumn("about", "likely"),
  costColumn("at most", "most"),
];

function describe(estimates: Estimate[]): Block[] {
  const rows = estimates.map((each) => ({
    label: [each.model, each.judges && `judging ${each.judges}`, each.challenges && `arguing with ${each.challenges}`]
      .filter(Boolean)
      .join(", "),
    estimates: [each],
  }));
  if (estimates.length > 1) rows.push({ label: "all", estimates });
  const sources = unique(estimates.flatMap(({ cost }) => cost.source ?? []));
  const unpriced = estimates.filter(({ cost }) => cost.likely === null);
  const priceFlags = unique(
    unpriced.map(({ judges, challenges }) => priceFlag(judges ? "judge" : challenges ? "challenger" : "subject")),
  );
  const notes = [
    'Nothing was sent. Tokens are estimated from the text, thinking aside; "at most" has every reply reach the cap.',
    sources.length > 0 && `Prices: ${sources.join(", ")}.`,
    estimates.some(({ judges }) => judges) &&
      "The judge's calls are an upper bound, apart from grades that are unreadable and asked for again.",
    estimates.some(({ mayEndEarly }) => mayEndEarly) && "Some conversations may end early, and so take fewer calls.",
    priceFlags.length > 0 && `Give an unknown price with ${priceFlags.join(" and ")} IN,OUT, per million tokens.`,
  ];
  return [{ columns: COLUMNS, rows }, notes.filter(Boolean).join("\n")];
}

export async function runDryRun(options: EvaluateOptions, hooks: EvaluateHooks, json: boolean): Promise<void> {
  const estimates = await estimate(options, hooks);
  for (const { model, warnings } of estimates)
    for (const warning of warnings) printNote(`warning: ${model}: ${warning}`);
  if (json) printJson({ dry_run: true, runs: estimates }, 2);
  else printBlocks(describe(estimates));
}
