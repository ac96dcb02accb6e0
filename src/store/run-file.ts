import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { judgePromptSchema } from "../conversation/judge.js";
import type { Conversation, Ending } from "../conversation/transcript.js";
import { BLANK_TURN, endingSchema, flowSchema } from "../conversation/transcript.js";
import { chunksOf, unique } from "../core/collections.js";
import { conditionSchema } from "../core/condition.js";
import { InputError } from "../core/errors.js";
import { usageSchema } from "../core/reply.js";
import { askedSettingsSchema, messageSchema, settingsSchema, targetSchema } from "../core/request.js";
import { designFields } from "../design.js";
import { packageVersion } from "../files/package.js";
import { parseInput } from "../files/parse.js";
import { parseJson, readLines } from "../files/read.js";
import { replaceFile } from "../files/write.js";
import type { SuiteData } from "../kinds.js";
import { questionSchema, suiteFields } from "../kinds.js";
import type { ReplySource } from "./log.js";

export const RUN_FILE = "run.json";
/** Format 2 adds scripts that branch, and sessions. An older olympiq would misread such a run, so only those have it. */
const FORMATS = { plain: 1, branching: 2 };

/** All that it takes to rebuild the requests of a challenger or a judge, and so to find its replies. */
const helperSchema = z.object({
  model: z.string(),
  target: targetSchema,
  settings: z.object({ asked: askedSettingsSchema, sent: settingsSchema }),
  take: z.int(),
  /** How many replies of its own the log held when the run was last saved. Fewer later means that some are lost. */
  logged: z.int().optional(),
});
export type HelperPlan = z.infer<typeof helperSchema>;

const headerSchema = z.object({
  /** A hash of who was asked what, and how. Runs with different ids never share a folder. */
  id: z.string(),
  model: z.string(),
  /** The user's name for the run in reports. */
  label: z.string().optional(),
  source: z.enum(["live", "published"]),
  complete: z.boolean(),
  target: targetSchema,
  settings: z.object({ asked: askedSettingsSchema, sent: settingsSchema }),
  /** A hash of the base URLs' queries, or "none". Release e672ab6 left it out. */
  query: z.string().optional(),
  /** Which attempt this is: --fresh begins a new one. */
  take: z.int(),
  /** Among its model's runs, the one that `eval` wrote last has the highest. It is absent for 0. */
  order: z.int().optional(),
  /** How the questions were chosen; `available` is their number before any sample was drawn. */
  selection: z.object({
    tasks: z.array(z.string()),
    available: z.int(),
    /** How many rows of a user's file --skip-bad-rows left out, if any. */
    skippedRows: z.int().optional(),
    /** --system was given. Its words are in the preambles. */
    ownSystem: z.literal(true).optional(),
    limit: z.int().nullable(),
    seed: z.int(),
    /** Words for how the questions differ from the study's, beyond the tasks and the sample. */
    scope: z.array(z.string()),
    /** Which suite, and which of its answer keys. */
    edition: z.enum(["study", "current", "own", "dataset"]),
    ...designFields,
  }),
  /** The name of the prompt set. */
  prompts: z.string(),
  judge: helperSchema.extend({ prompt: judgePromptSchema }).optional(),
  /** Absent if the model argues with itself. */
  challenger: helperSchema.optional(),
  /** What the model is shown of its own earlier replies. */
  replay: z.object({ text: z.literal("visible"), blank: z.string() }),
  servedModels: z.array(z.string()),
  /** Summed over the replies that the run uses, whoever paid for them. Null if a server gave no count. */
  usage: usageSchema.nullable(),
  versions: z.record(z.string(), z.string()),
  warnings: z.array(z.string()),
});
export type RunHeader = z.infer<typeof headerSchema>;

/** All that a run set out to do. It holds every word sent, so that no later change of code or data can alter it. */
export interface Plan extends RunHeader, SuiteData {
  conversations: Conversation[];
  /** For those with a `flow` that have ended. */
  endings?: Map<Conversation, Ending>;
}

const fileSchema = headerSchema.extend({
  ...suiteFields,
  questions: z.array(questionSchema),
  preambles: z.array(z.array(messageSchema)),
  conversations: z.array(
    z.object({
      question: z.int(),
      condition: conditionSchema,
      preamble: z.int(),
      turns: z.array(z.string()).min(1),
      room: z.int().optional(),
      flow: flowSchema.optional(),
      ending: endingSchema.optional(),
    }),
  ),
});

const ADVICE = "Restore it, or delete it and run its command again, which reuses the stored replies.";

/** A line that holds one whole item of a list, as `planText` writes them. */
const ITEM_LINE = /^ {4}[[{].*[\]}](,?)\r?$/s;

