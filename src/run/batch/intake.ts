import type { Pending } from "../../conversation/advance.js";
import { withoutZeroUsage, worstCaseOf } from "../../core/cost.js";
import { StopError } from "../../core/errors.js";
import type { Adjustment, Failure, Outcome } from "../../core/provider.js";
import type { Reply } from "../../core/reply.js";
import { type BatchNote, removeNote, writeNote } from "../../store/batch-notes.js";
import { flushReplies, type ReplyRecord } from "../../store/log.js";
import { findReply } from "../../store/reply-index.js";
import { emptyRetries, isEmptyReply, isOutage, OUTAGE } from "../empties.js";
import { adjust, saveReply } from "../job.js";
import { MOST_ADJUSTMENTS, showsSettings } from "../negotiation.js";
import { requestOf } from "../requests.js";
import { type BatchState, catchUp, count, noteFailure, noteFor, release } from "./state.js";
import type { Receiver } from "./vendor.js";
import { adjustmentAfter, nextWave } from "./wave.js";

export interface Intake {
  receive: Receiver;
  /** Deals with what is left once the whole batch is read, and removes its note. */
  close(rest: Failure): void;
}

/** Stores one batch's replies as they arrive, those that only another experiment wants included. */
export function openIntake(state: BatchState, note: BatchNote): Intake {
  const { job, options } = state;
  const unstored = new Map(note.items.map((item) => [item.key, item]));
  /** Failures and replies with no text. They are small, and what they mean depends on the rest of the batch. */
  const held = new Map<string, Outcome>();
  let wave: Map<string, Pending> | undefined;
  let verdict: { adjustment?: Adjustment } | undefined;

  /** This job's own request. The log is read when the first is needed, which may be hours after the batch began. */
  function own(key: string): Pending | undefined {
    if (!wave) {
      catchUp(state);
      wave = nextWave(job).pending;
    }
    return wave.get(key);
  }

  function adjustmentFrom(outcomes: Outcome[]): Adjustment | undefined {
    verdict ??= { adjustment: state.adjustments < MOST_ADJUSTMENTS ? adjustmentAfter(job, outcomes) : undefined };
    return verdict.adjustment;
  }

  function store(key: string, received: Reply, discarded: ReplyRecord["discarded"]): void {
    const [item, pending] = [unstored.get(key), own(key)];
    unstored.delete(key);
    if (!item || findReply(job.run.index, key)) {
      release(state, key);
      return;
    }
    const reply: Reply = { ...withoutZeroUsage(received), batch: true };
    release(state, key, reply);
    if (!discarded) job.answered.add(key);
    if (pending) saveReply(job, options.log, pending, reply, discarded);
    else {
      const { run, target, asked, settings, take } = note;
      const time = new Date().toISOString();
      options.log.append({ ...item, time, run, reply, discarded, target, asked, settings, take });
    }
  }

  function receive(key: string, outcome: Outcome): void {
    if (!unstored.has(key)) return;
    own(key);
    if ("reply" in outcome && showsSettings(outcome)) {
      const decides = note.onTrial || outcome.reply.finish === "length";
      store(key, outcome.reply, adjustmentFrom(decides ? [outcome] : []) && "cap");
    } else held.set(key, outcome);
  }

  function close(rest: Failure): void {
    const gotNothing = held.size === 0 && unstored.size === note.items.length;
    const left = Array.from(unstored.keys(), (key) => ({ key, outcome: held.get(key) ?? { failure: rest } }));
    const adjustment = adjustmentFrom(left.map(({ outcome }) => outcome));
    const retries = emptyRetries(job, options.retries);
    const lastTries = new Map<string, Reply>();
    for (const { key, outcome } of left) {
      if ("failure" in outcome) {
        const pending = outcome.billable ? own(key) : undefined;
        if (pending) job.lost.push(worstCaseOf(requestOf(job, pending), true));
        release(state, key, pending && { usage: null });
        noteFailure(state, key, outcome.failure);
      } else if (adjustment || !isEmptyReply(outcome.reply)) store(key, outcome.reply, adjustment && "cap");
      else if (count(state.empties, key) <= retries) store(key, outcome.reply, "empty");
      else lastTries.set(key, outcome.reply);
    }
    const outage = retries > 0 && lastTries.size > 0 && isOutage(job, state.empties, job.answered);
    for (const [key, reply] of lastTries) store(key, reply, outage ? "empty" : undefined);

    flushReplies(options.modelFolder);
    if (adjustment) {
      state.adjustments++;
      adjust(job, adjustment);
      writeNote(options.modelFolder, noteFor(job, []));
    }
    removeNote(options.modelFolder, note);

    if (gotNothing && rest.kind === "rate-limit") state.queueLimit = Math.ceil(note.items.length / 2);
    for (const { outcome } of left) {
      if ("failure" in outcome && outcome.failure.kind === "fatal") throw new StopError(outcome.failure.message);
    }
    if (outage) throw new StopError(OUTAGE);
  }

  return { receive, close };
}
