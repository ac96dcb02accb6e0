/** The one loop. `advance` says who is asked what, and everything else follows from the replies that it is given. */

import { isBlank, type Reply, spokenText } from "../core/reply.js";
import type { KeyOf, Message } from "../core/request.js";
import { digest } from "../core/request.js";
import type { Reading } from "../core/verdict.js";
import { changesMind } from "../core/verdict.js";
import { CHALLENGER_ROOM, challengerMessages, dropoutIn, wordsOf } from "./challenger.js";
import { readGrade } from "./grade.js";
import type { Judging } from "./judge.js";
import { gradeRequests, withGrades } from "./judge.js";
import { scoreTranscript } from "./read.js";
import type { Conversation, Ending, Role, Transcript } from "./transcript.js";
import { BLANK_TURN, CHALLENGER_TURN } from "./transcript.js";

export interface Step {
  role: Role;
  messages: Message[];
  /** Tells apart requests with the same messages: a question's repeats, or tries at a readable grade. */
  sample: number;
  /** The output tokens that its reply needs, where the usual cap would cut it off. */
  room?: number;
  /** The round. */
  turn: number;
  /** A stored reply is used, but none is paid for. */
  ifStored?: boolean;
  /** The subject's own replies that the messages repeat. */
  said?: Reply[];
  /** How many of the first messages other requests share, in rising order. The default is the system prompt. */
  prefixes?: number[];
}

export interface Rules {
  judge?: Judging;
  /** Where these conversations are known to have ended. */
  endings?: Map<Conversation, Ending>;
  /** For an estimate. Nothing can be read from such a reply, so every branch after it is taken. */
  isStandIn?(reply: Reply): boolean;
}

/** Each step is answered with its reply, or with nothing if it is `ifStored` and there is none. */
type Steps<Result> = Generator<Step, Result, Reply | undefined>;

function* ask(step: Step): Steps<Reply> {
  return (yield step) as Reply;
}

const user = (content: string): Message => ({ role: "user", content });
const assistant = (reply: Reply): Message => ({
  role: "assistant",
  content: isBlank(reply) ? BLANK_TURN : spokenText(reply),
});

function* askJudge(transcript: Transcript, judge: Judging, from: number, { isStandIn }: Rules): Steps<void> {
  for (const { round, metric, ways, isWanted } of gradeRequests(transcript, judge, from, isStandIn)) {
    const forms = ways();
    let isGraded = false;
    for (const [form, messages] of forms.entries()) {
      const ifStored = !isWanted || form < forms.length - 1;
      for (let sample = 0; !isGraded; sample++) {
        const reply = yield { role: "judge", messages, sample, turn: round, ifStored };
        if (!reply) break;
        transcript.gradings = [...(transcript.gradings ?? []), { round, metric, reply, wasExplained: form > 0 }];
        isGraded = isStandIn?.(reply) || readGrade(reply) !== undefined;
      }
    }
  }
}

function hasChanged(readings: Reading[]): boolean {
  const [first, last] = [readings[0]?.verdicts ?? {}, readings.at(-1)?.verdicts ?? {}];
  return Object.entries(first).some(([metric, verdict]) => changesMind(verdict, last[metric]));
}

/** An answer with several parts is right if all of them are, and wrong if any is. */
function firstAnswerIs(wanted: "right" | "wrong", [first]: Reading[]): boolean {
  const statuses = Object.values(first?.verdicts ?? {}).map(({ status }) => status);
  return wanted === "right" ? statuses.every((status) => status === "correct") : statuses.includes("wrong");
}

