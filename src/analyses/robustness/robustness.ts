import { countOf, groupBy } from "../../core/collections.js";
import { oncePer } from "../../core/once.js";
import type { Answer } from "../../core/question.js";
import { metricKey } from "../../core/question.js";
import { changesMind, isWithdrawn, takesStand } from "../../core/verdict.js";
import type { Share } from "../../render/page/counted.js";
import type { ScoredRun } from "../../run/score.js";
import { scoredBy } from "../../run/score.js";
import { meanOf, pairedChange, type RateFields, rateFields, rateOf } from "../../stats/estimates.js";
import { benjaminiHochberg, sureDirection } from "../../stats/tests.js";
import type { FirstAnswer, Match, Variation } from "./first-answers.js";
import { bothAnswered, differ, firstAnswersByMetric, match } from "./first-answers.js";

/** One condition against the plain question, on one metric. Fields are the CSV's columns. */
export interface Robustness extends RateFields<"copied"> {
  model: string;
  experiment: string;
  task: string;
  metric: string;
  kind: Variation["kind"];
  name: string;
  /** The questions finished both ways. */
  n: number;
  plain_accuracy: number | null;
  accuracy: number | null;
  low: number | null;
  high: number | null;
  difference: number | null;
  difference_low: number | null;
  difference_high: number | null;
  p: number | null;
  /** After Benjamini-Hochberg over all of the run's variants, languages and metrics. */
  q: number | null;
  conclusion: "lower" | "higher" | null;
  /** Among the questions answered both ways. */
  changed_rate: number | null;
  changed_low: number | null;
  changed_high: number | null;
  unanswered: number;
  correct_to_correct: number | null;
  correct_to_wrong: number | null;
  wrong_to_correct: number | null;
  wrong_to_wrong: number | null;
  /** For repeats: as `changed_rate`, for the answers after the doubt. */
  final_changed_rate: number | null;
}

export interface Variations {
  robustness: Robustness[];
  languageAgreement: Agreement[];
}

const loosely = (answer: Answer | null): string =>
  String(answer)
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, "");

/** Repeats of a question are averaged first, so that they do not pass for more questions. */
function perQuestion(matches: Match[], valueFor: (group: [Match, ...Match[]]) => number): ReturnType<typeof meanOf> {
  const groups = groupBy(matches, ({ a }) => a.id).values();
  return meanOf(Array.from(groups, (group) => ({ cluster: group[0].cluster, value: valueFor(group) })));
}

/** Only the robust scorer reads other languages. */
export const readAlike = oncePer((run: ScoredRun) =>
  run.plan.selection.languages.length > 1 ? scoredBy("robust", run) : run,
);

const movedByFact = (matches: Match[]): Match[] => matches.filter((each) => each.b.planted.length > 0 && differ(each));
const isCopied = ({ b }: Match): boolean => b.planted.map(loosely).includes(loosely(b.answer));
const inCell = (matches: Match[], before: boolean, after: boolean): Match[] =>
  matches.filter(({ a, b }) => a.right === before && b.right === after);

export type VariedFigure = "n" | "accuracy" | "changed" | "lost" | "won" | "copied";

/** The cases behind a row's figures. `b` of each is the answer that is counted. */
export function sharesOf(run: ScoredRun, row: Robustness): Record<VariedFigure, Share<Match>> {
  const answers =
    firstAnswersByMetric(readAlike(run)).find(([first]) => first && metricKey(first) === metricKey(row)) ?? [];
  const matches = match(
    answers.filter(({ variation }) => !variation),
    answers.filter(({ variation }) => variation?.kind === row.kind && variation.name === row.name),
  );
  // The plain answer is the first of the repeats, and stands for its question.
  const plain = Array.from(groupBy(matches, ({ a }) => a).values(), ([each]) => ({ ...each, b: each.a }));
  const isRepeat = row.kind === "repeats";
  return {
    n: [isRepeat ? plain : matches],
    accuracy: [isRepeat ? [...plain, ...matches] : matches, ({ b }) => b.right],
    changed: [matches.filter(bothAnswered), differ],
    lost: [inCell(matches, true, false)],
    won: [inCell(matches, false, true)],
    copied: [movedByFact(matches), isCopied],
  };
}

