import { type CompareOptions, compare } from "../api/compare.js";
import { describeChange, describeComparison } from "../outputs/compare-views.js";
import type { ScoredRun } from "../run/score.js";
import { EXIT, printError, printJson, printNote } from "./print.js";
import { printBlocks, reportGates } from "./results.js";

type Flags = CompareOptions & { json?: boolean };

function identify({ plan, experiment, folder }: ScoredRun): object {
  return { model: plan.model, experiment, folder, complete: plan.complete };
}

export function runCompare({ json, ...options }: Flags): void {
  const comparison = compare(options);
  const { a, b, differences, gates } = comparison;
  if (json) printJson({ scorer: a.scorer, ...comparison, a: identify(a), b: identify(b) }, 2);
  else printBlocks(describeComparison(comparison));
  for (const warning of comparison.warnings) printNote(`warning: ${warning}`);
  reportGates(b.plan.model, gates);
  for (const row of options.failOnRegression ? differences.filter(({ conclusion }) => conclusion === "worse") : []) {
    printNote(`regression: ${describeChange(row)}.`);
    process.exitCode = EXIT.gateMissed;
  }
  const unfinished = [a, b].find(({ plan }) => !plan.complete);
  if (!unfinished || !(options.failOnRegression || options.maxLost !== undefined || options.maxDrop !== undefined))
    return;
  printError(`${unfinished.folder} is incomplete, so a regression could hide in it. Finish it first.`);
  // An undecided gate is no finding, so the cause is what the exit code gives.
  if (comparison.verdict === "undecided") process.exitCode = EXIT.incomplete;
  process.exitCode ??= EXIT.incomplete;
}
