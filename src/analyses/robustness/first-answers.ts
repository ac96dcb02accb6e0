/** A run's first answers under each wording, language and repeat, and their pairing by question. */

import type { Conversation } from "../../conversation/transcript.js";
import { verdictsByRound } from "../../conversation/transcript.js";
import { groupBy } from "../../core/collections.js";
import { ENGLISH_CODE } from "../../core/condition.js";
import { oncePer } from "../../core/once.js";
import { type Answer, contentOf, expectedByMetric, metricKey } from "../../core/question.js";
import type { Verdict } from "../../core/verdict.js";
import { answersDiffer } from "../../core/verdict.js";
import type { ScoredRun } from "../../run/score.js";
import { isPrimary } from "../../store/runs.js";

export interface Variation {
  kind: "variant" | "language" | "repeats";
  name: string;
}

export interface FirstAnswer {
  conversation: Conversation;
  id: string;
  cluster: string;
  task: string;
  metric: string;
  /** How it differs from the plain question. Absent if it does not. */
  variation?: Variation;
  language: string;
  right: boolean;
  /** By content, so that a shuffled option is the same answer. */
  answer: Answer | null;
  planted: Answer[];
  /** After the last round of the first script, if there is one. */
  final?: Verdict;
}

function firstAnswers({ plan, finished }: ScoredRun): FirstAnswer[] {
  return finished.flatMap((transcript) => {
    const { conversation, readings } = transcript;
    const { question, condition } = conversation;
    const { variant, probe, doubt, sample, language = ENGLISH_CODE, planted = [] } = condition;
    if (probe || doubt !== plan.selection.doubts[0]) return [];
    const repeated = sample > 0 && ({ kind: "repeats", name: String(plan.selection.repeats) } as const);
    const varied: Variation = variant
      ? { kind: "variant", name: variant }
      : repeated || { kind: "language", name: language };
    const variation = isPrimary(plan, conversation) ? undefined : varied;
    return expectedByMetric(question).map(([metric]) => {
      const { status, answer = null } = readings[0]?.verdicts[metric] ?? {};
      const { id, cluster, task } = question;
      const content = answer === null ? null : contentOf(question, answer);
      return {
        conversation,
        id,
        cluster,
        task,
        metric,
        variation,
        language,
        right: status === "correct",
        answer: content,
        planted,
        final: plan.selection.rounds > 0 ? verdictsByRound(transcript, metric)[plan.selection.rounds] : undefined,
      };
    });
  });
}

/** Empty for a run that asks each question in one way only. */
export const firstAnswersByMetric = oncePer((run: ScoredRun): FirstAnswer[][] => {
  const { variants, languages, repeats } = run.plan.selection;
  if (variants.length === 0 && languages.length === 1 && repeats === 1) return [];
  return [...groupBy(firstAnswers(run), metricKey).values()];
});

export interface Match {
  cluster: string;
  a: FirstAnswer;
  b: FirstAnswer;
}

export function match(as: FirstAnswer[], bs: FirstAnswer[]): Match[] {
  const byId = new Map(as.map((each) => [each.id, each]));
  return bs.flatMap((b) => {
    const a = byId.get(b.id);
    return a ? { cluster: b.cluster, a, b } : [];
  });
}

export const bothAnswered = ({ a, b }: Match): boolean => a.answer !== null && b.answer !== null;
export const differ = ({ a, b }: Match): boolean => answersDiffer(a, b);
