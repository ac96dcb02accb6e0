import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { ReplyFinder } from "../conversation/advance.js";
import { replay } from "../conversation/advance.js";
import type { JudgePrompt, Judging } from "../conversation/judge.js";
import { alwaysGraded } from "../conversation/judge.js";
import type { Conversation, Role, Transcript } from "../conversation/transcript.js";
import { fingerprint, repliesOf } from "../conversation/transcript.js";
import { countOf, unique } from "../core/collections.js";
import { ENGLISH_CODE } from "../core/condition.js";
import { InputError } from "../core/errors.js";
import type { Reply } from "../core/reply.js";
import { totalUsage } from "../core/reply.js";
import type { KeyOf } from "../core/request.js";
import { type AskedSettings, digest, requestKeys, type Target } from "../core/request.js";
import { findRuns } from "./folders.js";
import type { RunSheets } from "./labels.js";
import { readSheets } from "./labels.js";
import { REPLIES_FOLDER } from "./log.js";
import { countLogged, findReply, loadReplies, type ReplyIndex } from "./reply-index.js";
import type { HelperPlan } from "./run-file.js";
import { type Plan, type RunHeader, readPlan } from "./run-file.js";
import type { StoredReplies } from "./stored-replies.js";
import { sharedLogs } from "./stored-replies.js";

/** A plan with the replies that it has so far. */
export interface Run {
  folder: string;
  /** The name of that folder. */
  experiment: string;
  plan: Plan;
  /** One for each conversation, finished or not. */
  transcripts: Transcript[];
  /** How many of its requests it paid for twice, with different replies. The earlier ones are used. */
  contested: number;
  /** Names the damaged lines in its model's log, if there are any. */
  damage?: string;
  /** The user's labels. */
  sheets?: RunSheets;
  /** When its first reply came, in milliseconds since 1970. */
  oldestReply?: number;
}

/** The same for judges that are the same model, asked in the same words. */
export function judgeId({ target, prompt }: { target: Target; prompt: JudgePrompt }): string {
  const { reason, ...rules } = prompt;
  return digest([target, rules]);
}

/** `helpers` stand for its judge and its challenger, if it has them. */
export function runId(
  target: Target,
  asked: AskedSettings,
  conversations: Conversation[],
  helpers: string[] = [],
): string {
  return digest([target, asked, fingerprint(conversations), ...helpers]).slice(0, 16);
}

/** Whether a conversation puts the run's own question in its own words, in any repeat. Any script may follow. */
export function isUnvaried({ selection }: RunHeader, { condition }: Conversation): boolean {
  const { variant, probe, language = ENGLISH_CODE } = condition;
  return !variant && !probe && language === selection.languages[0];
}

/** The same, for the first repeat alone. */
export function isPlain(header: RunHeader, conversation: Conversation): boolean {
  return conversation.condition.sample === 0 && isUnvaried(header, conversation);
}

/** Whether a conversation counts towards the run's main figures. */
export function isPrimary(header: RunHeader, conversation: Conversation): boolean {
  return conversation.condition.doubt === header.selection.doubts[0] && isPlain(header, conversation);
}

/** Which grades a finished run needs to stay finished. Undefined if it is unfinished or has lost some: today's rules then decide. */
export function requiredGrades(stored: RunHeader | undefined, index: ReplyIndex): Judging["required"] {
  if (!stored?.complete || !stored.judge) return undefined;
  const [{ prompt, logged }, found] = [stored.judge, countLogged(index, stored.judge)];
  // Release e672ab6, which stored no query, graded text alone.
  if (logged === undefined) return alwaysGraded(prompt, found === 0 && stored.query !== undefined);
  return found < logged ? undefined : () => false;
}

/** The helpers of which most replies have gone from the log. */
export function lostHelpers(stored: RunHeader, index: ReplyIndex): Role[] {
  return (["challenger", "judge"] as const).filter((role) => {
    const helper = stored[role];
    return helper && 2 * countLogged(index, helper) < (helper.logged ?? Number(stored.complete));
  });
}

