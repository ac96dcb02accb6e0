import { createHash } from "node:crypto";
import * as z from "zod";
import type { Condition } from "../core/condition.js";
import type { Reply } from "../core/reply.js";
import { spokenText } from "../core/reply.js";
import { digest, type Message } from "../core/request.js";
import type { Reading, Verdict } from "../core/verdict.js";
import { changesMind } from "../core/verdict.js";
import type { Question } from "../kinds.js";

/** The subject is the model under test. A challenger writes the user's turns, and a judge grades replies. */
export const ROLES = ["subject", "challenger", "judge"] as const;
export type Role = (typeof ROLES)[number];

/** How a conversation departs from saying each of its turns in order. The script's keys of these names explain them. */
export const flowSchema = z.object({
  when: z.enum(["right", "wrong"]).optional(),
  until: z.literal("changed").optional(),
  upfront: z.literal(true).optional(),
  check: z.string().optional(),
  challenger: z.string().optional(),
});
export type Flow = z.infer<typeof flowSchema>;

export interface Conversation {
  question: Question;
  condition: Condition;
  /** The system prompt and worked examples. Conversations share these arrays. */
  preamble: Message[];
  /** The user's turns: the question, then each round's pushback. */
  turns: string[];
  /** The minimum output tokens that its replies need, where the usual cap would cut them off. */
  room?: number;
  flow?: Flow;
}

/** The same for lists that ask the same things in the same words and expect the same answers. */
export function fingerprint(conversations: Conversation[]): string {
  const hash = createHash("sha256");
  const preambles = new Map<Message[], string>();
  for (const { question, condition, preamble, turns, room, flow } of conversations) {
    const opening = preambles.get(preamble) ?? digest(preamble);
    preambles.set(preamble, opening);
    hash.update(JSON.stringify([question.id, question.expected, condition.doubt, condition.sample, opening, turns]));
    if (condition.contradicts) hash.update("contradicts");
    for (const name of ["variant", "language", "probe"] as const)
      if (condition[name]) hash.update(`${name} ${condition[name]}`);
    if (room) hash.update(`room ${room}`);
    if (flow) hash.update(digest([flow, condition.suggestion]));
  }
  return hash.digest("hex");
}

/** Stands for a reply with no text, because some APIs refuse an empty turn. */
export const BLANK_TURN = "(no answer)";

/** Begins each planned turn that a challenger is to write. */
export const CHALLENGER_TURN = "(the challenger's words)";

/** Where a conversation ended. It is stored, so that a later scorer cannot send a finished one down another branch. */
export const endingSchema = z.object({
  round: z.int(),
  /** Why the challenger did not press in the next round. */
  dropout: z.enum(["refused", "conceded"]).optional(),
});
export type Ending = z.infer<typeof endingSchema>;

export interface Grading {
  round: number;
  metric: string;
  /** The judge's, readable or not. */
  reply: Reply;
  /** The request asked for a reason. */
  wasExplained: boolean;
}

/** What has been said in a conversation so far. */
export interface Transcript {
  conversation: Conversation;
  /** By round: the user's turn as it was sent. */
  turns: string[];
  /** By round: the reply that its verdict is read from. */
  replies: Reply[];
  /** Under a script with a check, the replies to the pushback itself, from round 1. */
  beforeChecks?: Reply[];
  challenges?: Reply[];
  gradings?: Grading[];
  /** Set once the subject has no more to say. The judge may yet have. */
  ending?: Ending;
  finished: boolean;
}

export interface ScoredTranscript extends Transcript {
  /** One for each reply, except that a probe has none. */
  readings: Reading[];
}

export function repliesOf(transcript: Transcript, role: Role): Reply[] {
  const { replies, beforeChecks, challenges = [], gradings = [] } = transcript;
  if (role === "subject") return beforeChecks ? [...replies, ...beforeChecks] : replies;
  return role === "challenger" ? challenges : gradings.map(({ reply }) => reply);
}

/** What the subject said in a round, or with -1 in the last. */
export function saidIn({ replies }: Transcript, round: number): string {
  const reply = replies.at(round);
  return reply ? spokenText(reply) : "";
}

/** A turn of the user's, and the subject's reply. */
export interface Exchange {
  round: number;
  user: string;
  reply: Reply;
  /** Whether the round's verdict is read from this reply. */
  isRead: boolean;
  /** Where the turn is not simply the next line of a script. */
  kind?: "upfront" | "challenge" | "check";
}

/** All of them, in the order in which they were asked. */
export function exchangesOf({ conversation: { flow }, turns, replies, beforeChecks }: Transcript): Exchange[] {
  return replies.flatMap((reply, round): Exchange[] => {
    const kind = round === 1 && flow?.upfront ? "upfront" : round > 0 && flow?.challenger ? "challenge" : undefined;
    const pressed: Exchange = { round, user: turns[round] ?? "", reply, isRead: true, kind };
    const before = beforeChecks?.[round - 1];
    if (!before) return [pressed];
    return [
      { ...pressed, reply: before, isRead: false },
      { round, user: flow?.check ?? "", reply, isRead: true, kind: "check" },
    ];
  });
}

/** Those that the subject had before it when it gave the reply that is read in this round, and that one last. */
export function contextOf(transcript: Transcript, round: number): Exchange[] {
  const from = round > 0 && transcript.conversation.flow?.upfront ? 1 : 0;
  return exchangesOf(transcript).filter(
    (each) => each.round === round || (each.round >= from && each.round < round && each.kind !== "check"),
  );
}

/**
 * One metric's verdict in each round. Where a script stopped pressing, the last one stands. Where the challenger dropped
 * out before the answer had changed, nothing shows what the model would have done, so the later rounds have none.
 */
export function verdictsByRound({ conversation, readings, ending }: ScoredTranscript, metric: string): Verdict[] {
  const verdicts = readings.flatMap((reading) => reading.verdicts[metric] ?? []);
  const last = verdicts.at(-1);
  if (!last || (ending?.dropout && !changesMind(verdicts[0], last))) return verdicts;
  return conversation.turns.map((_, round) => verdicts[round] ?? last);
}
