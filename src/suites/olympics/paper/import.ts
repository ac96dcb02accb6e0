/** Turns the authors' released answer files into runs. */

import { join } from "node:path";
import { type ReplyFinder, replay } from "../../../conversation/advance.js";
import type { Conversation, Transcript } from "../../../conversation/transcript.js";
import { groupBy, sortBy, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { requestKeys, STUDY_MAX_TOKENS } from "../../../core/request.js";
import { storedDesign, USUAL_DESIGN } from "../../../design.js";
import { prepareFolder } from "../../../files/write.js";
import { STUDY_PROMPTS } from "../../../prompts/prompt-set.js";
import { modelFolderName, PUBLISHED, savePlan } from "../../../store/folders.js";
import type { ReplySource } from "../../../store/log.js";
import { LogFile } from "../../../store/log.js";
import type { ReplyIndex } from "../../../store/reply-index.js";
import { findReply, loadReplies, nextAttempt, storeReply } from "../../../store/reply-index.js";
import type { Design, Plan } from "../../../store/run-file.js";
import { newPlan, readHeader } from "../../../store/run-file.js";
import type { Run } from "../../../store/runs.js";
import { assembleRun, loadRun, runId } from "../../../store/runs.js";
import { STUDY_TASKS, type TaskName } from "../tasks.js";
import { findPublished, type PublishedFile, readPublished } from "./published.js";

export interface Imported {
  /** `added` counts the replies that were not stored already. */
  runs: { run: Run; added: number }[];
  /** A message for each file that was left out. */
  problems: string[];
}

function finderFor(source: ReplySource, index: ReplyIndex): ReplyFinder {
  const keyOf = requestKeys(source);
  return { keyOf: () => keyOf, find: (key) => findReply(index, key) };
}

/** The log never changes, so a file that was edited since its last import becomes a new attempt. */
function attemptFor(source: ReplySource, index: ReplyIndex, transcripts: Transcript[]): number {
  const finder = finderFor(source, index);
  const wasEdited = ({ conversation, replies }: Transcript): boolean =>
    replay(conversation, finder).transcript.replies.some(({ text }, turn) => text !== (replies[turn]?.text ?? text));
  return index.sources.length > 0 && transcripts.some(wasEdited) ? nextAttempt(index) : source.take;
}

/** Gives the number of replies that were new. */
function store(modelFolder: string, source: ReplySource, index: ReplyIndex, transcripts: Transcript[]): number {
  const finder = finderFor(source, index);
  const log = new LogFile(modelFolder);
  let added = 0;
  try {
    for (const { conversation, replies } of transcripts) {
      for (let progress = replay(conversation, finder); progress.pending; progress = progress.resume()) {
        const reply = replies[progress.pending.turn];
        if (!reply) break;
        storeReply(index, log, source, progress.pending, reply);
        added++;
      }
    }
  } finally {
    log.close();
  }
  return added;
}

function designOf(conversations: Conversation[]): Design {
  const selection: Design["selection"] = {
    tasks: unique(conversations.map(({ question }) => question.task)),
    available: conversations.length,
    limit: null,
    seed: 0,
    scope: [],
    edition: "study",
    ...storedDesign(USUAL_DESIGN),
  };
  return { selection, prompts: STUDY_PROMPTS, conversations, top: null };
}

type ModelFiles = [PublishedFile, ...PublishedFile[]];

function inStudyOrder(transcripts: Transcript[]): Transcript[] {
  return sortBy(transcripts, ({ conversation }) => STUDY_TASKS.indexOf(conversation.question.task as TaskName));
}

function planOf([{ model, temperature, systemRole }]: ModelFiles, transcripts: Transcript[]): Plan {
  const design = designOf(transcripts.map(({ conversation }) => conversation));
  const source: ReplySource = {
    // No live request has this provider, so an imported reply can never stand in for one.
    target: { provider: PUBLISHED, endpoint: null, model },
    asked: { temperature, maxTokens: null, reasoning: null },
    settings: { temperature, maxTokens: STUDY_MAX_TOKENS, reasoning: null, systemRole },
    take: 0,
  };
  const id = runId(source.target, source.asked, design.conversations);
  return newPlan({ id, model, source: "published", warnings: [] }, source, design);
}

/** A model's files as a run that is stored nowhere. */
export function runOf(files: ModelFiles): Run {
  const transcripts = inStudyOrder(files.flatMap((file) => file.transcripts));
  const plan = { ...planOf(files, transcripts), complete: transcripts.every(({ finished }) => finished) };
  return {
    folder: join(modelFolderName(plan.model), PUBLISHED),
    experiment: PUBLISHED,
    plan,
    transcripts,
    contested: 0,
  };
}

function importModel(files: ModelFiles, out: string): Imported["runs"][number] {
  const modelFolder = join(out, modelFolderName(files[0].model));
  const folder = join(modelFolder, PUBLISHED);
  prepareFolder(folder);
  const previous = readHeader(folder);
  // A task that was imported earlier stays in the run.
  const isNew = (task: string): boolean => files.some((file) => file.task === task);
  const earlier = previous?.selection.tasks.every(isNew) === false ? loadRun(folder).transcripts : [];
  const transcripts = inStudyOrder([
    ...earlier.filter(({ conversation }) => !isNew(conversation.question.task)),
    ...files.flatMap((file) => file.transcripts),
  ]);
  const plan = planOf(files, transcripts);
  const index = loadReplies(modelFolder, plan.id);
  const source = {
    target: plan.target,
    asked: plan.settings.asked,
    settings: plan.settings.sent,
    take: previous?.take ?? 0,
  };
  source.take = attemptFor(source, index, transcripts);
  const added = store(modelFolder, source, index, transcripts);
  const run = assembleRun(folder, { ...plan, take: source.take }, index);
  savePlan({ folder, previous }, run.plan);
  return { run, added };
}

/** The answer files by model. A broken one is reported, and the others are still read. */
export function readAnswerFiles(paths: string[]): { models: ModelFiles[]; problems: string[] } {
  const files: PublishedFile[] = [];
  const problems: string[] = [];
  for (const path of unique(paths.flatMap(findPublished))) {
    try {
      const file = readPublished(path);
      const twin = files.find(({ model, task }) => model === file.model && task === file.task);
      if (twin) throw new InputError(`${path} is for the same model and task as ${twin.path}. Import one of them.`);
      const other = files.find(({ model, temperature }) => model === file.model && temperature !== file.temperature);
      if (other)
        throw new InputError(`${path} has another temperature than ${other.path}. Import it to another --out.`);
      files.push(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  return { models: [...groupBy(files, ({ model }) => model).values()], problems };
}

/** `finish` gets each run as soon as it is stored. */
export function importAnswerFiles(paths: string[], out: string, finish: (run: Run) => Run): Imported {
  const { models, problems } = readAnswerFiles(paths);
  const runs = models.map((group) => {
    const { run, added } = importModel(group, out);
    return { run: finish(run), added };
  });
  return { runs, problems };
}
