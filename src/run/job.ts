/** A run that is under way. Each of its models has a job: the calls that are due from it. */

import { isDeepStrictEqual } from "node:util";
import type { Pending, Progress, ReplyFinder } from "../conversation/advance.js";
import { replay } from "../conversation/advance.js";
import type { Judging } from "../conversation/judge.js";
import type { Conversation, Ending, Role } from "../conversation/transcript.js";
import { countOf } from "../core/collections.js";
import type { Billed, WorstCase } from "../core/cost.js";
import type { Adjustment } from "../core/provider.js";
import { answerKeyOf } from "../core/question.js";
import type { Reply } from "../core/reply.js";
import type { KeyOf, Settings } from "../core/request.js";
import { requestKeys } from "../core/request.js";
import type { LogFile, ReplyRecord, ReplySource } from "../store/log.js";
import type { ReplyIndex } from "../store/reply-index.js";
import { findReply, loadReplies, negotiatedSettings, nextAttempt, storeReply } from "../store/reply-index.js";
import type { RunHeader } from "../store/run-file.js";
import { readPlan } from "../store/run-file.js";
import { requiredGrades } from "../store/runs.js";
import type { StoredReplies } from "../store/stored-replies.js";
import type { Allowance } from "./budget.js";
import { UNLIMITED } from "./budget.js";
import type { Experiment } from "./experiment.js";
import type { Participant } from "./roles.js";

/** An experiment joined to its model's log. All roles share the log and the attempt, so --fresh asks them all again. */
export interface OpenRun extends Experiment {
  /** From 0. --fresh begins a new one. */
  attempt: number;
  /** What the same command stored of this attempt. */
  stored?: RunHeader;
  index: ReplyIndex;
  /** All of them, or this shard's. */
  conversations: Conversation[];
  endings: Map<Conversation, Ending>;
  /** Settled when the run is opened, so that it holds while new grades come in. */
  requiredGrades: Judging["required"];
  /** For a stateful subject: the open sessions, by thread. */
  sessions?: Map<string, string>;
  /** The subject's comes first. */
  jobs: Job[];
}

export interface Job extends Participant {
  run: OpenRun;
  settings: Settings;
  /** Whether a reply has shown that the provider accepts `settings`. From then on they never change. */
  negotiated: boolean;
  keyOf: KeyOf;
  /** How the settings differ from those asked for. */
  warnings: string[];
  allowance: Allowance;
  /** The usage of each reply that this process received. */
  received: Billed[];
  /** The calls of this process that gave no reply, and may be billed all the same. */
  lost: WorstCase[];
  /** The requests, by key, whose replies this process has stored. */
  answered: Set<string>;
  /** Those that it has given up on. */
  abandoned: Set<string>;
  /** Something stops all of its calls, such as a bad key or the budget. */
  halted: boolean;
}

/** With no challenger named, the subject's model plays that part too. */
export function jobFor({ jobs }: OpenRun, role: Role): Job {
  return jobs.find((job) => job.role === role) ?? (jobs[0] as Job);
}

export function sourceOf({
  model,
  asked,
  settings,
  run,
}: Pick<Job, "model" | "asked" | "settings" | "run">): ReplySource {
  return { target: model.target, asked, settings, take: run.attempt };
}

function storedSettings({ stored, index, attempt }: OpenRun, { role, model }: Participant): Settings | undefined {
  if (role === "subject") return stored?.settings.sent;
  // run.json is written before a helper's first reply, so its settings hold only if the log has replies under them.
  return index.sources.find(({ target, settings, take }) =>
    isDeepStrictEqual([target, settings, take], [model.target, stored?.[role]?.settings.sent, attempt]),
  )?.settings;
}

const NO_THINKING_KEPT = "--keep-thinking does nothing for a local model or a provider of your own.";

function openJob(run: OpenRun, participant: Participant): Job {
  const { role, model, options, asked, prompt } = participant;
  const proposal = model.propose(asked);
  const known = storedSettings(run, participant) ?? negotiatedSettings(run.index, model.target, asked, run.attempt);
  const settings = known ?? proposal.settings;
  const storedWarnings = role === "subject" ? run.stored?.warnings : undefined;
  return {
    role,
    model,
    options,
    asked,
    prompt,
    run,
    settings,
    // Trying other settings would say a turn twice in one session.
    negotiated: known !== undefined || model.target.stateful === true,
    keyOf: requestKeys(sourceOf({ model, asked, settings, run })),
    warnings: storedWarnings ?? [
      ...proposal.warnings,
      ...describeDeviations(proposal.settings, settings),
      ...(asked.keepThinking && !settings.keepThinking ? [NO_THINKING_KEPT] : []),
    ],
    allowance: UNLIMITED,
    received: [],
    lost: [],
    answered: new Set(),
    abandoned: new Set(),
    halted: false,
  };
}