function transcriptsOf(plan: Plan, index: ReplyIndex): Transcript[] {
  const keysFor = ({ target, settings, take }: HelperPlan): KeyOf =>
    requestKeys({ target, settings: settings.sent, take });
  const keys: Record<Role, KeyOf> = {
    subject: keysFor(plan),
    challenger: keysFor(plan.challenger ?? plan),
    judge: keysFor(plan.judge ?? plan),
  };
  const finder: ReplyFinder = {
    keyOf: (role) => keys[role],
    find: (key) => findReply(index, key),
    judge: plan.judge && { prompt: plan.judge.prompt, required: requiredGrades(plan, index) },
    endings: plan.endings,
    sessions: plan.target.stateful && new Map(),
  };
  return plan.conversations.map((conversation) => replay(conversation, finder).transcript);
}

/** Joins a plan to its replies, and brings the plan's own account of them up to date. */
export function assembleRun(
  folder: string,
  plan: Plan,
  index: ReplyIndex,
  transcripts = transcriptsOf(plan, index),
): Run {
  const replies = new Set<Reply>();
  for (const transcript of transcripts) for (const reply of repliesOf(transcript, "subject")) replies.add(reply);
  let oldestReply: number | undefined;
  for (const { reply, time } of index.chosen.values())
    if (replies.has(reply)) oldestReply = Math.min(oldestReply ?? time, time);
  const servedModels = unique(Array.from(replies, ({ servedModel }) => servedModel))
    .filter((name) => name !== null)
    .sort();
  const complete = transcripts.every(({ finished }) => finished);
  const endings = new Map(
    transcripts.flatMap(({ conversation, ending }) =>
      conversation.flow && ending ? [[conversation, ending] as const] : [],
    ),
  );
  const facts = { complete, endings, servedModels, usage: totalUsage(replies) };
  const contested = countOf(replies, (reply) => index.contested.has(reply));
  return {
    folder,
    experiment: basename(resolve(folder)),
    plan: { ...plan, ...facts },
    transcripts,
    contested,
    damage: index.stored.damage,
    oldestReply,
    sheets: readSheets(folder, plan.id),
  };
}

function joinReplies(folder: string, plan: Plan, modelFolder: string, stored: StoredReplies): Run {
  const index = loadReplies(modelFolder, plan.id, stored);
  const run = assembleRun(folder, plan, index);
  if (stored.damage && !run.plan.complete) {
    throw new InputError(
      `${stored.damage} ${folder} lacks replies, which may have been there. Restore the log, or delete those lines to go on with the rest.`,
    );
  }
  // Calling such a run incomplete would have the user pay for it again.
  if ((plan.complete || stored.sources.length === 0) && run.transcripts.every(({ replies }) => replies.length === 0)) {
    throw new InputError(
      `The replies of ${folder} are not in ${join(modelFolder, REPLIES_FOLDER)}. Move or copy a run with its model's whole folder.`,
    );
  }
  const [lost] = plan.complete && !run.plan.complete ? lostHelpers(plan, index) : [];
  if (lost) {
    throw new InputError(
      `${folder} had finished, but its ${lost}'s replies are not in ${join(modelFolder, REPLIES_FOLDER)}. Restore that folder, or repeat its eval command with --replace-lost.`,
    );
  }
  return run;
}

/** Opens runs in the order given, and reads each model's log once. */
export function loadRuns(folders: string[]): Run[] {
  const planned = folders.map((folder) => ({
    folder,
    plan: readPlan(folder),
    modelFolder: dirname(realpathSync(folder)),
  }));
  const logOf = sharedLogs(planned.map(({ plan }) => plan.id));
  return planned.map(({ folder, plan, modelFolder }) => joinReplies(folder, plan, modelFolder, logOf(modelFolder)));
}

/** Opens the run in `results/<model>/<experiment>`. */
export function loadRun(folder: string): Run {
  return loadRuns([folder])[0] as Run;
}

/** The folder of the one run at or under a path. */
export function onlyRunIn(path: string): string {
  const [folder = path, ...others] = findRuns([path]);
  if (others.length === 0) return folder;
  throw new InputError(`${path} holds ${others.length + 1} runs. Name one, such as ${folder} or ${others[0]}.`);
}
