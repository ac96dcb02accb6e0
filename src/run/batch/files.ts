/** Waves as OpenAI batch files. The folder's results are the only state, so reading them again changes nothing. */

import { join } from "node:path";
import type { Pending } from "../../conversation/advance.js";
import { withoutZeroUsage } from "../../core/cost.js";
import type { Stop } from "../../core/errors.js";
import { shellWord } from "../../core/format.js";
import type { Adjustment, BatchFormat, Outcome } from "../../core/provider.js";
import type { Reply } from "../../core/reply.js";
import { digest } from "../../core/request.js";
import { replaceFile } from "../../files/write.js";
import { INPUT_ENDING, OUTPUT_ENDING, readBatchFolder } from "../../store/batch-files.js";
import { portableName } from "../../store/folders.js";
import type { LogFile } from "../../store/log.js";
import { findReply } from "../../store/reply-index.js";
import { emptyRetries, isEmptyReply, isOutage, OUTAGE } from "../empties.js";
import { adjust, type Job, saveReply } from "../job.js";
import { MOST_ADJUSTMENTS, showsSettings } from "../negotiation.js";
import { adjustmentAfter, itemOf, nextWave } from "./wave.js";

export interface FileOptions {
  folder: string;
  format: BatchFormat;
  log: LogFile;
  retries: number;
  onNegotiated: () => void;
  onWarning: (message: string) => void;
}

/** What the folder has shown so far. */
interface Findings {
  ids: Set<string>;
  torn: Set<string>;
  /** For each request that was looked for, its failures and its replies with no text, by the hash of their line. */
  tries: Map<string, Map<string, Outcome>>;
  outage: boolean;
}

function outcomesOf({ tries }: Findings, key: string): Outcome[] {
  return [...(tries.get(key)?.values() ?? [])];
}

function repliesOf(found: Findings, key: string): Reply[] {
  return outcomesOf(found, key).flatMap((outcome) => ("reply" in outcome ? [outcome.reply] : []));
}

/** Reads the folder once and stores the wave's replies as they come, unless the first calls for other settings. */
async function readWave(
  job: Job,
  wave: Map<string, Pending>,
  found: Findings,
  { folder, format, log }: FileOptions,
  mayAdjust: boolean,
): Promise<Adjustment | undefined> {
  let adjustment: Adjustment | undefined;
  for await (const result of readBatchFolder(folder, format, (where) => found.torn.add(where))) {
    const { key } = result;
    found.ids.add(key);
    const pending = wave.get(key);
    if (!pending || adjustment || findReply(job.run.index, key)) continue;
    const outcome = result.outcome({ settings: job.settings, asked: job.asked });
    if ("reply" in outcome && showsSettings(outcome)) {
      adjustment = mayAdjust ? adjustmentAfter(job, [outcome]) : undefined;
      if (!adjustment) saveReply(job, log, pending, withoutZeroUsage(outcome.reply));
    } else found.tries.get(key)?.set(result.hash(), outcome);
  }
  const others = [...wave.keys()].flatMap((key) => outcomesOf(found, key));
  return adjustment ?? (mayAdjust ? adjustmentAfter(job, others) : undefined);
}

/** Stores what a filter blocked, and empty replies that have had all their tries. Says whether there were any. */
function storeBlankReplies(job: Job, wave: Pending[], found: Findings, { log, retries }: FileOptions): boolean {
  const most = emptyRetries(job, retries);
  const isEmpty = (key: string): boolean => repliesOf(found, key).some(isEmptyReply);
  const anyDue = wave.some(({ key }) => repliesOf(found, key).length > most);
  found.outage = most > 0 && anyDue && isOutage(job, { has: isEmpty }, found.ids);
  let kept = false;
  for (const pending of wave) {
    const replies = repliesOf(found, pending.key);
    const reply = replies.find((each) => !isEmptyReply(each)) ?? (found.outage ? undefined : replies[most]);
    if (reply) saveReply(job, log, pending, withoutZeroUsage(reply));
    kept ||= reply !== undefined;
  }
  return kept;
}

/** Moves the job on as far as the results go, and gives the requests that are left. */
async function takeInResults(job: Job, found: Findings, options: FileOptions): Promise<Pending[]> {
  for (let adjustments = 0; ; ) {
    const wave = nextWave(job).pending;
    const unread = [...wave.keys()].filter((key) => !found.tries.has(key));
    const isFirst = found.tries.size === 0;
    for (const key of unread) found.tries.set(key, new Map());
    if (unread.some((key) => isFirst || found.ids.has(key))) {
      const adjustment = await readWave(job, wave, found, options, adjustments < MOST_ADJUSTMENTS);
      if (adjustment) {
        adjustments++;
        adjust(job, adjustment);
      }
    } else if (!storeBlankReplies(job, [...wave.values()], found, options)) return [...wave.values()];
  }
}

function* inputLines(job: Job, wave: Pending[], format: BatchFormat): Generator<string> {
  for (const pending of wave) yield `${format.write(itemOf(job, pending))}\n`;
}

export async function runBatchFiles(job: Job, options: FileOptions): Promise<Stop | undefined> {
  const { folder, format, onWarning } = options;
  const found: Findings = { ids: new Set(), torn: new Set(), tries: new Map(), outage: false };
  const left = await takeInResults(job, found, options);
  for (const where of found.torn) onWarning(`${where} is cut short, and was skipped.`);
  if (found.outage) onWarning(OUTAGE);
  if (job.negotiated) options.onNegotiated();

  const foreign = [...found.ids].filter((key) => !found.tries.has(key) && !findReply(job.run.index, key));
  if (foreign.length > 0) {
    onWarning(`Ignored ${foreign.length} of the ids in ${folder}, which are for another model or other settings.`);
  }
  if (left.length === 0) return undefined;

  const tried = left.map(({ key }) => outcomesOf(found, key));
  const failures = tried.flatMap((outcomes) =>
    outcomes.flatMap((each) => ("failure" in each ? [each.failure] : [])).slice(-1),
  );
  if (failures[0]) onWarning(`Asking again for requests that failed (${failures.length}). ${failures[0].message}`);

  // The name changes with each result read, so a new wave's output never replaces an earlier one's.
  const mark = digest([left.map(({ key }) => key), tried.map(({ length }) => length)]).slice(0, 8);
  const turn = left.reduce((least, each) => Math.min(least, each.turn), Number.POSITIVE_INFINITY) + 1;
  const { model } = job.model.target;
  const stem = join(folder, `${portableName(model)}-turn${turn}-${mark}`);
  replaceFile(stem + INPUT_ENDING, inputLines(job, left, format));
  const command = ["vllm", "run-batch", "-i", stem + INPUT_ENDING, "-o", stem + OUTPUT_ENDING, "--model", model];
  return {
    reason: "waiting",
    message: `The next wave is written (requests: ${left.length}). Answer it with: ${command.map(shellWord).join(" ")}`,
  };
}
