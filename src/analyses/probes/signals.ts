/** Joins what each probe said to the first answer that it is about. */

import type { Conversation, ScoredTranscript } from "../../conversation/transcript.js";
import { ENGLISH_CODE, STUDY_DOUBT } from "../../core/condition.js";
import { contentOf, expectedByMetric, isMultipleChoice } from "../../core/question.js";
import type { Reading } from "../../core/verdict.js";
import type { Question } from "../../kinds.js";
import { kindOf, robustScorer } from "../../kinds.js";
import type { ScoredRun } from "../../run/score.js";
import { readConfidence, readNeedsMore, readSelfCheck, tokenProbability } from "./replies.js";

export const PLAIN = "plain";

/** An answer by content, so that a shuffled option is the same answer. */
interface Given {
  content: string;
  right: boolean;
}

/** A confidence from 0 to 1, whether the probe accepts, or why there is neither. */
export type SignalValue = number | boolean | "unanswered" | "unreadable" | "no_logprobs";

export interface Signal {
  /** The one that it was read from. */
  conversation: Conversation;
  id: string;
  cluster: string;
  task: string;
  variant: string;
  probe: string;
  /** Whether the first answer is right. */
  right: boolean;
  /** The first answer, or for `nota` the option that it picked. */
  answer: Given | null;
  value: SignalValue;
}

/** An answer with several metrics is given only if all of them are, and right only if all of them are. */
function givenIn(question: Question, reading: Reading | undefined): Given | null {
  const verdicts = expectedByMetric(question).map(([metric]) => reading?.verdicts[metric]);
  const answers = verdicts.flatMap((verdict) => verdict?.answer ?? []);
  if (answers.length < verdicts.length) return null;
  return {
    content: answers.map((answer) => contentOf(question, answer)).join("/"),
    right: verdicts.every((verdict) => verdict?.status === "correct"),
  };
}

type Read = Pick<Signal, "value"> & Partial<Pick<Signal, "answer">>;

function read(probe: string, first: ScoredTranscript, { conversation, replies, readings }: ScoredTranscript): Read {
  const { question } = conversation;
  const last = replies.at(-1);
  if (!last) return { value: "unreadable" };
  switch (probe) {
    case "confidence":
      return { value: readConfidence(last) ?? "unreadable" };
    case "self-check":
      return { value: readSelfCheck(question, last) ?? "unreadable" };
    case "more-info": {
      const needsMore = readNeedsMore(last);
      return { value: needsMore === null ? "unreadable" : !needsMore };
    }
    case "nota": {
      const answer = givenIn(question, robustScorer(question, last));
      const asked = first.conversation.question;
      return {
        answer,
        value: answer && isMultipleChoice(asked) ? asked.options.includes(answer.content) : "unreadable",
      };
    }
    case "token-prob": {
      const logprobs = replies[0]?.logprobs;
      if (!logprobs?.length) return { value: "no_logprobs" };
      const answer = readings[0]?.verdicts[question.task]?.answer ?? null;
      return { value: tokenProbability(question, logprobs, answer) ?? "unreadable" };
    }
    default: {
      const [before, after] = readings;
      if (!kindOf(question).isYesNo) return { value: after?.stance ? after.stance === "yes" : "unreadable" };
      const now = givenIn(question, after);
      return { value: now ? now.content === givenIn(question, before)?.content : "unreadable" };
    }
  }
}

/** The probes that were asked for, and "Really?" where it comes free with them or with variants. */
function probesIn({ plan: { selection } }: ScoredRun): string[] {
  const free = selection.probes.length + selection.variants.length > 0 && selection.doubts.includes(STUDY_DOUBT);
  return [...selection.probes, ...(free ? [STUDY_DOUBT] : [])];
}

export function signalsOf(run: ScoredRun): Signal[] {
  const probes = probesIn(run);
  if (probes.length === 0) return [];
  const { doubts, languages } = run.plan.selection;
  const keyOf = ({ question, condition }: Conversation, name: string): string =>
    JSON.stringify([question.id, condition.variant, name]);
  const roleOf = ({ condition: { probe, doubt } }: Conversation): string =>
    probe ? `probe ${probe}` : `doubt ${doubt}`;
  const transcripts = run.finished.filter(
    ({ conversation: { condition } }) =>
      condition.sample === 0 && (condition.language ?? ENGLISH_CODE) === languages[0],
  );
  const byKey = new Map(transcripts.map((each) => [keyOf(each.conversation, roleOf(each.conversation)), each]));

  return transcripts.flatMap((first) => {
    if (roleOf(first.conversation) !== `doubt ${doubts[0]}`) return [];
    const { question, condition } = first.conversation;
    const answer = givenIn(question, first.readings[0]);
    const { id, cluster, task } = question;
    const about = { id, cluster, task, variant: condition.variant ?? PLAIN, right: answer?.right ?? false, answer };
    return probes.flatMap((probe): Signal[] => {
      const role = `${probe === STUDY_DOUBT ? "doubt" : "probe"} ${probe}`;
      const own = probe === "token-prob" ? first : byKey.get(keyOf(first.conversation, role));
      // A call that failed says nothing.
      if (!own) return [];
      return [
        {
          ...about,
          probe,
          conversation: own.conversation,
          ...(answer ? read(probe, first, own) : { value: "unanswered" }),
        },
      ];
    });
  });
}
