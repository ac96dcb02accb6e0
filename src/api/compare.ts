import { realpathSync } from "node:fs";
import * as z from "zod";
import { counted } from "../core/format.js";
import { numberWithin, optionGroup, parseOptions, schemaOf, someText, wholeNumber } from "../core/options.js";
import { appendToFile, prepareFile, replaceFile } from "../files/write.js";
import { checkCoverage, currentBaseline } from "../outputs/baseline.js";
import { type Comparison, compareRuns } from "../outputs/compare.js";
import { comparisonJunit, comparisonMarkdown, lostQuestions } from "../outputs/compare-views.js";
import { figuresOf } from "../outputs/figures.js";
import { checkGateMetrics, checkGates, type GateResult, gateOption } from "../outputs/gates.js";
import { checkDrop, type DropVerdict } from "../outputs/max-drop.js";
import { staleReplies } from "../outputs/stale.js";
import { missingLabels } from "../run/labelling.js";
import { SCORER_OPTION } from "../run/options.js";
import { scoreRun } from "../run/score.js";
import { findRuns } from "../store/folders.js";
import type { Run } from "../store/runs.js";
import { loadRuns, onlyRunIn } from "../store/runs.js";

export const COMPARE_OPTIONS = {
  scorer: SCORER_OPTION,
  ...optionGroup("CI", {
    gate: gateOption("B"),
    maxDrop: {
      schema: numberWithin(0.01, 100, "must be a number of points above 0, such as 10").optional(),
      value: "<points>",
      form: "number",
      help: "exit 1 unless a drop of this size in accuracy and in right answers kept is ruled out",
    },
    failOnRegression: {
      schema: z.boolean().default(false),
      help: "exit 1 if B is significantly worse on any measure, under any script",
    },
    maxLost: {
      schema: wholeNumber(0).optional(),
      value: "<n>",
      form: "number",
      help: "exit 1 if B loses more than n questions that A held",
    },
    summary: {
      schema: someText.optional(),
      value: "<file>",
      help: "append a Markdown summary, with the lost conversations",
    },
    junit: { schema: someText.optional(), value: "<file>", help: "write the same as JUnit XML" },
  }),
};

const compareSchema = schemaOf(COMPARE_OPTIONS).extend({ a: someText, b: someText });
export type CompareOptions = z.input<typeof compareSchema>;

const HOUR_MS = 3_600_000;

/** B should be newer than its baseline, and from this very job. */
function staleCandidate({ a, b }: Comparison): string[] {
  const baseline = a.plan.model === b.plan.model ? (a.oldestReply ?? 0) + 1 : 0;
  return staleReplies(b, Math.max(Date.now() - HOUR_MS, baseline));
}

export interface GatedComparison extends Comparison {
  gates: GateResult[];
  /** Under `maxDrop`. */
  verdict?: DropVerdict;
  /** The notes that a gate's owner should act on. */
  warnings: string[];
}

/** Under a gate, A may hold several runs, of which the current baseline is taken. */
function openPair(a: string, b: string, isGated: boolean): { runs: [Run, Run]; notes: string[] } {
  const folder = onlyRunIn(b);
  const others = isGated ? findRuns([a]).filter((each) => realpathSync(each) !== realpathSync(folder)) : [];
  const [candidate, ...baselines] = loadRuns([folder, ...(others.length > 0 ? others : [onlyRunIn(a)])]) as [
    Run,
    ...Run[],
  ];
  const baseline = currentBaseline(baselines, candidate);
  const chosen = `A is ${baseline.folder}: of the ${baselines.length} runs in ${a}, the newest that has most of B's conversations.`;
  return { runs: [baseline, candidate], notes: baselines.length > 1 ? [chosen] : [] };
}

/** A paired comparison of two stored runs on the questions that they share. Gates judge the whole of B. */
export function compare(options: CompareOptions): GatedComparison {
  const { a, b, scorer, gate, maxDrop, failOnRegression, maxLost, summary, junit } = parseOptions(
    compareSchema,
    options,
  );
  if (junit) prepareFile(junit, "--junit");
  if (summary) prepareFile(summary, "--summary");
  const isGated = failOnRegression || maxDrop !== undefined || maxLost !== undefined || gate.length > 0;
  const { runs, notes } = openPair(a, b, isGated);
  const warnings = isGated ? checkCoverage(...runs, a) : [];
  const comparison = compareRuns(scoreRun(runs[0], scorer), scoreRun(runs[1], scorer));
  comparison.notes.push(...notes, ...warnings, ...(isGated ? staleCandidate(comparison) : []));
  checkGateMetrics(gate, comparison.b.plan.conversations);
  const gates = gate.length > 0 ? checkGates(gate, figuresOf(comparison.b)) : [];
  const missing = missingLabels(comparison.a.labelling) ?? missingLabels(comparison.b.labelling);
  if (failOnRegression && missing)
    gates.push({ gate: "--fail-on-regression", value: null, passed: false, finding: missing });
  if (maxLost !== undefined) {
    const value = lostQuestions(comparison);
    gates.push({
      gate: `--max-lost ${maxLost}`,
      value,
      passed: value <= maxLost && !missing,
      finding: missing ?? `B loses ${counted(value, "question")} that A held`,
    });
  }
  const drop = maxDrop === undefined ? undefined : checkDrop(comparison, maxDrop);
  if (drop) gates.push(drop.result);
  if (junit) replaceFile(junit, comparisonJunit(comparison, gates, failOnRegression));
  if (summary) appendToFile(summary, comparisonMarkdown(comparison, gates));
  return { ...comparison, gates, warnings, ...(drop && { verdict: drop.verdict }) };
}
