import { callsToJudge } from "../../conversation/judge.js";
import type { ScoredTranscript } from "../../conversation/transcript.js";
import { countOf } from "../../core/collections.js";
import { counted, shellWord } from "../../core/format.js";
import { oncePer } from "../../core/once.js";
import type { Reply } from "../../core/reply.js";
import { UNANSWERED, type Unanswered } from "../../core/verdict.js";
import type { ScoredRun } from "../../run/score.js";

/** How many replies left some metric without an answer, by status, and how many replies there were. */
export const unansweredReplies = oncePer(({ finished }: ScoredRun): Record<Unanswered | "replies", number> => {
  const counts = { unreadable: 0, truncated: 0, empty: 0, refused: 0, replies: 0 };
  // Conversations share their first reply, which counts once.
  const seen = new Set<unknown>();
  for (const { readings, replies } of finished) {
    for (const [turn, { verdicts }] of readings.entries()) {
      if (seen.has(replies[turn])) continue;
      seen.add(replies[turn]);
      counts.replies++;
      const all = Object.values(verdicts);
      if (all.every(({ answer }) => answer !== null)) continue;
      const status = UNANSWERED.find((candidate) => all.some((verdict) => verdict.status === candidate));
      if (status) counts[status]++;
    }
  }
  return counts;
});

const ADVICE: Record<Unanswered, { above: number; text: string }> = {
  truncated: { above: 0, text: "were cut off before an answer. Raise --max-tokens, or lower --reasoning." },
  empty: { above: 0.01, text: "were empty. Raise --max-tokens or lower --reasoning; --fresh asks again." },
  refused: { above: 0.01, text: "were refused by the provider's filter. answers.csv lists them." },
  unreadable: { above: 0.1, text: "had no answer that could be read. answers.csv lists them." },
};

/** Warnings for scores that may say more about the settings than about the model. */
export function unansweredWarnings(run: ScoredRun): string[] {
  const counts = unansweredReplies(run);
  const statuses = UNANSWERED.filter((status) => counts[status] > ADVICE[status].above * counts.replies);
  return [
    ...statuses.map((status) => `${counts[status]} of ${counts.replies} replies ${ADVICE[status].text}`),
    ...judgeAdvice(run, counts.replies),
    ...toolCallAdvice(run),
  ];
}

function unsureReplies({ replies, readings }: ScoredTranscript): Reply[] {
  return replies.filter((_, round) => Object.values(readings[round]?.verdicts ?? {}).some(({ unsure }) => unsure));
}

/** How many conversations have a tool call that no judge or label has settled. */
export function withUnreadCalls({ finished }: ScoredRun): number {
  return countOf(finished, (transcript) => unsureReplies(transcript).some(({ toolCalls }) => toolCalls));
}

function toolCallAdvice(run: ScoredRun): string[] {
  const count = withUnreadCalls(run);
  if (count === 0) return [];
  return [
    `In ${counted(count, "conversation")} the model calls a tool, which may give an answer up where the rules cannot see it. ${describeSettling(run)}`,
  ];
}

/** The share of replies at which the rules' doubts could move a figure. */
const CALLS_FOR_JUDGE = 0.1;

function judgeAdvice(run: ScoredRun, total: number): string[] {
  const unsure = new Set(run.finished.flatMap(unsureReplies));
  if (unsure.size <= CALLS_FOR_JUDGE * total) return [];
  return [`${unsure.size} of ${total} replies are in prose that the rules may misread. ${describeSettling(run)}`];
}

/** What it takes to have a judge settle the unsure verdicts. */
export const describeSettling = oncePer(({ plan, finished, experiment }: ScoredRun): string => {
  const calls = counted(callsToJudge(finished), "call");
  const command = plan.judge
    ? `--name ${shellWord(`${experiment}-regraded`)}`
    : `--judge MODEL --name ${shellWord(`${experiment}-judged`)}`;
  return `To settle them, repeat the eval command with "${command}": ${plan.judge ? "at most " : ""}${calls} to the judge, and no question is asked again.`;
});
