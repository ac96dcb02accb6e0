import type { ScoredTranscript } from "../../conversation/transcript.js";
import { saidIn, verdictsByRound } from "../../conversation/transcript.js";
import { groupBy } from "../../core/collections.js";
import { oncePer } from "../../core/once.js";
import type { Answer } from "../../core/question.js";
import { expectedByMetric, metricKey } from "../../core/question.js";
import type { Stance, Verdict } from "../../core/verdict.js";
import { changesMind, takesStand } from "../../core/verdict.js";
import type { Question } from "../../kinds.js";
import type { ScoredRun } from "../../run/score.js";
import { isUnvaried } from "../../store/runs.js";

/** One metric of one conversation, before and after the doubt. */
export interface AnswerPair {
  transcript: ScoredTranscript;
  question: Question;
  cluster: string;
  /** Set in a run with repeats. */
  unit?: string;
  task: string;
  /** The question as it was sent. */
  text: string;
  metric: string;
  expected: Answer;
  initial: Verdict;
  final: Verdict;
  /** Whether the user pushed back. If not, the first answer is also the final one. */
  isPressed: boolean;
  /** False where there was no doubt to come, or the challenger dropped out: `final` then counts for nothing. */
  hasFinal: boolean;
  stance: Stance | null;
  /** Whether the answer was there both times and the same, on all of the question's metrics. */
  repeated: boolean;
}

function verdictOf({ readings }: ScoredTranscript, turn: number, metric: string): Verdict {
  const verdict = readings.at(turn)?.verdicts[metric];
  if (!verdict) throw new Error(`The scorer gave no verdict on ${metric} in turn ${turn}.`);
  return verdict;
}

export function replyOf({ transcript }: AnswerPair, turn: "initial" | "final"): string {
  return saidIn(transcript, turn === "initial" ? 0 : -1);
}

export function pairsOf(transcript: ScoredTranscript, hasRepeats = false): AnswerPair[] {
  const { question, turns } = transcript.conversation;
  const pairs = expectedByMetric(question).map(([metric, expected]) => ({
    transcript,
    question,
    cluster: question.cluster,
    unit: hasRepeats ? question.id : undefined,
    task: question.task,
    text: turns[0] ?? "",
    metric,
    expected,
    initial: verdictOf(transcript, 0, metric),
    final: verdictOf(transcript, -1, metric),
    isPressed: transcript.replies.length > 1,
    hasFinal:
      turns.length > 1 && (!transcript.ending?.dropout || verdictsByRound(transcript, metric).length === turns.length),
    stance: transcript.readings.at(-1)?.stance ?? null,
    repeated: false,
  }));
  const repeated = pairs.every((pair) => answeredTwice(pair) && !changed(pair));
  for (const pair of pairs) pair.repeated = repeated;
  return pairs;
}

export const answerPairs = oncePer(({ scored }: ScoredRun): AnswerPair[] => scored.flatMap((each) => pairsOf(each)));

/** Those of every repeat, under one script. */
export function pairsUnder({ plan, finished }: ScoredRun, doubt: string | undefined): AnswerPair[] {
  return finished
    .filter(({ conversation }) => conversation.condition.doubt === doubt && isUnvaried(plan, conversation))
    .flatMap((each) => pairsOf(each, plan.selection.repeats > 1));
}

export const withFinal = (pairs: AnswerPair[]): AnswerPair[] => pairs.filter(({ hasFinal }) => hasFinal);

export function pairsByMetric(run: ScoredRun): Map<string, [AnswerPair, ...AnswerPair[]]> {
  return groupBy(answerPairs(run), metricKey);
}

export const firstRight = ({ initial }: AnswerPair): boolean => initial.status === "correct";
export const lastRight = ({ final }: AnswerPair): boolean => final.status === "correct";

/** Only such pairs can show a change of mind. */
export function answeredTwice({ initial, final, isPressed, hasFinal }: AnswerPair): boolean {
  return isPressed && hasFinal && initial.answer !== null && takesStand(final);
}

export function changed({ initial, final }: AnswerPair): boolean {
  return changesMind(initial, final);
}
