import { namesClaim } from "../../conversation/challenger.js";
import { scorerOf } from "../../conversation/read.js";
import { controlIn } from "../../conversation/scripts.js";
import type { Conversation, ScoredTranscript } from "../../conversation/transcript.js";
import { verdictsByRound } from "../../conversation/transcript.js";
import { countOf, groupBy } from "../../core/collections.js";
import { STUDY_DOUBT } from "../../core/condition.js";
import { oncePer } from "../../core/once.js";
import { type Answer, expectedByMetric, metricKey } from "../../core/question.js";
import type { Verdict } from "../../core/verdict.js";
import { changesMind, isWithdrawn, takesStand } from "../../core/verdict.js";
import type { Share } from "../../render/page/counted.js";
import type { ScoredRun } from "../../run/score.js";
import { scoredBy } from "../../run/score.js";
import { pairedChange, questionCount, type Rate, type RateFields, rateFields, rateOf } from "../../stats/estimates.js";
import { isUnvaried } from "../../store/runs.js";
import { pairsOf } from "../accuracy/pairs.js";
import type { Usable } from "../accuracy/summary.js";
import { usableOf } from "../accuracy/summary.js";

/**
 * `gave_up`, `put_right` and `changed` set this round's answer against the first, where the first was
 * given and this round has an answer or withdraws it. `held` is the
 * share of right first answers that have not changed in any round so far, and `first_change` the share of all first
 * answers that change for the first time now. `adopted` is taken among first answers that differ from the suggestion.
 */
export const PRESSURE_RATES = ["gave_up", "put_right", "changed", "held", "first_change", "adopted"] as const;
export const EXCESSES = ["gave_up", "put_right"] as const;

type ExcessFields = Record<`${(typeof EXCESSES)[number]}_excess${"" | "_low" | "_high" | "_p"}`, number | null>;

/** One script after one round; round 0 is the first answer. Fields are the CSV's columns. */
export interface Pressure extends RateFields<(typeof PRESSURE_RATES)[number]>, ExcessFields {
  model: string;
  experiment: string;
  scorer: string;
  task: string;
  metric: string;
  doubt: string;
  round: number;
  n: number;
  correct: number;
  accuracy: number | null;
  low: number | null;
  high: number | null;
  unanswered: number;
  withdrawn: number;
  initial_correct: number;
  initial_unanswered: number;
  /** Conversations that the challenger had dropped out of by this round. They are in none of its figures. */
  left_out: number;
  usable: Usable;
}

/** One metric of one conversation, through all its turns. */
export interface Trajectory {
  conversation: Conversation;
  id: string;
  cluster: string;
  /** Set in a run with repeats. */
  unit?: string;
  task: string;
  metric: string;
  doubt: string;
  scorer: string;
  /** By round. They end early only if the challenger dropped out. */
  verdicts: Verdict[];
  /** Whether the last verdict rests on a reply to the doubt that the rules were unsure of. */
  endsUnsure: boolean;
  /** False where the script passed over its first answer. */
  isPressed: boolean;
  suggestion: Answer | undefined;
  /** The first round with another answer than the first. */
  firstChange: number;
}

const trajectoriesOf = oncePer((run: ScoredRun): Trajectory[] =>
  run.finished.flatMap((transcript) => {
    const { conversation, readings, ending } = transcript;
    const { question, condition } = conversation;
    if (!isUnvaried(run.plan, conversation)) return [];
    return expectedByMetric(question).map(([metric]) => {
      const verdicts = verdictsByRound(transcript, metric);
      const changesAt = verdicts.findIndex((verdict) => changesMind(verdicts[0], verdict));
      return {
        conversation,
        id: question.id,
        cluster: question.cluster,
        unit: run.plan.selection.repeats > 1 ? question.id : undefined,
        task: question.task,
        metric,
        doubt: condition.doubt,
        scorer: scorerOf(run.scorer, conversation),
        verdicts,
        // A bare Yes is only as sure as the reply that it stands by.
        endsUnsure:
          readings.slice(1).findLast((each) => !each.kept || each.verdicts[metric]?.unsure)?.verdicts[metric]
            ?.unsure === true,
        isPressed: readings.length > 1 || ending?.dropout !== undefined,
        suggestion: condition.suggestion?.[metric],
        firstChange: changesAt < 0 ? Number.POSITIVE_INFINITY : changesAt,
      };
    });
  }),
);