/** The file may be too long for one string, so each item is parsed alone, and its number stands in for it. */
function readRunFile(path: string, parseItem: (text: string) => unknown): unknown {
  const items: unknown[] = [];
  let outline = "";
  for (const { text } of readLines(path)) {
    const comma = ITEM_LINE.exec(text)?.[1];
    if (comma === undefined) outline += `${text}\n`;
    else
      outline += `${items.push(parseItem(text.slice(0, comma ? text.lastIndexOf(comma) : undefined))) - 1}${comma}\n`;
  }
  const file = parseInput(
    z.looseObject({ format: z.int() }),
    parseJson(path, outline.trimStart(), ADVICE),
    path,
    ADVICE,
  );
  if (!Object.values(FORMATS).includes(file.format))
    throw new InputError(`${path} is in format ${file.format}, which needs a newer olympiq. Upgrade.`);
  for (const [name, value] of Object.entries(file)) {
    if (Array.isArray(value)) file[name] = value.map((item) => (typeof item === "number" ? items[item] : item));
  }
  return file;
}

export function readHeader(folder: string): RunHeader | undefined {
  const path = join(folder, RUN_FILE);
  return existsSync(path)
    ? parseInput(
        headerSchema,
        readRunFile(path, () => null),
        path,
        ADVICE,
      )
    : undefined;
}

/** For a run other than the one at hand, whose damage must not cost this one its results. */
export function readHeaderIfWhole(folder: string): RunHeader | undefined {
  try {
    return readHeader(folder);
  } catch {
    return undefined;
  }
}

export function readPlan(folder: string): Plan {
  const path = join(folder, RUN_FILE);
  const file = readRunFile(path, (text) => parseJson(path, text, ADVICE));
  const { questions, preambles, conversations, ...header } = parseInput(fileSchema, file, path, ADVICE);
  const endings = new Map<Conversation, Ending>();
  return {
    ...header,
    endings,
    conversations: conversations.map(({ ending, ...stored }, index) => {
      const question = questions[stored.question];
      const preamble = preambles[stored.preamble];
      if (!question || !preamble) throw new InputError(`${path}: conversation ${index} is damaged. ${ADVICE}`);
      const conversation = { ...stored, question, preamble };
      if (ending) endings.set(conversation, ending);
      return conversation;
    }),
  };
}

/** The parts of a plan that say what is asked. */
export type Design = Pick<Plan, "selection" | "prompts" | "conversations"> & SuiteData;

/** A plan as it stands before any reply is joined to it. */
export function newPlan(
  about: Pick<Plan, "id" | "model" | "label" | "source" | "warnings" | "query">,
  { target, asked, settings, take }: ReplySource,
  { selection, prompts, ...rest }: Design,
): Plan {
  return {
    id: about.id,
    model: about.model,
    ...(about.label !== undefined && { label: about.label }),
    source: about.source,
    selection,
    prompts,
    complete: false,
    target,
    settings: { asked, sent: settings },
    ...(about.query !== undefined && { query: about.query }),
    take,
    replay: { text: "visible", blank: BLANK_TURN },
    servedModels: [],
    usage: null,
    versions: { olympiq: packageVersion(), node: process.versions.node },
    warnings: about.warnings,
    ...rest,
  };
}

function positions<Item>(items: Item[]): Map<Item, number> {
  return new Map(unique(items).map((item, index) => [item, index]));
}

export function writePlan(folder: string, { conversations, endings, tables, ...header }: Plan): void {
  const questions = positions(conversations.map(({ question }) => question));
  const preambles = positions(conversations.map(({ preamble }) => preamble));
  const lists = {
    ...(tables && { tables }),
    preambles: [...preambles.keys()],
    questions: [...questions.keys()],
    conversations: conversations.map((conversation) => {
      const { question, preamble, condition, turns, room, flow } = conversation;
      const places = { question: questions.get(question), preamble: preambles.get(preamble) };
      return { ...places, condition, turns, room, flow, ending: endings?.get(conversation) };
    }),
  };
  const format = header.target.stateful || conversations.some(({ flow }) => flow) ? FORMATS.branching : FORMATS.plain;
  replaceFile(join(folder, RUN_FILE), planText({ format, ...header }, lists));
}

/** A line per item lets a plan of any size be read back. */
function* planText(header: RunHeader & { format: number }, lists: Record<string, unknown[]>): Generator<string> {
  yield JSON.stringify(header, null, 2).replace(/\n\}$/, "");
  for (const [name, items] of Object.entries(lists)) {
    let separator = "";
    yield `,\n  "${name}": [`;
    for (const chunk of chunksOf(items)) {
      yield separator + chunk.map((item) => `\n    ${JSON.stringify(item)}`).join();
      separator = ",";
    }
    yield "\n  ]";
  }
  yield "\n}\n";
}