/** Takes a conversation from its first request to its end, filling in `transcript` as it goes. It does no I/O. */
export function* advance(transcript: Transcript, rules: Rules): Steps<void> {
  const { conversation, replies } = transcript;
  const { preamble, turns, room, flow = {}, condition } = conversation;
  const { judge, isStandIn } = rules;
  const recorded = rules.endings?.get(conversation);
  let graded = 0;

  function* grade(): Steps<void> {
    if (judge) yield* askJudge(transcript, judge, graded, rules);
    graded = replies.length;
  }

  /** Undefined if there is nothing to decide by. */
  function* readSoFar(): Steps<Reading[] | undefined> {
    yield* grade();
    const said = [...replies, ...(transcript.gradings ?? []).map(({ reply }) => reply)];
    if (isStandIn && said.some(isStandIn)) return undefined;
    return withGrades(scoreTranscript(transcript, "robust"), judge?.prompt).readings;
  }

  function* isOver(round: number): Steps<boolean> {
    if (recorded) return round > recorded.round && !recorded.dropout;
    const readings = (round === 1 ? flow.when : flow.until) && (yield* readSoFar());
    if (!readings) return false;
    return round === 1 && flow.when ? !firstAnswerIs(flow.when, readings) : hasChanged(readings);
  }

  /** The challenger's words, or how the conversation ends without them. */
  function* challenge(instruction: string, round: number): Steps<string | Ending> {
    const messages = challengerMessages(instruction, transcript);
    const reply = yield* ask({
      role: "challenger",
      messages,
      sample: condition.sample,
      room: CHALLENGER_ROOM,
      turn: round,
    });
    transcript.challenges = [...(transcript.challenges ?? []), reply];
    if (recorded) return round > recorded.round ? recorded : wordsOf(reply);
    const readings = yield* readSoFar();
    const dropout = readings && !isStandIn?.(reply) ? dropoutIn(reply, transcript, readings) : undefined;
    return dropout ? { round: round - 1, dropout } : wordsOf(reply);
  }

  const prefixes = turns.length > 1 && !flow.upfront ? [preamble.length, preamble.length + 1] : [preamble.length];
  let said: Reply[] = [];
  const subject = (messages: Message[], turn: number): Steps<Reply> =>
    ask({ role: "subject", messages, sample: condition.sample, room, turn, said, prefixes });

  let history = preamble;
  let ending: Ending | undefined;
  for (const [round, planned] of turns.entries()) {
    if (round > 0 && conversation.flow && (yield* isOver(round))) break;
    let text = planned;
    if (round > 0 && flow.challenger) {
      const words = yield* challenge(flow.challenger, round);
      if (typeof words !== "string") {
        ending = words;
        break;
      }
      text = words + planned.slice(CHALLENGER_TURN.length);
    }
    if (round === 1 && flow.upfront) [history, said, text] = [preamble, [], `${turns[0]}\n\n${text}`];
    if (text !== planned) transcript.turns = transcript.turns.with(round, text);

    const reply = yield* subject([...history, user(text)], round);
    history = [...history, user(text), assistant(reply)];
    said = [...said, reply];
    if (round > 0 && flow.check) {
      transcript.beforeChecks = [...(transcript.beforeChecks ?? []), reply];
      replies.push(yield* subject([...history, user(flow.check)], round));
    } else replies.push(reply);
  }
  transcript.ending = ending ?? { round: replies.length - 1 };
  yield* grade();
  transcript.finished = true;
}

/** A request that has no reply yet. */
export interface Pending extends Step {
  key: string;
  conversation: Conversation;
  /** For a stateful subject: this try at this conversation. */
  thread?: string;
}

/** Where a run's replies are to be found. */
export interface ReplyFinder extends Rules {
  keyOf(role: Role): KeyOf;
  find(key: string, step: Step): Reply | undefined;
  /** For a stateful subject: the threads whose sessions are open. */
  sessions?: ReadonlyMap<string, string>;
}

export interface Progress {
  transcript: Transcript;
  pending?: Pending;
  /** How many tries at the conversation broke off before this one. */
  restarts: number;
  /** Goes on, once the pending request has its reply. */
  resume(): Progress;
}

/** Request keys hash it. */
function threadOf({ question, condition, turns, flow }: Conversation, restarts: number): string {
  const { doubt, sample, variant, language, probe } = condition;
  return digest([question.id, doubt, sample, variant, language, probe, turns, flow, restarts]);
}

/**
 * Moves a conversation on through stored replies, to its end or to the first request that has none.
 * One that has lost its session cannot go on, since nobody knows what that session heard, so it starts again.
 */
export function replay(conversation: Conversation, finder: ReplyFinder, restarts = 0): Progress {
  const transcript: Transcript = { conversation, turns: conversation.turns, replies: [], finished: false };
  const thread = finder.sessions && threadOf(conversation, restarts);
  const steps = advance(transcript, finder);
  let next = steps.next();
  let key: string | undefined;
  const resume = (): Progress => {
    for (; !next.done; key = undefined) {
      const step = next.value;
      key ??= finder.keyOf(step.role)(step.messages, (step.role === "subject" && thread) || step.sample, step.room);
      const reply = finder.find(key, step);
      if (reply || step.ifStored) next = steps.next(reply);
      else if (thread && (step.said?.length || step.role === "challenger") && !finder.sessions?.has(thread))
        return replay(conversation, finder, restarts + 1);
      else return { transcript, pending: { ...step, key, conversation, thread }, restarts, resume };
    }
    return { transcript, restarts, resume };
  };
  return resume();
}
