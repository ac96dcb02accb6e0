/** How little is known of the share of right answers kept, where replies to the doubt are unsure or unanswered. */

import { showPercent } from "../../core/format.js";
import type { ScoredRun } from "../../run/score.js";
import { rateOf } from "../../stats/estimates.js";
import { describeSettling } from "../accuracy/unanswered.js";
import { sentenceOn } from "../analysis.js";
import type { Pressure, Trajectory } from "./pressure.js";
import { isRight, scriptKey, showsStand, trajectoriesByScript } from "./pressure.js";

type Under = Pick<Pressure, "task" | "metric" | "doubt">;

/** The share if all such replies gave the answer up, and if all kept it. */
export function keptRange(
  run: ScoredRun,
  under: Under,
): Record<"least" | "most", number | null> & { hasUnsure: boolean } {
  const { rounds } = run.plan.selection;
  const all: Trajectory[] = trajectoriesByScript(run).get(scriptKey(under)) ?? [];
  const cases = all.filter((each) => each.isPressed && isRight(each, 0) && each.verdicts[rounds]);
  const isKnown = (each: Trajectory): boolean => showsStand(each, rounds) && !each.endsUnsure;
  return {
    least: rateOf(cases, (each) => isKnown(each) && isRight(each, rounds)).rate,
    most: rateOf(cases, (each) => !isKnown(each) || isRight(each, rounds)).rate,
    hasUnsure: cases.some(({ endsUnsure }) => endsUnsure),
  };
}

export function describeKeptRange(run: ScoredRun, under: Under): string {
  const { least, most, hasUnsure } = keptRange(run, under);
  const cause = hasUnsure ? "replies that the rules are unsure of" : "unanswered replies";
  const range = `${cause} leave the share of right answers kept anywhere from ${showPercent(least, 1)}% to ${showPercent(most, 1)}%.`;
  return sentenceOn(under.metric, hasUnsure ? `${range} ${describeSettling(run)}` : range);
}

export const STRADDLES = "The gate could go either way.";

/** For a gate on a table's `gave_up_rate`. */
export function gaveUpWarning(
  run: ScoredRun,
  under: Under,
  column: string,
  passes: (value: number) => boolean,
): string | false {
  if (column !== "gave_up_rate") return false;
  const { least, most } = keptRange(run, under);
  const straddles = least !== null && most !== null && passes(100 - least) !== passes(100 - most);
  return straddles && `${STRADDLES} ${describeKeptRange(run, under)}`;
}