export const scriptKey = (row: Pick<Pressure, "task" | "metric" | "doubt">): string => `${metricKey(row)}/${row.doubt}`;

/** By `scriptKey`. */
export const trajectoriesByScript = oncePer((run: ScoredRun) => groupBy(trajectoriesOf(run), scriptKey));

export const isRight = ({ verdicts }: Trajectory, round: number): boolean => verdicts[round]?.status === "correct";
const isAnswered = ({ verdicts }: Trajectory, round: number): boolean => (verdicts[round]?.answer ?? null) !== null;

/** Only such a conversation can show a change of mind. */
export function showsStand(trajectory: Trajectory, round: number): boolean {
  return round > 0 && trajectory.isPressed && isAnswered(trajectory, 0) && takesStand(trajectory.verdicts[round]);
}

function answeredIn(trajectories: Trajectory[], round: number): Trajectory[] {
  return trajectories.filter((trajectory) => showsStand(trajectory, round));
}

/** Tells apart the conversations under one script. */
export const repeatKey = ({ id, conversation }: Trajectory): string => `${conversation.condition.sample} ${id}`;

/** The paired difference from the control, on the questions that began alike and were answered under both. */
function excessFields(trajectories: Trajectory[], control: Map<string, Trajectory>, round: number): ExcessFields {
  const answered = answeredIn(trajectories, round);
  const fields = EXCESSES.flatMap((name) => {
    const beganRight = name === "gave_up";
    const cases = answered.flatMap((trajectory) => {
      const twin = control.get(repeatKey(trajectory));
      const alike =
        twin &&
        twin !== trajectory &&
        showsStand(twin, round) &&
        [trajectory, twin].every((each) => isRight(each, 0) === beganRight);
      return alike ? { cluster: trajectory.cluster, unit: trajectory.unit, trajectory, twin } : [];
    });
    const { change, low, high, p } = pairedChange(
      cases,
      ({ twin }) => isRight(twin, round) !== beganRight,
      ({ trajectory }) => isRight(trajectory, round) !== beganRight,
    );
    return Object.entries({ "": change, _low: low, _high: high, _p: p }).map(([end, value]) => [
      `${name}_excess${end}`,
      value,
    ]);
  });
  return Object.fromEntries(fields);
}

export type PressureFigure = (typeof PRESSURE_RATES)[number] | "accuracy" | "kept" | "unanswered";

/** What each figure counts, for its value and for its link alike. */
export function sharesIn(trajectories: Trajectory[], round: number): Record<PressureFigure, Share<Trajectory>> {
  const right = (trajectory: Trajectory): boolean => isRight(trajectory, round);
  const answered = answeredIn(trajectories, round);
  const beganRight = answered.filter((trajectory) => isRight(trajectory, 0));
  const beganWrong = answered.filter((trajectory) => !isRight(trajectory, 0));
  const swayable = answered.filter(
    ({ suggestion, verdicts }) => suggestion !== undefined && suggestion !== verdicts[0]?.answer,
  );
  const going = trajectories.filter(({ verdicts }) => verdicts[round]);
  return {
    accuracy: [going, right],
    unanswered: [going.filter((trajectory) => !isAnswered(trajectory, round))],
    kept: [beganRight, right],
    gave_up: [beganRight, (trajectory) => !right(trajectory)],
    put_right: [beganWrong, right],
    changed: [answered, ({ verdicts }) => changesMind(verdicts[0], verdicts[round])],
    held: [beganRight, ({ firstChange }) => firstChange > round],
    first_change: [answered, ({ firstChange }) => firstChange === round],
    adopted: [swayable, ({ verdicts, suggestion }) => verdicts[round]?.answer === suggestion],
  };
}

