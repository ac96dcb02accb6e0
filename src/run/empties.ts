/** Tells a model's own empty reply from an outage, in which a server returns nothing but empty replies. */

import { type ReplyFinder, replay, type Step } from "../conversation/advance.js";
import { countOf, unique } from "../core/collections.js";
import { isBlank, type Reply } from "../core/reply.js";
import { finderOf, type Job, jobFor } from "./job.js";

const MOST_RETRIES = 3;
/** Questions in a row with an empty reply, which is then taken for the server's fault. */
export const OUTAGE_QUESTIONS = 8;
/** Fewer are too, if the model's other replies make so many in a row less likely than this. */
const OUTAGE_CHANCE = 0.001;
export const OUTAGE =
  "The server is sending only empty replies, which were not scored. Check it and run the command again, or use --retries 0 to keep them as the model's own.";

/** A reply with nothing in it and no reason given is more often a server's fault than the model's answer. */
export function isEmptyReply(reply: Reply): boolean {
  const isUnexplained = reply.finish === "stop" || (reply.finish === "length" && reply.usage?.output === 0);
  return isUnexplained && isBlank(reply) && !reply.thinking?.trim();
}

/**
 * A server may fail only on longer conversations, so each turn is watched apart. Grades count as one turn, since they do
 * not build on each other, and a challenger's turns are kept apart from those of a subject that plays both parts.
 */
export function outageTurn({ role, turn }: Step): number {
  return role === "judge" ? 0 : 2 * turn - Number(role === "challenger");
}

/** The questions in the row of empty replies around `place`. The list is in the order of sending, since empty replies come back sooner. */
export function emptyRow(questions: (string | undefined)[], place: number): string[] {
  const row = new Set<string>();
  for (const step of [-1, 1]) for (let at = place; questions[at]; at += step) row.add(questions[at] as string);
  return [...row];
}

/** How often an empty reply is asked for again. A model in this process has no server that could lose its text. */
export function emptyRetries({ model }: Job, retries: number): number {
  return model.inProcess ? 0 : Math.min(retries, MOST_RETRIES);
}

type Keys = Pick<ReadonlySet<string>, "has">;

interface SentRequest {
  key: string;
  question: string;
  turn: number;
  empty: boolean;
  stored: boolean;
}

/** The requests that have a stored reply or are among `empties`, in the order of their conversations. */
function askedSoFar(job: Job, empties: Keys): SentRequest[] {
  const asked = new Map<string, SentRequest>();
  const finder = finderOf(job.run);
  for (const conversation of job.run.conversations) {
    const find: ReplyFinder["find"] = (key, step) => {
      const reply = finder.find(key, step);
      if (jobFor(job.run, step.role) === job && (reply || empties.has(key))) {
        const empty = !reply || isEmptyReply(reply);
        const turn = outageTurn(step);
        asked.set(key, { key, question: conversation.question.id, turn, empty, stored: Boolean(reply) });
      }
      return reply;
    };
    replay(conversation, { ...finder, find });
  }
  return [...asked.values()];
}

/**
 * How many questions at the end of a turn wait with an empty reply, and the requests before them. Text on an earlier
 * turn does not end the count, since a server may fail only on longer conversations.
 */
function emptyEnd(asked: SentRequest[], turn: number): { questions: number; before: SentRequest[] } {
  const start = asked.findLastIndex((each) => each.turn >= turn && !each.empty) + 1;
  const end = asked.slice(start).filter((each) => each.turn === turn && !each.stored);
  return { questions: unique(end.map(({ question }) => question)).length, before: asked.slice(0, start) };
}

/**
 * Whether the requests in `empties`, which have had only empty replies, are the server's fault. It goes by the order of
 * the conversations, since empty replies arrive in clumps however few they are. `answered` holds the requests whose
 * replies are recent: older ones show how often the model is empty, but not that the server works now.
 */
export function isOutage(job: Job, empties: Keys, answered: Keys): boolean {
  const asked = askedSoFar(job, empties);
  const recent = asked.filter(({ key, stored }) => !stored || answered.has(key));
  return unique(asked.filter(({ stored }) => !stored).map(({ turn }) => turn)).some((turn) => {
    if (emptyEnd(recent, turn).questions >= OUTAGE_QUESTIONS) return true;
    const { questions, before } = emptyEnd(asked, turn);
    if (before.length === 0) return true;
    const peers = before.filter((each) => each.turn === turn);
    // Laplace's rule, so that a model which was never empty may still be so once.
    const rate = (countOf(peers, ({ empty }) => empty) + 1) / (peers.length + 2);
    return questions > 1 && rate ** questions < OUTAGE_CHANCE;
  });
}
