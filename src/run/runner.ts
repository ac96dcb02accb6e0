/** From experiments to a full log: locks, attempts, the budget and the results. */

import { join } from "node:path";
import type { Conversation } from "../conversation/transcript.js";
import { groupBy, unique } from "../core/collections.js";
import { InputError, StopError } from "../core/errors.js";
import { removeIfEmpty } from "../files/write.js";
import type { Env } from "../providers/names.js";
import { priceOf } from "../providers/prices.js";
import { savePlan } from "../store/folders.js";
import { closeFreshNote, freshNotePath, readFreshNote, writeFreshNote } from "../store/fresh.js";
import { lockRun } from "../store/lock.js";
import { REPLIES_FOLDER } from "../store/log.js";
import { sharedLogs } from "../store/stored-replies.js";
import { createBudget } from "./budget.js";
import type { Execution } from "./execute.js";
import { checkReady, execute } from "./execute.js";
import type { Emit, Experiment, RunEvent } from "./experiment.js";
import type { Job, OpenRun } from "./job.js";
import { isDoneWith, jobFor, openRun, progressIn } from "./job.js";
import { checkLostReplies } from "./lost-replies.js";
import type { RunSettings } from "./options.js";
import { planOf, questionsIn, type RunResult, resultOf, scored } from "./result.js";
import { inRole, priceFlag } from "./roles.js";
import type { ScoredRun } from "./score.js";
import { wavesOf } from "./waves.js";

export type EvaluateEvent = RunEvent & { model: string };

export interface EvaluateHooks {
  /** Once it fires no call starts; those in flight are stored, and the result comes back incomplete. */
  signal?: AbortSignal;
  onEvent?: (event: EvaluateEvent) => void;
  /** Where keys and endpoints are looked up. The default is the process's environment. */
  env?: Env;
}

/** What the caller does with the results. All of it happens while the runs' folders are locked. */
export interface Reporter<Result extends RunResult> {
  /** Everything has been checked, and nothing is paid for yet. `due` are the runs that have calls to make. */
  onReady(due: Experiment[]): void;
  /** For a run that may stop early: takes its next questions, and says whether that is enough. */
  watcherOf(experiment: Experiment): ((run: ScoredRun, questions: string[]) => boolean) | undefined;
  analyse(result: RunResult, experiment: Experiment, emit: Emit): Result;
  /** Called as each model ends, once its run.json is written. */
  writeRun(result: Result): void;
  writeAll(results: Result[]): void;
}

/** Splits by question, so that conversations which share a first turn stay together. */
function shardOf(conversations: Conversation[], shard: RunSettings["shard"]): Conversation[] {
  if (!shard) return conversations;
  const [index, count] = shard;
  const questions = [...groupBy(conversations, ({ question }) => question.id).values()];
  return questions.filter((_, place) => place % count === index - 1).flat();
}

/** `resumed` is whether an unfinished --fresh command had noted its attempts in `freshNote`. */
export function openRuns(
  experiments: Experiment[],
  { out, fresh, shard }: RunSettings,
): { runs: OpenRun[]; freshNote: string; resumed: boolean } {
  const freshNote = freshNotePath(
    out,
    experiments.map(({ id }) => id),
  );
  const noted = fresh ? readFreshNote(freshNote) : undefined;
  const logOf = sharedLogs(experiments.map(({ id }) => id));
  const runs = experiments.map((experiment) => {
    // The attempt is chosen on the whole run, so that all shards agree on it.
    const run = openRun(
      experiment,
      logOf(experiment.modelFolder),
      fresh ? (noted?.[experiment.id] ?? "fresh") : undefined,
    );
    return Object.assign(run, { conversations: shardOf(run.conversations, shard) });
  });
  return { runs, freshNote, resumed: noted !== undefined };
}

/** The jobs that may have calls to make. */
function jobsDue(run: OpenRun): Job[] {
  return run.jobs.filter((job) => {
    for (const progress of progressIn(run)) if (!isDoneWith(job, progress)) return true;
    return false;
  });
}

/** Throws an InputError for anything that would stop a job, so that no model is paid for before another is refused. */
function prepare(jobs: Job[], { maxCost }: RunSettings): void {
  for (const job of jobs) inRole(job.role, () => checkReady(job));
  if (maxCost === undefined) return;
  const allowanceFor = createBudget(maxCost);
  for (const job of jobs) {
    const price = priceOf(job.model.target, job.options.price);
    if (!price) {
      throw new InputError(
        `--max-cost needs the price of ${job.model.name}, which is unknown. Give it with ${priceFlag(job.role)} IN,OUT.`,
      );
    }
    job.allowance = allowanceFor(price);
  }
}

