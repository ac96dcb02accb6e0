/** What vendors' batches and batch files have in common. */

import { isDeepStrictEqual } from "node:util";
import type { Pending } from "../../conversation/advance.js";
import type { Adjustment, BatchItem, Outcome } from "../../core/provider.js";
import { requestKeys } from "../../core/request.js";
import type { BatchNote } from "../../store/batch-notes.js";
import { isDoneWith, isDueFrom, type Job, progressIn, sourceOf } from "../job.js";
import { adjustmentFor, showsSettings } from "../negotiation.js";
import { requestOf } from "../requests.js";

export interface Wave {
  /** By key, so a request that conversations share is there once. */
  pending: Map<string, Pending>;
  finished: number;
}

export function nextWave(job: Job): Wave {
  const wave: Wave = { pending: new Map(), finished: 0 };
  for (const progress of progressIn(job.run)) {
    const { pending } = progress;
    if (isDoneWith(job, progress)) wave.finished++;
    else if (isDueFrom(job, pending) && !wave.pending.has(pending.key)) wave.pending.set(pending.key, pending);
  }
  return wave;
}

export function itemOf(job: Job, pending: Pending): BatchItem {
  return { key: pending.key, request: requestOf(job, pending) };
}

/** As in a live run the first reply decides, and rejections do only where there is none. */
export function adjustmentAfter(job: Job, outcomes: Outcome[]): Adjustment | undefined {
  if (job.negotiated) return undefined;
  const first = outcomes.find(showsSettings);
  return first ? adjustmentFor(job, first) : outcomes.map((outcome) => adjustmentFor(job, outcome)).find(Boolean);
}

/** The last note of a batch that was trying out settings for this job. */
export function trialNote(job: Job, notes: BatchNote[]): BatchNote | undefined {
  if (job.negotiated) return undefined;
  return notes.findLast(({ target, asked, take }) =>
    isDeepStrictEqual([target, asked, take], [job.model.target, job.asked, job.run.attempt]),
  );
}

/** The notes of the batches that hold requests which this job is waiting for. */
export function notesAwaited(job: Job, notes: BatchNote[]): BatchNote[] {
  if (notes.length === 0) return [];
  const settings = trialNote(job, notes)?.settings ?? job.settings;
  const run = { ...job.run };
  const onTrial = { ...job, run, settings, keyOf: requestKeys({ ...sourceOf(job), settings }) };
  run.jobs = run.jobs.map((each) => (each === job ? onTrial : each));
  const { pending } = nextWave(onTrial);
  return notes.filter(({ items }) => items.some(({ key }) => pending.has(key)));
}

/** The fields around a request's messages come to far less than this, on every wire. */
const ITEM_OVERHEAD_BYTES = 1024;
const MESSAGE_OVERHEAD_BYTES = 16;

export function splitWave(wave: Pending[], limits: { requests: number; bytes: number }): Pending[][] {
  const parts: Pending[][] = [];
  let part: Pending[] = [];
  let bytes = 0;
  for (const pending of wave) {
    const { messages } = pending;
    const size =
      Buffer.byteLength(JSON.stringify(messages)) + MESSAGE_OVERHEAD_BYTES * messages.length + ITEM_OVERHEAD_BYTES;
    if (parts.length === 0 || part.length >= limits.requests || bytes + size > limits.bytes) {
      part = [];
      parts.push(part);
      bytes = 0;
    }
    part.push(pending);
    bytes += size;
  }
  return parts;
}
