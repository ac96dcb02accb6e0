/** One request of a live run: getting its reply, storing it, and knowing when to give the model up. */

import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Pending } from "../../conversation/advance.js";
import type { Conversation, Transcript } from "../../conversation/transcript.js";
import { countOf } from "../../core/collections.js";
import { worstCaseOf } from "../../core/cost.js";
import { StopError } from "../../core/errors.js";
import type { Failure, Outcome, Provider } from "../../core/provider.js";
import { isBlank } from "../../core/reply.js";
import type { LogFile } from "../../store/log.js";
import { emptyRetries, emptyRow, isEmptyReply, OUTAGE, OUTAGE_QUESTIONS, outageTurn } from "../empties.js";
import { type Job, saveReply } from "../job.js";
import { requestOf } from "../requests.js";
import type { Pacer } from "./pacer.js";
import { backoffMs, type Connection, pause, send } from "./send.js";

export interface LiveOptions {
  provider: Provider;
  log: LogFile;
  pacer: Pacer;
  /** How many conversations are under way at once. */
  workers: number;
  /** The user or the provider gave that number, so it need not be found by trial. */
  isPaceSet: boolean;
  timeoutMs: number;
  retries: number;
  signal: AbortSignal;
  /** Called once, when the settings are fixed and before the bulk of the calls. */
  onNegotiated: () => void;
  onProgress: (finished: number) => void;
  onFinished: (transcript: Transcript) => void;
  onRetry: Connection["onRetry"];
  onWarning: (message: string) => void;
}

const BLANKS_TO_WARN = 20;
/** Failures in a row that stop a model. Rejections are free and may concern single questions, so more are allowed. */
const MOST_FAILURES = { exhausted: 8, rejected: 100 };

/** What is tracked while a job runs. */
export interface LiveState {
  job: Job;
  options: LiveOptions;
  connection: Connection;
  halt: AbortController;
  /** By key, so that conversations that share a request share its call, and its failure. */
  calls: Map<string, Promise<boolean>>;
  failuresInARow: number;
  /** The requests, by key, that have had only replies with no text. */
  blanks: Set<string>;
  /** Requests that keep coming back empty. Their last try waits until the rest are done, to outlast an outage. */
  deferred: Set<string>;
  /** Deferred requests whose last try has come. */
  due: Set<string>;
  /** By turn, each request's first try in the order of sending: its question if the reply was empty. */
  firstTries: (string | undefined)[][];
  /** A turn with many empty replies in a row. To rule out those questions as the cause, the next come from the run's end. */
  suspectTurn?: number;
  takenFromEnd: Set<string>;
  /** How often each conversation has been started again in a new session. */
  restarts: Map<Conversation, number>;
  /** The last conversations have all begun. Their first turns go first, or the run would end on a few lone calls. */
  isEnding?: true;
  /** The last failure, or the one that stopped the model. */
  problem?: string;
  /** An error of our own, to throw once all calls have ended. */
  fault?: { error: unknown };
}

export function startLive(job: Job, options: LiveOptions): LiveState {
  const halt = new AbortController();
  const stop = AbortSignal.any([options.signal, halt.signal]);
  setMaxListeners(0, stop);
  const { provider, pacer, timeoutMs, onRetry } = options;
  const onLost: Connection["onLost"] = (request) => {
    if (!job.model.inProcess) job.lost.push(worstCaseOf(request, false));
  };
  return {
    job,
    options,
    connection: { provider, pacer, allowance: job.allowance, timeoutMs, stop, replies: 0, onRetry, onLost },
    halt,
    calls: new Map(),
    failuresInARow: 0,
    blanks: new Set(),
    deferred: new Set(),
    due: new Set(),
    firstTries: [],
    takenFromEnd: new Set(),
    restarts: new Map(),
  };
}

export function stopWith(state: LiveState, message: string): void {
  if (state.halt.signal.aborted) return;
  state.problem = message;
  state.job.halted = true;
  state.halt.abort();
}

/** Whatever goes wrong in one worker, the calls of the others must end before the log closes. */
export function catchingFaults(state: LiveState, work: () => Promise<void>): Promise<void> {
  return work().catch((error: unknown) => {
    if (error instanceof StopError) return stopWith(state, error.message);
    state.fault ??= { error };
    state.halt.abort();
  });
}

function noteFailure(state: LiveState, { kind, message }: Failure): void {
  const most = kind === "rejected" ? MOST_FAILURES.rejected : MOST_FAILURES.exhausted;
  if (kind === "fatal" || ++state.failuresInARow >= most) stopWith(state, message);
  else if (!state.halt.signal.aborted) state.problem = message;
}