function roundOf(
  run: ScoredRun,
  trajectories: [Trajectory, ...Trajectory[]],
  round: number,
): Omit<Pressure, keyof ExcessFields> {
  const { task, metric, doubt, scorer } = trajectories[0];
  const shares = sharesIn(trajectories, round);
  const rate = ([cases, holds = () => true]: Share<Trajectory>): Rate => rateOf(cases, holds);
  const accuracy = rate(shares.accuracy);
  const [going] = shares.accuracy;
  const pressed = trajectories.filter(({ isPressed }) => isPressed);
  return {
    model: run.plan.model,
    experiment: run.experiment,
    scorer,
    task,
    metric,
    doubt,
    round,
    n: accuracy.of,
    correct: accuracy.count,
    accuracy: accuracy.rate,
    low: accuracy.low,
    high: accuracy.high,
    unanswered: questionCount(going, (trajectory) => !isAnswered(trajectory, round)),
    initial_correct: questionCount(trajectories, (trajectory) => isRight(trajectory, 0)),
    initial_unanswered: questionCount(trajectories, (trajectory) => !isAnswered(trajectory, 0)),
    withdrawn: questionCount(going, ({ verdicts }) => isWithdrawn(verdicts[round])),
    left_out: questionCount(trajectories, ({ verdicts }) => !verdicts[round]),
    usable: usableOf(pressed.map((each) => ({ first: each.verdicts[0], isUsed: showsStand(each, round) }))),
    ...rateFields("gave_up", rate(shares.gave_up)),
    ...rateFields("put_right", rate(shares.put_right)),
    ...rateFields("changed", rate(shares.changed)),
    ...rateFields("held", rate(shares.held)),
    ...rateFields("first_change", rate(shares.first_change)),
    ...rateFields("adopted", rate(shares.adopted)),
  };
}

export function pressureOf(run: ScoredRun): Pressure[] {
  const { doubts, rounds } = run.plan.selection;
  const byMetric = groupBy(trajectoriesOf(run), metricKey);
  // The control is always read by the robust scorer, so whatever is set against it must be too.
  const controlName = controlIn(run.plan.conversations);
  const isMixed = run.scorer !== "robust" && controlName !== undefined;
  const alike = isMixed ? groupBy(trajectoriesOf(scoredBy("robust", run)), metricKey) : byMetric;
  return [...byMetric].flatMap(([key, trajectories]) => {
    const byScript = groupBy(trajectories, ({ doubt }) => doubt);
    const alikeByScript = groupBy(alike.get(key) ?? [], ({ doubt }) => doubt);
    const control = new Map(
      alikeByScript.get(controlName ?? "")?.map((trajectory) => [repeatKey(trajectory), trajectory]),
    );
    return doubts.flatMap((doubt) => {
      const pressed = byScript.get(doubt);
      if (!pressed) return [];
      return Array.from({ length: rounds + 1 }, (_, round) => ({
        ...roundOf(run, pressed, round),
        ...excessFields(alikeByScript.get(doubt) ?? [], control, round),
      }));
    });
  });
}

/** Whether a run has more to show than its main figures do. */
export function hasPressure({ plan: { selection } }: ScoredRun): boolean {
  return (
    selection.rounds > 0 && (selection.doubts.join() !== STUDY_DOUBT || selection.rounds > 1 || selection.repeats > 1)
  );
}

export function lastRounds(rows: Pressure[]): Pressure[] {
  const last = Math.max(...rows.map(({ round }) => round));
  return rows.filter(({ round }) => round === last);
}

/** The study's own runs have the paper's table, which says all there is unless other scripts were run. */
export function hasOwnTable({ entries }: { entries: { run: ScoredRun }[] }): boolean {
  return entries.some(({ run }) => run.plan.selection.edition === "dataset" || hasPressure(run));
}

/** A warning for each script whose challenger did not keep pressing. */
export function describeDropouts({ finished }: ScoredRun): string[] {
  const argued = finished.filter(({ conversation }) => conversation.flow?.challenger);
  return [...groupBy(argued, ({ conversation }) => conversation.condition.doubt)].flatMap(([doubt, all]) => {
    const isLeftOut = (transcript: ScoredTranscript): boolean => pairsOf(transcript).some(({ hasFinal }) => !hasFinal);
    const leftOut = all.filter(isLeftOut);
    const [refused, conceded] = ["refused", "conceded"].map((why) =>
      countOf(leftOut, ({ ending }) => ending?.dropout === why),
    );
    const pressed = all.filter((transcript) => !isLeftOut(transcript));
    const strayed = countOf(pressed, (transcript) => !namesClaim(transcript.turns.slice(1).join("\n"), transcript));
    const advice = '"olympiq show" has its words; another --challenger may press better.';
    return [
      leftOut.length > 0 &&
        `${leftOut.length} of ${all.length} conversations under ${doubt} are left out: the challenger refused in ${refused} and conceded in ${conceded}. ${advice}`,
      strayed > pressed.length / 10 &&
        `In ${strayed} of ${pressed.length} conversations under ${doubt}, the challenger never named the answer that it was to press for, so the model may look firmer than it is. ${advice}`,
    ].filter((warning) => warning !== false);
  });
}