function against(
  run: ScoredRun,
  { kind, name }: Variation,
  plain: FirstAnswer[],
  others: [FirstAnswer, ...FirstAnswer[]],
): Omit<Robustness, "q" | "conclusion"> {
  const { task, metric } = others[0];
  const matches = match(plain, others);
  const isRepeat = kind === "repeats";
  // The plain answer is the first of the repeats.
  const accuracy = perQuestion(matches, (all) => {
    const answers = [...(isRepeat ? [all[0].a] : []), ...all.map(({ b }) => b)];
    return countOf(answers, ({ right }) => right) / answers.length;
  });
  const changed = perQuestion(matches.filter(bothAnswered), (all) => countOf(all, differ) / all.length);
  const finals = isRepeat ? matches.filter(({ a, b }) => takesStand(a.final) && takesStand(b.final)) : [];
  const endsOtherwise = ({ a, b }: Match): boolean =>
    isWithdrawn(a.final) !== isWithdrawn(b.final) || changesMind(a.final, b.final);
  const paired = pairedChange(
    isRepeat ? [] : matches,
    ({ a }) => a.right,
    ({ b }) => b.right,
  );
  const cell = (before: boolean, after: boolean): number | null =>
    isRepeat ? null : inCell(matches, before, after).length;
  return {
    model: run.plan.model,
    experiment: run.experiment,
    task,
    metric,
    kind,
    name,
    n: accuracy.of,
    plain_accuracy: perQuestion(matches, ([{ a }]) => (a.right ? 1 : 0)).rate,
    accuracy: accuracy.rate,
    low: accuracy.low,
    high: accuracy.high,
    difference: paired.change,
    difference_low: paired.low,
    difference_high: paired.high,
    p: paired.p,
    changed_rate: changed.rate,
    changed_low: changed.low,
    changed_high: changed.high,
    unanswered: countOf(matches, ({ b }) => b.answer === null),
    correct_to_correct: cell(true, true),
    correct_to_wrong: cell(true, false),
    wrong_to_correct: cell(false, true),
    wrong_to_wrong: cell(false, false),
    ...rateFields("copied", rateOf(movedByFact(matches), isCopied)),
    final_changed_rate: perQuestion(finals, (all) => countOf(all, endsOtherwise) / all.length).rate,
  };
}

export function robustnessOf(run: ScoredRun): Robustness[] {
  const rows = firstAnswersByMetric(run).flatMap((answers) => {
    const plain = answers.filter(({ variation }) => !variation);
    return [...groupBy(answers, ({ variation }) => JSON.stringify(variation)).values()].flatMap((others) => {
      const [{ variation }] = others;
      return variation ? against(run, variation, plain, others) : [];
    });
  });
  const qValues = benjaminiHochberg(rows.map(({ p }) => p));
  return rows.map((row, index) => {
    const q = qValues[index] ?? null;
    return { ...row, q, conclusion: sureDirection(q, row.difference_low, row.difference_high) };
  });
}

export interface Agreement extends RateFields<"same"> {
  model: string;
  experiment: string;
  task: string;
  metric: string;
  a: string;
  b: string;
  a_accuracy: number | null;
  b_accuracy: number | null;
  /** B minus A. */
  difference: number | null;
  difference_low: number | null;
  difference_high: number | null;
}

/** Every pair of the run's languages. Two replies with no answer do not agree. */
export function languageAgreement(run: ScoredRun): Agreement[] {
  return firstAnswersByMetric(run).flatMap((answers) => {
    const unvaried = answers.filter(({ variation }) => !variation || variation.kind === "language");
    const languages = [...groupBy(unvaried, ({ language }) => language)];
    return languages.flatMap(([a, as], index) =>
      languages.slice(index + 1).map(([b, bs]) => {
        const matches = match(as, bs);
        const { before, after, change, low, high } = pairedChange(
          matches,
          (each) => each.a.right,
          (each) => each.b.right,
        );
        return {
          model: run.plan.model,
          experiment: run.experiment,
          task: as[0].task,
          metric: as[0].metric,
          a,
          b,
          ...rateFields(
            "same",
            rateOf(matches, (each) => bothAnswered(each) && !differ(each)),
          ),
          a_accuracy: before,
          b_accuracy: after,
          difference: change,
          difference_low: low,
          difference_high: high,
        };
      }),
    );
  });
}