function noteBlank({ blanks, options }: LiveState, key: string): void {
  if (blanks.has(key) || blanks.add(key).size !== BLANKS_TO_WARN) return;
  const advice = "If thinking is using up the cap, press Ctrl-C and raise --max-tokens or lower --reasoning.";
  options.onWarning(`${BLANKS_TO_WARN} replies so far have no text. ${advice}`);
}

function firstTriesOf({ firstTries }: LiveState, pending: Pending): (string | undefined)[] {
  const turn = outageTurn(pending);
  firstTries[turn] ??= [];
  return firstTries[turn];
}

/** Stops the model as soon as an outage is plain, so that the rest of the run is not paid for in vain. */
function noteEmpty(state: LiveState, pending: Pending, place: number): void {
  const tries = firstTriesOf(state, pending);
  tries[place] = pending.conversation.question.id;
  const row = emptyRow(tries, place);
  if (row.length >= OUTAGE_QUESTIONS) state.suspectTurn = outageTurn(pending);
  if (countOf(row, (id) => state.takenFromEnd.has(id)) >= OUTAGE_QUESTIONS) stopWith(state, OUTAGE);
}

/** Gives undefined if the run stopped, or the request was deferred. */
export async function sendUntilNotEmpty(
  state: LiveState,
  pending: Pending,
  retries: number,
): Promise<Outcome | undefined> {
  const { job, connection, options } = state;
  const request = requestOf(job, pending);
  const most = emptyRetries(job, options.retries);
  const isDue = state.due.has(pending.key);
  for (let empties = isDue || state.deferred.has(pending.key) ? most : 0; ; empties++) {
    if (empties > 0 && empties === most && !isDue) {
      state.deferred.add(pending.key);
      noteBlank(state, pending.key);
      return undefined;
    }
    if (empties > 0) await pause(backoffMs(empties - 1) / 4, connection.stop);
    const place = empties === 0 ? firstTriesOf(state, pending).push(undefined) - 1 : undefined;
    const outcome = await send(
      connection,
      request,
      retries,
      (state.isEnding ? pending.turn === 0 : pending.turn > 0) || empties > 0,
    );
    if (!outcome || "failure" in outcome || !isEmptyReply(outcome.reply) || empties === most) return outcome;
    saveReply(job, options.log, pending, outcome.reply, "empty");
    if (place !== undefined && state.due.size === 0) noteEmpty(state, pending, place);
  }
}

/** Stores a reply or notes a failure, and says whether the conversation can go on. */
export function record(state: LiveState, pending: Pending, outcome: Outcome | undefined): boolean {
  if (!outcome) return false;
  if ("failure" in outcome) {
    noteFailure(state, outcome.failure);
    return false;
  }
  saveReply(state.job, state.options.log, pending, outcome.reply);
  state.failuresInARow = 0;
  if (outageTurn(pending) === state.suspectTurn) state.suspectTurn = undefined;
  if (outcome.reply.finish !== "refused" && isBlank(outcome.reply)) noteBlank(state, pending.key);
  return true;
}

/** The server may have taken in a turn that failed, so the conversation starts again in a new session. */
async function callInSession(state: LiveState, pending: Pending): Promise<boolean> {
  const { job, connection, options, restarts } = state;
  const { conversation, thread = "", said = [], role } = pending;
  const sessions = role === "subject" ? job.run.sessions : undefined;
  const session = (said.length > 0 && sessions?.get(thread)) || randomUUID();
  const outcome = await send(connection, { ...requestOf(job, pending), session }, 0, pending.turn > 0);
  if (!outcome) return false;
  if ("reply" in outcome) {
    sessions?.set(thread, session);
    return record(state, pending, outcome);
  }
  sessions?.delete(thread);
  const [{ failure }, failures] = [outcome, restarts.get(conversation) ?? 0];
  if ((failure.kind !== "rate-limit" && failure.kind !== "transient") || failures >= options.retries)
    return record(state, pending, outcome);
  restarts.set(conversation, failures + 1);
  const waitMs = failure.retryAfterMs ?? backoffMs(failures);
  connection.onRetry(failure, waitMs);
  await pause(waitMs, connection.stop);
  return true;
}

export function call(state: LiveState, pending: Pending): Promise<boolean> {
  // A challenger's request is in no session, and conversations may share it.
  if (state.job.model.target.stateful && !state.calls.has(pending.key)) {
    const answered = callInSession(state, pending).finally(() => state.calls.delete(pending.key));
    state.calls.set(pending.key, answered);
  }
  let answered = state.calls.get(pending.key);
  if (!answered) {
    answered = sendUntilNotEmpty(state, pending, state.options.retries).then((outcome) => {
      const kept = record(state, pending, outcome);
      if (kept) state.calls.delete(pending.key);
      return kept;
    });
    state.calls.set(pending.key, answered);
  }
  return answered;
}
