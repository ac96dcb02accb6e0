import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import type { Model, SetupEvent } from "../core/provider.js";
import type { AskedSettings } from "../core/request.js";
import { digest } from "../core/request.js";
import { slug } from "../core/template.js";
import { NO_QUERY, queryTagOf, withQueryTag } from "../providers/query.js";
import type { RunFolder } from "../store/folders.js";
import { chooseFolder, modelFolderName } from "../store/folders.js";
import type { Design } from "../store/run-file.js";
import { judgeId, runId } from "../store/runs.js";
import type { Participant } from "./roles.js";

/** One model's run, worked out from the options. Making it writes nothing, and does not read the log. */
export interface Experiment extends Participant, RunFolder {
  id: string;
  design: Design;
  /** Its challenger and its judge, where they are named. */
  helpers: Participant[];
  /** Stands for the queries of its models' base URLs. */
  query: string;
  /** It takes over a stored run that does not say which query it was made with. */
  assumesQuery?: boolean;
  /** Words for what differs from the study, to name its folder. */
  nameWords: string[];
  modelFolder: string;
  /** The same command as an earlier release made it. */
  former?(): Unplaced;
  /** It carries on such a run. */
  isFormer?: boolean;
}

export type RunEvent =
  | SetupEvent
  | { type: "warning"; message: string }
  /** Counts conversations, stored ones included. */
  | { type: "progress"; finished: number; total: number }
  | { type: "retry"; message: string; waitMs: number }
  /** The model was given up, or its batch files are out to be run. Others go on. */
  | { type: "failed"; message: string }
  | { type: "waiting"; message: string };

export type Emit = (event: RunEvent) => void;

function defaultName({ nameWords, asked, options, helpers }: Unplaced): string {
  const { temperature, maxTokens, reasoning } = asked;
  // A label says what a hash of the system prompt cannot.
  const words =
    options.label === undefined
      ? nameWords
      : [...nameWords.filter((word) => !word.startsWith("system-")), slug(options.label)];
  const settings = [
    options.revision !== undefined && `revision-${slug(options.revision)}`,
    temperature !== 0 && `temperature-${temperature}`,
    maxTokens !== null && `max-tokens-${maxTokens}`,
    reasoning !== null && `reasoning-${reasoning}`,
    asked.keepThinking && "keep-thinking",
    ...helpers.map(({ role, model }) => `${role}-${modelFolderName(model.canonicalName)}`),
    options.judgePrompt && `rubric-${parse(options.judgePrompt).name}`,
  ];
  return [...words, ...settings].filter(Boolean).join("_") || "study";
}

export type Unplaced = Omit<Experiment, keyof RunFolder | "modelFolder">;

export function defineExperiment(
  { model, options }: Pick<Participant, "model" | "options">,
  { design, nameWords, formerDesign }: { design: Design; nameWords: string[]; formerDesign?(): Design },
  helpers: Participant[],
  logprobs: boolean,
): Unplaced {
  const { temperature, maxTokens = null, reasoning = null } = options;
  const asked: AskedSettings = {
    temperature,
    maxTokens,
    reasoning,
    ...(logprobs && { logprobs }),
    ...(options.keepThinking && { keepThinking: true }),
  };
  // A cap that the user sets holds for every question.
  const conversations =
    maxTokens === null ? design.conversations : design.conversations.map(({ room, ...rest }) => rest);
  const tags = [model, ...helpers.map((each) => each.model)].map(({ target }) => queryTagOf(target));
  const query = tags.every((tag) => tag === NO_QUERY) ? NO_QUERY : tags.join();

  const former =
    formerDesign &&
    ((): Unplaced => defineExperiment({ model, options }, { design: formerDesign(), nameWords }, helpers, logprobs));
  return withId({
    former,
    role: "subject",
    model,
    options,
    asked,
    design: { ...design, conversations },
    query,
    nameWords,
    helpers,
  });
}

function withId(experiment: Omit<Unplaced, "id">): Unplaced {
  const { model, asked, design, helpers } = experiment;
  const ids = helpers.map(({ model: { target }, prompt }) => (prompt ? judgeId({ target, prompt }) : digest(target)));
  return { ...experiment, id: runId(model.target, asked, design.conversations, ids) };
}

function retagged(experiment: Unplaced, tag: string | undefined): Unplaced {
  const retag = (model: Model): Model => ({ ...model, target: withQueryTag(model.target, tag) });
  const { model, helpers } = experiment;
  return withId({
    ...experiment,
    model: retag(model),
    helpers: helpers.map((each) => ({ ...each, model: retag(each.model) })),
  });
}

/** With `strict`, a folder that --name gives and another run holds is an error. */
function place(experiment: Unplaced, taken: Set<string>, strict: boolean): Experiment {
  const { id, model, options } = experiment;
  const modelFolder = join(options.out, modelFolderName(model.canonicalName));
  const name = options.name ?? defaultName(experiment);
  return { ...experiment, ...chooseFolder(modelFolder, id, name, strict, taken), modelFolder };
}

/**
 * Release e672ab6 stored runs without regard to their base URL's query. Such a run keeps its keys, and belongs to the
 * first query that its command is repeated with. Every other query, an empty one included, gets keys of its own.
 */
function placeByQuery(experiment: Unplaced, taken: Set<string>, isNamed: boolean): Experiment {
  const { query } = experiment;
  const own = place(experiment, taken, false);
  if (query === NO_QUERY && own.previous) {
    const isFree = !taken.has(own.folder) && (own.previous.query ?? query) === query;
    return isFree ? own : place(retagged(experiment, NO_QUERY), taken, isNamed);
  }
  if (own.previous) return own;
  if (query !== NO_QUERY) {
    const untagged = place(retagged(experiment, undefined), taken, false);
    const owner = untagged.previous?.query;
    if (untagged.previous && !taken.has(untagged.folder) && (owner ?? query) === query)
      return { ...untagged, assumesQuery: owner === undefined };
  }
  return isNamed ? place(experiment, taken, true) : own;
}

/** Gives each experiment a folder of its own. Its id may change, to that of the stored run that it carries on. */
export function placeExperiments(experiments: Unplaced[]): Experiment[] {
  const taken = new Set<string>();
  return experiments.map((experiment) => {
    const isNew = experiment.former && !placeByQuery(experiment, taken, false).previous;
    const former = isNew && existsSync(experiment.options.out) ? experiment.former?.() : undefined;
    const stored = former && placeByQuery(former, taken, false);
    const placed = stored?.previous
      ? { ...stored, isFormer: true }
      : placeByQuery(experiment, taken, experiment.options.name !== undefined);
    taken.add(placed.folder);
    return placed;
  });
}
