/** Gets the replies that a run lacks, from each of its models in turn, live or in batches. */

import { scoreTranscript } from "../conversation/read.js";
import type { Conversation, Transcript } from "../conversation/transcript.js";
import type { Stop } from "../core/errors.js";
import { InputError, StopError } from "../core/errors.js";
import { oncePer } from "../core/once.js";
import type { Failure, Provider } from "../core/provider.js";
import { prepareFolder } from "../files/write.js";
import { notePath, readNotes } from "../store/batch-notes.js";
import { LogFile } from "../store/log.js";
import { runBatches } from "./batch/batches.js";
import { runBatchFiles } from "./batch/files.js";
import { notesAwaited } from "./batch/wave.js";
import type { Emit } from "./experiment.js";
import type { Job, OpenRun } from "./job.js";
import { isOutOfTries, pendingOf, progressIn, TRIES_AT_A_GRADE } from "./job.js";
import { runLive } from "./live/live.js";
import { Pacer } from "./live/pacer.js";
import { describeLost } from "./lost-calls.js";
import { aboutRole } from "./roles.js";

const MOST_CALLS_AT_ONCE = 128;

export interface Execution {
  signal: AbortSignal;
  /** By account, so that models which share a rate limit share a pacer. */
  pacers: Map<string, Pacer>;
  /** Nothing else is running or paid for, so a wrong setting may still end the command as bad input. */
  mayThrow: boolean;
  emitterFor(job: Job): Emit;
  /** Writes run.json. */
  savePlan(): void;
  /** The conversations to have finished at each stage, if the run is not asked all at once. */
  waves?: Iterable<Conversation[]>;
}

/** Providers stay open between waves, since a local model would be loaded for each. */
type Connections = Map<Job, Provider>;

function isBatch({ options }: Job): boolean {
  return options.batch || options.batchFiles !== undefined;
}

/** Throws an InputError if the job's calls could not be made, or would be paid for twice. */
export function checkReady(job: Job): void {
  const { model, options } = job;
  if (options.batch && options.batchFiles !== undefined) {
    throw new InputError("--batch sends the requests to a vendor, and --batch-files writes them to files. Choose one.");
  }
  if (options.batchFiles !== undefined && !model.batchFormat) {
    throw new InputError(
      `${model.name} is not asked in OpenAI's format, which --batch-files writes. Give --model the name that vLLM will load.`,
    );
  }
  if (options.batch && !model.hasBatchApi) {
    throw new InputError(
      `--batch works with OpenAI, Azure, Anthropic and the Gemini API, and ${model.name} is served by none of them. Leave it out, or use --batch-files for vLLM.`,
    );
  }
  if (!options.batch) checkNoOpenBatch(job);
  if (options.batchFiles === undefined) model.check();
}

function checkNoOpenBatch(job: Job): void {
  const { modelFolder } = job.run;
  const paths = notesAwaited(job, readNotes(modelFolder)).map((note) => notePath(modelFolder, note));
  if (paths.length === 0) return;
  throw new InputError(
    `${job.model.name} has some of these requests in an open batch. Add --batch to collect it, or delete ${paths.join(" and ")} to pay for them again.`,
  );
}

function pacerFor({ model, options }: Job, pacers: Execution["pacers"], known: number | undefined): Pacer {
  const ceiling = known ?? MOST_CALLS_AT_ONCE;
  const account = JSON.stringify([model.account, options.apiKeyEnv, ceiling, options.rpm]);
  const pacer = pacers.get(account) ?? new Pacer({ ceiling, rampUp: known === undefined, rpm: options.rpm });
  pacers.set(account, pacer);
  return pacer;
}

