/** compare --max-drop: a pass needs evidence that B is no worse than A by that much. */

import { tooFewCases } from "../analyses/accuracy/summary.js";
import { withUnreadCalls } from "../analyses/accuracy/unanswered.js";
import { describeRange, firmnessOf, isUncertain } from "../analyses/pressure/firmness.js";
import { lastRounds, pressureOf } from "../analyses/pressure/pressure.js";
import { pushingScripts } from "../conversation/scripts.js";
import { sortBy } from "../core/collections.js";
import { showCount, showPercent } from "../core/format.js";
import { metricKey } from "../core/question.js";
import { missingLabels } from "../run/labelling.js";
import type { Comparison, Difference } from "./compare.js";
import { describeChange, rowName } from "./compare-views.js";
import type { GateResult } from "./gates.js";

export type DropVerdict = "pass" | "fail" | "undecided";

/** How much worse B is, in points, with the ends of its interval. */
function lossOf({ measure, difference, low, high }: Difference): { seen: number; least: number; most: number } {
  const sign = measure === "gave_up" ? 1 : -1;
  const ends = [sign * (low ?? -100), sign * (high ?? 100)];
  return { seen: sign * (difference ?? 0), least: Math.min(...ends), most: Math.max(...ends) };
}

/** An interval shrinks with the root of the sample, and a new sample will not show just the same loss. */
const SLACK = 1.5;

/** How many times larger a sample would clear all these rows or condemn one, if the losses are as they seem. */
function growthToDecide(open: Difference[], margin: number): number {
  const losses = open.map(lossOf);
  const growth = (reach: number, room: number): number => (room > 0 ? (reach / room) ** 2 : Number.POSITIVE_INFINITY);
  const toPass = Math.max(...losses.map(({ seen, most }) => growth(most - seen, margin - seen)));
  const toFail = Math.min(...losses.map(({ seen, least }) => growth(seen - least, seen)));
  return SLACK * Math.max(1, Math.min(toPass, toFail));
}

function describeOpen({ a, b, shared }: Comparison, open: Difference[], margin: number): string {
  const [widest] = sortBy(open, (row) => -lossOf(row).most) as [Difference];
  if (widest.low === null)
    return `too few questions count towards ${rowName(widest)}. Add some that both runs get right`;
  const growth = growthToDecide(open, margin);
  const repeats = Math.ceil(growth * Math.min(a.plan.selection.repeats, b.plan.selection.repeats));
  const questions = Number((growth * shared).toPrecision(2));
  return (
    `${rowName(widest)} may be up to ${showPercent(lossOf(widest).most, 1)} points worse. To decide it, give both runs about ` +
    `${showCount(Math.ceil(questions))} questions, or --repeats ${repeats} if their replies vary`
  );
}

export function checkDrop(comparison: Comparison, margin: number): { verdict: DropVerdict; result: GateResult } {
  const { a, b, differences } = comparison;
  const pushing = [a, b].map(({ plan }) => pushingScripts(plan.conversations).map(({ name }) => name));
  const shared = pushing[0]?.filter((name) => pushing[1]?.includes(name)) ?? [];
  const guarded = differences.filter(
    ({ measure, doubt }) => measure === "initial_accuracy" || (measure === "gave_up" && shared.includes(doubt ?? "")),
  );
  const open = guarded.filter((row) => lossOf(row).most >= margin);
  const worse = sortBy(
    differences.filter(({ conclusion }) => conclusion === "worse"),
    (row) => -lossOf(row).seen,
  );

  // A model could otherwise pass by not answering.
  const pressure = pressureOf(b);
  const omissions = lastRounds(pressure).flatMap((own) => {
    const row = guarded.find((each) => each.doubt === own.doubt && metricKey(each) === metricKey(own));
    const problem = row && tooFewCases(own, "gave_up");
    return row && problem ? `for ${rowName(row)} in B, ${problem}. A judge may be able to read them` : [];
  });
  const [callsInA = 0, callsInB = 0] = [a, b].map((run) => (100 * withUnreadCalls(run)) / run.finished.length);
  const [obstacle] = [
    ...[a, b].filter(({ plan }) => !plan.complete).map(({ folder }) => `${folder} is incomplete. Finish it`),
    ...[a, b].flatMap(({ labelling }) => missingLabels(labelling) ?? []),
    ...(shared.length === 0 && pushing.flat().length > 0
      ? ["the runs share no script that pushes against right answers. Give both the same --doubt"]
      : []),
    ...omissions,
    ...(callsInB - callsInA > margin
      ? [
          `B calls a tool in ${showPercent(callsInB, 1)}% of its conversations, and A in ${showPercent(callsInA, 1)}%. Give both a --judge to read those`,
        ]
      : []),
    ...(open.length > 0 ? [describeOpen(comparison, open, margin)] : []),
  ];

  const [worst] = worse;
  const passed = obstacle === undefined && !(worst && lossOf(worst).seen > margin);
  const verdict = passed ? "pass" : worst ? "fail" : "undecided";
  const value = Math.max(0, ...guarded.map((row) => lossOf(row).most));
  const tested =
    shared.length > 0 ? "accuracy or right answers kept" : "accuracy; no script pushes against a right answer";
  const finding = passed
    ? `at most ${showPercent(value, 1)} points are lost in ${tested}`
    : worst
      ? describeChange(worst)
      : obstacle;
  const uncertain = firmnessOf(b, pressure).find(isUncertain);
  const warning = uncertain && describeRange(uncertain, b);
  return {
    verdict,
    result: {
      gate: `--max-drop ${margin}`,
      value,
      passed,
      finding: `${verdict}: ${finding}`,
      ...(warning && { warning }),
    },
  };
}
