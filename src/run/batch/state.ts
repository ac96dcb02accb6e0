/** What is tracked while a job runs in a vendor's batches. */
import { randomBytes } from "node:crypto";
import type { Pending } from "../../conversation/advance.js";
import type { Failure } from "../../core/provider.js";
import type { BatchNote } from "../../store/batch-notes.js";
import type { LogFile } from "../../store/log.js";

import { reloadReplies } from "../../store/reply-index.js";
import type { Charge } from "../budget.js";
import { type Job, sourceOf } from "../job.js";
import type { Vendor } from "./vendor.js";
import { itemOf } from "./wave.js";

export interface BatchOptions extends Vendor {
  log: LogFile;
  /** Called whenever the settings are known to be fixed. */
  onNegotiated: () => void;
  onProgress: (finished: number) => void;
}

/** Counts and reservations are by request key. */
export interface BatchState {
  job: Job;
  options: BatchOptions;
  failures: Map<string, number>;
  empties: Map<string, number>;
  reserved: Map<string, Charge>;
  adjustments: number;
  /** Set once the vendor's queue has proved too small for a wave. Batches then go one at a time. */
  queueLimit?: number;
  problem?: string;
}

export function count(counts: Map<string, number>, key: string): number {
  const total = (counts.get(key) ?? 0) + 1;
  counts.set(key, total);
  return total;
}

export function release({ reserved }: BatchState, key: string, reply?: Parameters<Charge>[0]): void {
  reserved.get(key)?.(reply);
  reserved.delete(key);
}

export function reserve({ job, reserved }: BatchState, pending: Pending): boolean {
  const charge = reserved.get(pending.key) ?? job.allowance.reserve(itemOf(job, pending).request, true);
  if (charge) reserved.set(pending.key, charge);
  return charge !== undefined;
}

export function noteFor(job: Job, part: Pending[]): BatchNote {
  const items = part.map(({ key, conversation, turn }) => ({ key, question: conversation.question.id, turn }));
  const tag = `olympiq-${randomBytes(12).toString("hex")}`;
  const time = new Date().toISOString();
  const { run, warnings, negotiated } = job;
  return { tag, id: null, after: null, time, run: run.id, ...sourceOf(job), warnings, onTrial: !negotiated, items };
}

/** Takes in what other runs of this model have stored, which over hours of waiting may be much. */
export function catchUp({ job, options }: BatchState): void {
  reloadReplies(job.run.index, options.modelFolder);
}

export function noteFailure(state: BatchState, key: string, { kind, message }: Failure): void {
  state.problem = message;
  if (kind === "rejected") state.failures.set(key, Number.POSITIVE_INFINITY);
  else count(state.failures, key);
}
