import { setImmediate as nextTurn } from "node:timers/promises";
import { replay } from "../../conversation/advance.js";
import type { Conversation } from "../../conversation/transcript.js";
import type { Stop } from "../../core/errors.js";
import type { Adjustment } from "../../core/provider.js";
import { UNLIMITED } from "../budget.js";
import { isOutage, OUTAGE, OUTAGE_QUESTIONS } from "../empties.js";
import { adjust, finderOf, isDoneWith, isDueFrom, type Job, pendingOf, progressIn, saveReply } from "../job.js";
import { adjustmentFor, isBlockedByFilter, MOST_ADJUSTMENTS, withRefusedCap } from "../negotiation.js";
import {
  call,
  catchingFaults,
  type LiveOptions,
  type LiveState,
  record,
  sendUntilNotEmpty,
  startLive,
  stopWith,
} from "./call.js";

const OPENING_TRIES = 3;

/** Starting the last conversations together leaves more of them half done at a stop, which a long run with no budget can afford. */
function mayEndTogether({ run, allowance }: Job, { workers, isPaceSet }: LiveOptions): boolean {
  return (
    isPaceSet && workers > 1 && run.conversations.length > 10 * workers && allowance === UNLIMITED && !run.sessions
  );
}

/** One conversation for each question. */
function firstUnfinished(job: Job, most: number): Conversation[] {
  const byQuestion = new Map<string, Conversation>();
  for (const { conversation } of pendingOf(job)) {
    if (!byQuestion.has(conversation.question.id)) byQuestion.set(conversation.question.id, conversation);
    if (byQuestion.size === most) break;
  }
  return [...byQuestion.values()];
}

/** Sends a conversation's first missing request, and adjusts the settings for as long as its outcomes call for it. */
async function trySettings(
  state: LiveState,
  conversation: Conversation,
  retries: number,
  isLast: boolean,
): Promise<void> {
  const { job, options } = state;
  const { settings, warnings } = job;
  /** Settings that gave a whole reply, before the cap was raised as a precaution. */
  let sufficed: Adjustment | undefined;
  for (let adjustments = 0; ; adjustments++) {
    const { pending } = replay(conversation, finderOf(job.run));
    const outcome = pending && (await sendUntilNotEmpty(state, pending, retries));
    if (!pending || !outcome || (isBlockedByFilter(outcome) && !isLast)) return;
    const adjustment = adjustments < MOST_ADJUSTMENTS ? adjustmentFor(job, outcome) : undefined;
    if (adjustment) {
      if ("reply" in outcome) saveReply(job, options.log, pending, outcome.reply, "cap");
      if ("reply" in outcome && outcome.reply.finish === "stop") sufficed = withRefusedCap(job);
      adjust(job, adjustment);
    } else if (sufficed && "failure" in outcome && outcome.failure.kind === "rejected") {
      adjust(job, sufficed);
      sufficed = undefined;
      adjustments = MOST_ADJUSTMENTS;
    } else {
      // If no step cured the failure, the fault lay in the question, and the others need not give up anything.
      if (!record(state, pending, outcome)) adjust(job, { settings, warnings });
      return;
    }
  }
}

/**
 * Sends real requests one at a time until a reply shows which settings the provider takes. Sent together, the quickest
 * reply would decide, and that is one with no thinking.
 */
async function negotiate(state: LiveState): Promise<void> {
  const { job, options, deferred, connection } = state;
  if (job.negotiated) return;
  // The fault may lie in one question, so a few are tried; only the first failure is worth waiting for.
  const candidates = firstUnfinished(job, OPENING_TRIES + OUTAGE_QUESTIONS);
  for (const [tried, conversation] of candidates.entries()) {
    const isLast = tried === candidates.length - 1 || tried - deferred.size === OPENING_TRIES - 1;
    await trySettings(state, conversation, state.failuresInARow === 0 ? options.retries : 0, isLast);
    if (job.negotiated || connection.stop.aborted) return;
    if (deferred.size >= OUTAGE_QUESTIONS || tried + 1 - deferred.size >= OPENING_TRIES) break;
  }
  if (candidates.length > 0) stopWith(state, state.problem ?? OUTAGE);
}

/** Takes every conversation as far as this job can. Says whether all of its requests got their replies. */
async function holdConversations(state: LiveState): Promise<boolean> {
  const { job, options, connection } = state;
  const waiting: Conversation[] = [];
  let finished = 0;
  for (const progress of progressIn(job.run)) {
    if (isDoneWith(job, progress)) finished++;
    else if (isDueFrom(job, progress.pending)) waiting.push(progress.transcript.conversation);
  }
  if (!connection.stop.aborted) options.onProgress(finished);
  let left = waiting.length;
  let next = 0;
  const tasks: Promise<void>[] = [];
  const addWorkers = (count: number): void => {
    for (let added = 0; added < count; added++) tasks.push(catchingFaults(state, work));
  };
  const work = async (): Promise<void> => {
    while (next < waiting.length && !connection.stop.aborted) {
      const isSuspect = state.suspectTurn !== undefined;
      const conversation = (isSuspect ? waiting.pop() : waiting[next++]) as Conversation;
      if (isSuspect) state.takenFromEnd.add(conversation.question.id);
      if (!state.isEnding && waiting.length - next < options.workers && mayEndTogether(job, options)) {
        state.isEnding = true;
        addWorkers(waiting.length - next);
      }
      let progress = replay(conversation, finderOf(job.run));
      while (isDueFrom(job, progress.pending) && (await call(state, progress.pending))) progress = progress.resume();
      if (!isDueFrom(job, progress.pending)) left--;
      if (!isDoneWith(job, progress)) continue;
      // It waits a turn of the event loop, so that this worker's next call goes out first.
      const { transcript } = progress;
      tasks.push(catchingFaults(state, () => nextTurn().then(() => options.onFinished(transcript))));
      options.onProgress(++finished);
    }
  };
  addWorkers(Math.min(options.workers, left));
  for (const task of tasks) await task;
  return left === 0;
}

/** Gets every missing reply of a job from a provider, call by call. Gives undefined if nothing stood in the way. */
export async function runLive(job: Job, options: LiveOptions): Promise<Stop | undefined> {
  const state = startLive(job, options);
  await catchingFaults(state, async () => {
    await negotiate(state);
    if (job.negotiated) options.onNegotiated();
  });
  let isDone = await holdConversations(state);
  // A last try may lead on to a turn that comes back empty too, so each round is judged anew.
  while (state.deferred.size > 0 && !state.connection.stop.aborted) {
    if (isOutage(job, state.deferred, job.answered)) {
      stopWith(state, OUTAGE);
      break;
    }
    for (const key of state.deferred) state.calls.delete(key);
    state.due = state.deferred;
    state.deferred = new Set();
    isDone = await holdConversations(state);
  }

  if (state.fault) throw state.fault.error;
  if (isDone) return undefined;
  if (options.signal.aborted) return { reason: "interrupted" };
  return { reason: "failed", message: state.problem ?? "Some calls got no reply." };
}