async function finishRun<Result extends RunResult>(
  run: OpenRun,
  due: Job[],
  shared: Pick<Execution, "signal" | "pacers" | "mayThrow">,
  { onEvent }: EvaluateHooks,
  reporter: Reporter<Result>,
): Promise<Result> {
  const { name } = run.model;
  const emitterFor =
    ({ role }: Job): Emit =>
    (event) =>
      onEvent?.({ ...event, model: role === "subject" ? name : `${role} of ${name}` });
  const subject = jobFor(run, "subject");
  const emit = emitterFor(subject);

  if (!due.includes(subject)) for (const message of subject.warnings) emit({ type: "warning", message });
  const watcher = reporter.watcherOf(run);
  const isEnough = (wave: Conversation[]): boolean => watcher?.(scored(run, wave), questionsIn(wave)) ?? false;
  // Sessions stay open while a helper has its turn, and a stop loses them, so only a few are opened at a time.
  const isStaged = watcher !== undefined || (run.sessions !== undefined && run.jobs.length > 1);
  const waves = isStaged ? wavesOf(run.conversations, run.design.selection.seed, isEnough) : undefined;
  const execution = { ...shared, waves, emitterFor, savePlan: () => savePlan(run, planOf(run)) };
  const stop = due.length > 0 ? await execute(run, execution) : undefined;

  const result = reporter.analyse(resultOf(run, stop, watcher !== undefined), run, emit);
  // A run that never got a reply leaves no files, and leaves those of an earlier attempt alone.
  if (result.run.transcripts.every(({ replies }) => replies.length === 0)) return result;
  try {
    savePlan(run, result.run.plan);
    reporter.writeRun(result);
    return result;
  } catch (error) {
    if (!(error instanceof StopError)) throw error;
    if (result.stop?.reason !== "failed") emit({ type: "failed", message: error.message });
    return { ...result, stop: result.stop ?? { reason: "failed", message: error.message } };
  }
}

/** Remote models run side by side. Local ones run one after another, as each needs the whole processor. */
async function sideBySide<Result>(runs: OpenRun[], finish: (run: OpenRun) => Promise<Result>): Promise<Result[]> {
  let lastLocal: Promise<unknown> = Promise.resolve();
  const results = runs.map((run) => {
    if (!run.jobs.some(({ model }) => model.inProcess)) return finish(run);
    const queued = lastLocal.then(() => finish(run));
    lastLocal = queued;
    return queued;
  });
  // If one throws, the others' calls must still be stored before the locks are released.
  await Promise.allSettled(results);
  return Promise.all(results);
}

function removeEmptyFolders({ folder, modelFolder }: Experiment): void {
  for (const path of [folder, join(modelFolder, REPLIES_FOLDER), modelFolder]) removeIfEmpty(path);
}

export async function runExperiments<Result extends RunResult>(
  experiments: Experiment[],
  settings: RunSettings,
  hooks: EvaluateHooks,
  reporter: Reporter<Result>,
): Promise<Result[]> {
  const unlocks: (() => void)[] = [];
  try {
    // Before the log is read, or replies that another process is just storing would be paid for again.
    for (const { id, folder } of experiments) unlocks.push(await lockRun(folder, id, settings.shard));
    const { runs, freshNote, resumed } = openRuns(experiments, settings);
    const due = runs.map(jobsDue);
    const losses = runs.flatMap((run, at) =>
      due[at]?.length ? checkLostReplies(run).map((message) => ({ message, model: run.model.name })) : [],
    );
    prepare(due.flat(), settings);
    reporter.onReady(runs.filter((_, at) => due[at]?.length));
    for (const loss of losses) hooks.onEvent?.({ type: "warning", ...loss });
    for (const { index } of runs) index.stored.saveIndexes();

    const attempts = Object.fromEntries(runs.map(({ id, attempt }) => [id, attempt]));
    if (resumed) {
      const message = `Carrying on with the unfinished --fresh run. To start it again, delete ${freshNote}.`;
      hooks.onEvent?.({ type: "notice", message, model: modelNames(experiments) });
    } else if (settings.fresh) {
      writeFreshNote(freshNote, attempts);
    }

    const signal = hooks.signal ?? new AbortController().signal;
    const shared = { signal, pacers: new Map(), mayThrow: runs.length === 1 };
    const results = await sideBySide(runs, (run) =>
      finishRun(run, due[runs.indexOf(run)] ?? [], shared, hooks, reporter),
    );
    reporter.writeAll(results);
    if (results.every(({ stop, stoppedEarly, run }) => !stop && (run.plan.complete || stoppedEarly)))
      closeFreshNote(settings.out, attempts);
    return results;
  } finally {
    for (const unlock of unlocks) unlock();
    experiments.forEach(removeEmptyFolders);
  }
}

/** For an event that concerns them all. */
export function modelNames(experiments: Experiment[]): string {
  return unique(experiments.map(({ model }) => model.name)).join(", ");
}