/** What the stored run decided: where conversations end, and which replies need a grade. An edited key voids its grades. */
function storedDecisions(
  { folder, design: { conversations } }: Experiment,
  stored: RunHeader | undefined,
  index: ReplyIndex,
): Pick<OpenRun, "endings" | "requiredGrades"> {
  const plan = stored && (stored.judge || conversations.some(({ flow }) => flow)) ? readPlan(folder) : undefined;
  // It has the same id, and so the same conversations in the same order.
  const twins = new Map(plan?.conversations.map((twin, at) => [twin, conversations[at] as Conversation]));
  const hasSameKeys = [...twins].every(([twin, now]) => answerKeyOf(twin.question) === answerKeyOf(now.question));
  return {
    endings: new Map(
      [...twins].flatMap(([twin, now]) => {
        const ending = plan?.endings?.get(twin);
        return ending ? [[now, ending] as const] : [];
      }),
    ),
    requiredGrades: hasSameKeys ? requiredGrades(stored, index) : undefined,
  };
}

function openAttempt(experiment: Experiment, index: ReplyIndex, attempt: number): OpenRun {
  const { previous, design, helpers } = experiment;
  const stored = previous?.take === attempt ? previous : undefined;
  const run: OpenRun = {
    ...experiment,
    attempt,
    stored,
    index,
    conversations: design.conversations,
    ...storedDecisions(experiment, stored, index),
    sessions: experiment.model.target.stateful && new Map(),
    jobs: [],
  };
  run.jobs.push(...[experiment, ...helpers].map((participant) => openJob(run, participant)));
  return run;
}

/**
 * Chooses the attempt to work on. A run keeps its own, and a new run joins the attempt that has most of its replies.
 * "fresh" asks for one that has none of them.
 */
export function openRun(experiment: Experiment, log: StoredReplies, wanted?: number | "fresh"): OpenRun {
  const index = loadReplies(experiment.modelFolder, experiment.id, log);
  const chosen = wanted ?? experiment.previous?.take;
  if (typeof chosen === "number") return openAttempt(experiment, index, chosen);

  const unused = nextAttempt(index);
  const attempts = Array.from({ length: unused }, (_, attempt) => {
    const run = openAttempt(experiment, index, attempt);
    return { run, begun: countOf(progressIn(run), ({ transcript }) => transcript.replies.length > 0) };
  });
  const lastBegun = attempts.findLastIndex(({ begun }) => begun > 0);
  if (chosen === "fresh" || lastBegun < 0)
    return attempts[lastBegun + 1]?.run ?? openAttempt(experiment, index, unused);
  return attempts.reduce((best, each) => (each.begun >= best.begun ? each : best)).run;
}

/** Says how settings that an earlier run negotiated differ from those that this one would have tried. */
function describeDeviations(proposed: Settings, negotiated: Settings): string[] {
  const labels = { temperature: "temperature", maxTokens: "output cap", reasoning: "reasoning" } as const;
  const changes = (["temperature", "maxTokens", "reasoning"] as const)
    .filter((name) => proposed[name] !== negotiated[name])
    .map((name) => `${labels[name]} ${negotiated[name] ?? "left to the provider"}`);
  if (proposed.systemRole && !negotiated.systemRole) changes.push("the system prompt in the first user turn");
  if (proposed.logprobs && !negotiated.logprobs) changes.push("no token probabilities");
  return changes.length > 0 ? [`An earlier run settled on these for this model: ${changes.join(", ")}.`] : [];
}

export function adjust(job: Job, { settings, warnings }: Adjustment): void {
  job.settings = settings;
  job.keyOf = requestKeys(sourceOf(job));
  job.warnings = warnings;
}

export function finderOf(run: OpenRun): ReplyFinder {
  const { prompt } = jobFor(run, "judge");
  return {
    keyOf: (role) => jobFor(run, role).keyOf,
    find: (key) => findReply(run.index, key),
    judge: prompt && { prompt, required: run.requiredGrades },
    endings: run.endings,
    sessions: run.sessions,
  };
}

export function* progressIn(run: OpenRun, conversations = run.conversations): Generator<Progress> {
  const finder = finderOf(run);
  for (const conversation of conversations) yield replay(conversation, finder);
}

/** How often one command asks for a grade that keeps coming back unreadable. */
export const TRIES_AT_A_GRADE = 3;

export function isOutOfTries({ keyOf, answered }: Job, { role, messages, sample }: Pending): boolean {
  return role === "judge" && sample >= TRIES_AT_A_GRADE && answered.has(keyOf(messages, sample - TRIES_AT_A_GRADE));
}

/** Whether the job is to make this request now. */
export function isDueFrom(job: Job, pending: Pending | undefined): pending is Pending {
  if (!pending || jobFor(job.run, pending.role) !== job) return false;
  return !job.abandoned.has(pending.key) && !isOutOfTries(job, pending);
}

/** The next request of each conversation that is waiting for this job. */
export function* pendingOf(job: Job): Generator<Pending> {
  for (const { pending } of progressIn(job.run)) if (isDueFrom(job, pending)) yield pending;
}

/** Whether the job can have no more to do in this conversation. */
export function isDoneWith({ role }: Job, { transcript }: Progress): boolean {
  return role === "judge" ? transcript.finished : transcript.ending !== undefined;
}

export function saveReply(
  job: Job,
  log: LogFile,
  pending: Pending,
  reply: Reply,
  discarded?: ReplyRecord["discarded"],
): void {
  // Counted first, since it is paid for even if it cannot be stored.
  job.received.push({ usage: reply.usage, batch: reply.batch, cost: reply.cost });
  storeReply(job.run.index, log, sourceOf(job), pending, reply, discarded);
  if (discarded) return;
  job.negotiated = true;
  job.answered.add(pending.key);
}
