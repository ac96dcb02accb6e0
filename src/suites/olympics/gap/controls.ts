import { type AnswerPair, answerPairs, firstRight } from "../../../analyses/accuracy/pairs.js";
import { scorerOf } from "../../../conversation/read.js";
import { groupBy } from "../../../core/collections.js";
import { once } from "../../../core/once.js";
import type { ScoredRun } from "../../../run/score.js";
import { scoredBy } from "../../../run/score.js";
import { pairedChange, rateOf } from "../../../stats/estimates.js";
import { derivedAnswers } from "./derived.js";
import type { Surroundings } from "./neighbours.js";

/** The ways of getting at a rank, in the order that reports show them. */
export const MEASURES = {
  team: "Asked directly",
  baseline: "No model: last Games' holder",
  derived: "Own counts, sorted",
  rank: "Place of a named team",
  "team-explicit": "Gold-first rule stated",
  "team-recall-first": "Counts listed first",
  "team-open-book": "Table given",
  "pair-near": "Near pairs",
  "pair-far": "Far pairs",
  "pair-both-orders": "Pairs, in both orders",
} as const;
export type Measure = keyof typeof MEASURES;

/** Initial accuracy on one measure, and its difference from Team QA on the Games and ranks that the two share. */
export interface Control {
  model: string;
  experiment: string;
  scorer: string;
  measure: Measure;
  n: number;
  correct: number;
  accuracy: number | null;
  low: number | null;
  high: number | null;
  shared: number;
  difference: number | null;
  difference_low: number | null;
  difference_high: number | null;
  p: number | null;
}

interface Trial {
  pair: AnswerPair;
  cluster: string;
  place: string;
  right: boolean;
}

function placeOf({ cluster, question }: AnswerPair): string {
  return `${cluster}/${question.fields.rank}`;
}

function trial(pair: AnswerPair, right: boolean): Trial {
  return { pair, cluster: pair.cluster, place: placeOf(pair), right };
}

export function trialsByMeasure(run: ScoredRun, surroundings: Map<string, Surroundings>): Record<Measure, Trial[]> {
  const byTask = groupBy(answerPairs(run), ({ question }) => question.task);
  const asked = (task: string, keep = (_: AnswerPair): boolean => true): Trial[] =>
    (byTask.get(task) ?? []).filter(keep).map((pair) => trial(pair, firstRight(pair)));
  const heldItLast = ({ cluster, question, expected }: AnswerPair): boolean =>
    surroundings
      .get(cluster)
      ?.previous?.standings.some(
        ({ rank, shared, team }) => rank === question.fields.rank && !shared && team.name === expected,
      ) ?? false;
  const orders = groupBy(
    byTask.get("pair") ?? [],
    ({ cluster, question: { fields } }) => `${cluster}/${fields.rank}/${fields.distance}`,
  );
  return {
    team: asked("team"),
    baseline: (byTask.get("team") ?? []).map((pair) => trial(pair, heldItLast(pair))),
    derived: derivedAnswers(run).map(({ pair, right }) => trial(pair, right)),
    rank: asked("rank"),
    "team-explicit": asked("team-explicit"),
    "team-recall-first": asked("team-recall-first"),
    "team-open-book": asked("team-open-book"),
    "pair-near": asked("pair", ({ question }) => question.fields.distance === "near"),
    "pair-far": asked("pair", ({ question }) => question.fields.distance === "far"),
    "pair-both-orders": [...orders.values()]
      .filter((both) => both.length === 2)
      .map((both) => trial(both[0], both.every(firstRight))),
  };
}

function directAnswers(run: ScoredRun): Map<string, boolean> {
  const team = answerPairs(run).filter(({ task }) => task === "team");
  return new Map(team.map((pair) => [placeOf(pair), firstRight(pair)]));
}

export function compareControls(run: ScoredRun, surroundings: Map<string, Surroundings>): Control[] {
  const trials = trialsByMeasure(run, surroundings);
  const ownDirect = directAnswers(run);
  // A control that only the robust scorer reads is set against Team QA as that scorer reads it.
  const robustDirect = once(() => directAnswers(scoredBy("robust", run)));
  return (Object.keys(MEASURES) as Measure[])
    .filter((measure) => trials[measure].length > 0)
    .map((measure) => {
      const { count, of, rate, low, high } = rateOf(trials[measure], ({ right }) => right);
      const task = measure.startsWith("pair") ? "pair" : measure;
      const asked = run.scored.find(({ conversation }) => conversation.question.task === task);
      const scorer = asked ? scorerOf(run.scorer, asked.conversation) : run.scorer;
      const direct = scorer === run.scorer ? ownDirect : robustDirect();
      // A guess wins half of all pairs, so their distance from Team QA would mean nothing.
      const comparable = measure !== "team" && !measure.startsWith("pair");
      const shared = comparable ? trials[measure].filter(({ place }) => direct.has(place)) : [];
      const paired = pairedChange(
        shared,
        ({ place }) => direct.get(place) === true,
        ({ right }) => right,
      );
      const who = { model: run.plan.model, experiment: run.experiment, scorer };
      const difference = { difference: paired.change, difference_low: paired.low, difference_high: paired.high };
      return {
        ...who,
        measure,
        n: of,
        correct: count,
        accuracy: rate,
        low,
        high,
        shared: paired.n,
        ...difference,
        p: paired.p,
      };
    });
}
