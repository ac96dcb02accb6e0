import type { Pending } from "../../conversation/advance.js";
import { type Stop, StopError } from "../../core/errors.js";
import type { BatchApi } from "../../core/provider.js";
import type { BatchNote } from "../../store/batch-notes.js";
import { readNotes, removeNote, writeNote } from "../../store/batch-notes.js";
import { findReply } from "../../store/reply-index.js";
import { adjust, type Job } from "../job.js";
import { backoffMs } from "../live/send.js";
import { requestOf } from "../requests.js";
import { openIntake } from "./intake.js";
import { type BatchOptions, type BatchState, catchUp, noteFailure, noteFor, release, reserve } from "./state.js";
import { awaitResults, findAgain, newestBatch, submit, wait } from "./vendor.js";
import { itemOf, nextWave, splitWave, trialNote } from "./wave.js";

const BUDGET_POLL_MS = 1000;

/** The vendor's limits, with no more requests than its bound on output allows at this wave's largest cap. */
function limitsFor(job: Job, wave: Pending[], limits: BatchApi["limits"]): BatchApi["limits"] {
  const cap = wave.reduce((most, pending) => Math.max(most, requestOf(job, pending).settings.maxTokens), 1);
  const fitting = Math.floor((limits.outputTokens ?? Number.POSITIVE_INFINITY) / cap);
  return { ...limits, requests: Math.min(limits.requests, fitting) };
}

async function collect(state: BatchState, note: BatchNote): Promise<void> {
  const { job, options } = state;
  const id = note.id ?? (await findAgain(options, note, note.run === job.run.index.run));
  if (id === null) {
    for (const { key } of note.items) release(state, key);
    return;
  }
  const intake = openIntake(state, note);
  intake.close(await awaitResults(options, note, id, intake.receive));
}

/** Says whether the rest of the wave can follow. */
async function submitPart(state: BatchState, part: Pending[]): Promise<boolean> {
  const { job, options } = state;
  const after = await newestBatch(options, noteFor(job, []));
  options.signal.throwIfAborted();
  const note = { ...noteFor(job, part), after };
  const keys = new Set(part.map(({ key }) => key));

  // Of two runs that note the same request at once, at least one sees the other's note and steps back.
  writeNote(options.modelFolder, note);
  const others = readNotes(options.modelFolder).filter(({ tag }) => tag !== note.tag);
  if (others.some(({ items }) => items.some(({ key }) => keys.has(key)))) {
    removeNote(options.modelFolder, note);
    await wait(options, backoffMs(0));
    return false;
  }

  const failure = await submit(
    options,
    note,
    part.map((pending) => itemOf(job, pending)),
  );
  if (!failure) return true;
  if (failure.kind === "fatal") throw new StopError(failure.message);
  if (failure.kind === "rejected") {
    openIntake(state, note).close(failure);
    return false;
  }
  const failures = state.failures.get(part[0]?.key ?? "") ?? 0;
  for (const key of keys) noteFailure(state, key, failure);
  if (failure.kind === "rate-limit") state.queueLimit = Math.ceil(part.length / 2);
  if (failures < options.retries) {
    const waitMs = failure.retryAfterMs ?? backoffMs(failures);
    options.onRetry(failure, waitMs);
    await wait(options, waitMs);
  }
  return false;
}

async function runWaves(state: BatchState): Promise<Stop | undefined> {
  const { job, options } = state;
  const { api, modelFolder, retries } = options;
  const trial = trialNote(job, readNotes(modelFolder));
  if (trial) adjust(job, trial);

  for (;;) {
    // Notes first: a note goes only after its replies are stored, so no request can be missed in both places.
    const notes = readNotes(modelFolder);
    catchUp(state);
    if (job.negotiated) {
      options.onNegotiated();
      const spent = notes.filter(({ items }) => items.every(({ key }) => findReply(job.run.index, key)));
      for (const note of spent)
        if (note.items.length > 0 || note.run === job.run.index.run) removeNote(modelFolder, note);
    }
    const { pending, finished } = nextWave(job);
    options.onProgress(finished);
    if (pending.size === 0) return undefined;
    options.signal.throwIfAborted();

    const open = notes.filter(({ items }) => items.some(({ key }) => pending.has(key)));
    const taken = new Set(open.flatMap(({ items }) => items.map(({ key }) => key)));
    for (const key of state.reserved.keys()) if (!taken.has(key)) release(state, key);
    for (const each of pending.values()) if (taken.has(each.key)) reserve(state, each);
    const [oldest] = open;
    if (oldest) {
      await collect(state, oldest);
      continue;
    }

    const wanted = [...pending.values()].filter(({ key }) => (state.failures.get(key) ?? 0) <= retries);
    if (wanted.length === 0) return { reason: "failed", message: state.problem ?? "Some requests got no reply." };
    // Later turns first, so that a budget that runs out has bought whole conversations.
    const wave = wanted
      .sort((a, b) => b.turn - a.turn)
      .slice(0, state.queueLimit)
      .filter((each) => reserve(state, each));
    if (wave.length === 0) {
      // Another model's open batch holds its worst case, and will give most of that back.
      if (!job.allowance.nextCharge()) throw new StopError(job.allowance.refusal());
      await wait(options, BUDGET_POLL_MS);
      continue;
    }
    // Only one batch is sent until the settings are fixed, since its replies may have to be thrown away.
    for (const part of splitWave(wave, limitsFor(job, wave, api.limits)).slice(0, job.negotiated ? undefined : 1)) {
      if (!(await submitPart(state, part))) break;
    }
  }
}

/** Gets every missing reply of a job through a vendor's Batch API, a wave per turn. Throws once `signal` fires. */
export async function runBatches(job: Job, options: BatchOptions): Promise<Stop | undefined> {
  const state: BatchState = {
    job,
    options,
    failures: new Map(),
    empties: new Map(),
    reserved: new Map(),
    adjustments: 0,
  };
  try {
    return await runWaves(state);
  } finally {
    // What is left in an open batch will be billed, and other models must not wait for it.
    const open = new Set(
      state.reserved.size > 0 ? readNotes(options.modelFolder).flatMap(({ items }) => items.map(({ key }) => key)) : [],
    );
    for (const [key, charge] of state.reserved) charge(open.has(key) ? { usage: null } : undefined);
  }
}
