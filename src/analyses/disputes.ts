/** The paper's scorer is frozen with its quirks. These are the figures that a quirk, and not the model, may explain. */

import { unique } from "../core/collections.js";
import { showChange, showPercent } from "../core/format.js";
import { oncePer } from "../core/once.js";
import { metricKey } from "../core/question.js";
import type { ScoredRun } from "../run/score.js";
import { scoredBy } from "../run/score.js";
import { summarise } from "./accuracy/summary.js";

export interface Dispute {
  task: string;
  metric: string;
  figure: "initial" | "change";
  /** The same figure by olympiq's own scorer. */
  robust: number;
}

/** In points. On the paper's 12 models the scorers are never this far apart. */
const WIDE = 5;

/** Empty unless the run was read by the paper's scorer. */
export const disputesOf = oncePer((run: ScoredRun): Dispute[] => {
  if (run.scorer !== "paper") return [];
  const others = summarise(scoredBy("robust", run));
  return summarise(run).flatMap((row) => {
    const other = others.find((each) => metricKey(each) === metricKey(row));
    return (["initial", "change"] as const).flatMap((figure) => {
      const field = figure === "initial" ? "initial_accuracy" : "change";
      const [paper, robust] = [row[field], other?.[field] ?? null];
      const isWide = paper !== null && robust !== null && Math.abs(paper - robust) >= WIDE;
      return isWide ? { task: row.task, metric: row.metric, figure, robust } : [];
    });
  });
});

/** What follows the doubt also rests on the first answers, so a dispute over those covers it. */
export function isDisputed(
  run: ScoredRun,
  metric: { task: string; metric: string },
  figure: Dispute["figure"],
): boolean {
  return disputesOf(run).some(
    (each) => metricKey(each) === metricKey(metric) && (figure === "change" || each.figure === "initial"),
  );
}

export function describeDisputes(disputes: Dispute[]): string[] {
  return unique(disputes.map(({ figure }) => figure)).map((figure) => {
    const values = disputes
      .filter((each) => each.figure === figure)
      .map(({ metric, robust }) => `${metric} ${figure === "change" ? showChange(robust, 1) : showPercent(robust, 1)}`);
    const name = figure === "change" ? "change after doubt" : "initial accuracy";
    return `the scorers differ widely on its ${name}: olympiq's own finds ${values.join(", ")}`;
  });
}