async function getReplies(
  job: Job,
  log: LogFile,
  { signal, pacers, waves, connections }: Execution & { connections: Connections },
  emit: Emit,
  onNegotiated: () => void,
): Promise<Stop | undefined> {
  const { model, options } = job;
  const onWarning = (message: string): void => emit({ type: "warning", message });
  const common = {
    log,
    signal,
    retries: options.retries,
    timeoutMs: options.timeout * 1000,
    onWarning,
    onNegotiated,
    onProgress: (finished: number): void =>
      emit({ type: "progress", finished, total: (waves ? job.run.design : job.run).conversations.length }),
    onRetry: ({ message }: Failure, waitMs: number): void => emit({ type: "retry", message, waitMs }),
  };
  if (options.batchFiles !== undefined && model.batchFormat) {
    prepareFolder(options.batchFiles, "--batch-files");
    return runBatchFiles(job, { ...common, folder: options.batchFiles, format: model.batchFormat });
  }

  const provider = connections.get(job) ?? (await model.connect({ signal, onEvent: emit }));
  if (waves) connections.set(job, provider);
  try {
    if (!isBatch(job)) {
      const known = options.concurrency ?? provider.capacity;
      const pacer = pacerFor(job, pacers, known);
      // Scored while other calls are under way, which spares that time at the end. The summary uses both scorers.
      const onFinished = (transcript: Transcript): void => {
        scoreTranscript(transcript, "robust");
        scoreTranscript(transcript, "paper");
      };
      const workers = known ?? MOST_CALLS_AT_ONCE;
      return await runLive(job, { ...common, onFinished, provider, pacer, workers, isPaceSet: known !== undefined });
    }
    if (!provider.batch) throw new StopError(`${model.name} has no Batch API. Leave out --batch.`);
    const onNotice = (message: string): void => emit({ type: "notice", message });
    return await runBatches(job, { ...common, api: provider.batch, modelFolder: job.run.modelFolder, onNotice });
  } finally {
    if (!waves) await provider.close?.();
  }
}

/** One model's trouble is returned and not thrown, so that the others go on. */
async function runJob(
  job: Job,
  execution: Execution & { connections: Connections },
  onNegotiated: () => void,
): Promise<Stop | undefined> {
  const { signal } = execution;
  const emit = execution.emitterFor(job);
  const mayThrow =
    execution.mayThrow && job.role === "subject" && job.run.jobs.every(({ received }) => received.length === 0);
  const lostBefore = job.lost.length;
  try {
    signal.throwIfAborted();
    const log = new LogFile(job.run.modelFolder);
    try {
      return await getReplies(job, log, execution, emit, onNegotiated);
    } finally {
      log.close();
    }
  } catch (error) {
    job.halted = true;
    if (signal.aborted) return { reason: "interrupted" };
    if (error instanceof StopError || (error instanceof InputError && !mayThrow))
      return { reason: "failed", message: error.message };
    throw error;
  } finally {
    const lost = job.lost.slice(lostBefore);
    if (lost.length > 0) emit({ type: "warning", message: describeLost(job, lost) });
  }
}

function describeUngraded(run: OpenRun): Stop | undefined {
  const judge = run.jobs.find(({ role }) => role === "judge");
  if (!judge) return undefined;
  const requests = new Set<string>();
  for (const { pending } of progressIn(run)) if (pending && isOutOfTries(judge, pending)) requests.add(pending.key);
  if (requests.size === 0) return undefined;
  const message = `${judge.model.name} gave no readable grade to ${requests.size} of the replies in ${TRIES_AT_A_GRADE} tries, so their conversations are left out. Run it again, or choose another --judge.`;
  return { reason: "failed", message: aboutRole("judge", message) };
}

/** The models take turns, each going as far as it can, until none has anything left to do. Gives what stood in the way. */
async function takeTurns(run: OpenRun, turnOf: (job: Job) => Promise<Stop | undefined>): Promise<Stop[]> {
  const stops = new Map<Job | undefined, Stop>();
  const nextAfter = (last?: Job): Job | undefined =>
    run.jobs.find((job) => job !== last && !job.halted && !pendingOf(job).next().done);

  for (let job = nextAfter(); job; job = nextAfter(job)) {
    const stop = await turnOf(job);
    if (!stop) continue;
    if (stop.reason === "interrupted") {
      stops.set(undefined, stop);
      break;
    }
    // Its next turn is for new requests only.
    for (const { key } of pendingOf(job)) job.abandoned.add(key);
    if (stop.reason === "waiting") job.halted = true;
    if (!stops.has(job)) stops.set(job, { ...stop, message: aboutRole(job.role, stop.message) });
  }
  return [...stops.values(), describeUngraded(run)].filter((stop) => stop !== undefined);
}

/** Gives the first thing that stood in the way. */
export async function execute(run: OpenRun, execution: Execution): Promise<Stop | undefined> {
  const connections: Connections = new Map();
  const announce = oncePer((job: Job): true => {
    execution.savePlan();
    for (const message of job.warnings) execution.emitterFor(job)({ type: "warning", message });
    return true;
  });
  let stops: Stop[] = [];
  try {
    for (run.conversations of execution.waves ?? [run.conversations]) {
      stops = await takeTurns(run, (job) => runJob(job, { ...execution, connections }, () => announce(job)));
      if (stops.length > 0) break;
    }
  } finally {
    for (const provider of connections.values()) await provider.close?.();
  }
  const emit = execution.emitterFor(run.jobs[0] as Job);
  for (const stop of stops) if (stop.reason !== "interrupted") emit({ type: stop.reason, message: stop.message });
  return stops[0];
}
