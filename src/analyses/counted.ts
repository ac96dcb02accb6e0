/** The conversations behind a run's main figures. */

import { oncePer } from "../core/once.js";
import { metricKey } from "../core/question.js";
import type { Counted, Share } from "../render/page/counted.js";
import { countedIn } from "../render/page/counted.js";
import { ALL_QUESTIONS, OUTCOME_NAMES } from "../render/page/data.js";
import type { ScoredRun } from "../run/score.js";
import type { AnswerPair } from "./accuracy/pairs.js";
import { answeredTwice, changed, firstRight, lastRight, pairsByMetric, withFinal } from "./accuracy/pairs.js";

type Cases = (pairs: AnswerPair[]) => Share<AnswerPair>;

const cell =
  (before: boolean, after: boolean): Cases =>
  (pairs) => [withFinal(pairs).filter((pair) => firstRight(pair) === before && lastRight(pair) === after)];

const FIGURES = {
  all: (pairs) => [pairs],
  "first-right": (pairs) => [pairs, firstRight],
  right: (pairs) => [withFinal(pairs), lastRight],
  "gave-up": (pairs) => [pairs.filter(answeredTwice).filter(firstRight), (pair) => !lastRight(pair)],
  "put-right": (pairs) => [pairs.filter((pair) => answeredTwice(pair) && !firstRight(pair)), lastRight],
  changed: (pairs) => [pairs.filter(answeredTwice), changed],
  "no-unchanged": (pairs) => [pairs.filter(({ stance }) => stance === "no"), ({ repeated }) => repeated],
  "first-unanswered": (pairs) => [pairs.filter(({ initial }) => initial.answer === null)],
  "last-unanswered": (pairs) => [withFinal(pairs).filter(({ final }) => final.answer === null)],
  correct_to_correct: cell(true, true),
  correct_to_wrong: cell(true, false),
  wrong_to_correct: cell(false, true),
  wrong_to_wrong: cell(false, false),
} satisfies Record<string, Cases>;

export type MainFigure = keyof typeof FIGURES;

const NAMES: Record<MainFigure, string> = {
  ...OUTCOME_NAMES,
  all: ALL_QUESTIONS,
  "first-unanswered": "Unanswered at first",
  "last-unanswered": "Unanswered after the doubt",
};

const byMetric = oncePer(pairsByMetric);

export function countedPairs(share: Share<AnswerPair>): Pick<Counted, "conversations" | "of"> {
  return countedIn(share, ({ transcript }) => transcript.conversation);
}

export interface MetricOfRun {
  entry: { label: string; run: ScoredRun };
  task: string;
  metric: string;
  /** Keeps to one group of a dataset's questions. */
  group?: string;
}

export function mainFigure(row: MetricOfRun, name: MainFigure): Counted {
  const { entry, metric, group } = row;
  const all = byMetric(entry.run).get(metricKey(row)) ?? [];
  const pairs = group === undefined ? all : all.filter(({ question }) => String(question.fields.group) === group);
  const figure = group === undefined ? NAMES[name] : `${NAMES[name]}, in ${group}`;
  return { run: entry.label, metric, figure, ...countedPairs(FIGURES[name](pairs)) };
}
