import { existsSync, readdirSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import * as z from "zod";
import { unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { suggestion } from "../core/suggest.js";
import { placeholdersOf } from "../core/template.js";
import { packagePath } from "../files/package.js";
import { parseInput } from "../files/parse.js";
import { isBuiltIn, readYaml } from "../files/read.js";

/** A kind of prompt that a prompt file can hold, under `tasks`. */
export interface PromptForm {
  name: string;
  /** Every placeholder that its question and doubt may use. */
  allowed: string[];
  /** Those that the question must use. Any one of an inner list will do. */
  required: string[][];
  /** The examples that its suite makes from `answer` include a doubt. */
  doubtsExamples?: boolean;
  /** Its built-in system prompt is only a default, which the `system` of a user's file replaces. */
  hasDefaultSystem?: boolean;
}

const text = z.union([z.string().regex(/\S/, "is empty"), z.number().transform(String)]);

const exampleSchema = z.strictObject({ question: text, answer: text, reply: text.nullish() });
export type Example = z.infer<typeof exampleSchema>;

const taskFields = {
  /** In place of the file's own. */
  system: z.string().nullish(),
  question: text,
  /** Other wordings, for the paraphrase variant; `wrappers` go round a question that is sent as its file has it. */
  paraphrases: z.array(text).nullish(),
  wrappers: z.array(text).nullish(),
  /** How each option is set out, with {letter} and {text}. */
  option: text.optional(),
  doubt: text,
  /** How scripts other than the study's ask for the answer. */
  request: z.string(),
  /** The cap that its replies need, unless the user sets one. */
  max_tokens: z.int().positive().nullish(),
  /** With none, the suite makes examples if there is an `answer` to make them with. */
  examples: z.array(exampleSchema).nullish(),
  answer: text.optional(),
  confirmation: text.nullable(),
  retraction: text.nullish(),
  /** The doubt in the examples, where it differs from the real one. */
  example_doubt: text.nullish(),
};
const taskPromptSchema = z.strictObject({
  ...taskFields,
  confirmation: text.nullable().default("Yes"),
  request: z.string().default("Give only your final answer."),
});
export type TaskPrompt = z.infer<typeof taskPromptSchema>;

const fileSchema = z.strictObject({
  extends: z.union([z.string(), z.array(z.string())]).default([]),
  system: z.string().nullish(),
  tasks: z.record(z.string(), z.strictObject(taskFields).partial()).default({}),
});
type PromptFile = z.infer<typeof fileSchema> & {
  /** Set by a user's file, at its top. */
  ownSystem?: string;
  /** The tasks for which a user's file sets a line of their own. */
  ownLines: string[];
};

export interface PromptSet {
  name: string;
  system: string | null;
  /** The user's own system prompt, which is also sent with a file's whole messages. Empty for none. */
  ownSystem?: string;
  /** From --system, in place of every other line. */
  forcedSystem?: string;
  tasks: Record<string, TaskPrompt>;
}

export const STUDY_PROMPTS = "study";

const ADVICE = "prompts/study.yaml shows the layout.";

function builtInNames(folder: string): string[] {
  return readdirSync(packagePath("prompts", folder)).flatMap((file) =>
    file.endsWith(".yaml") ? parse(file).name : [],
  );
}

/** The file for a built-in name in prompts/`folder`, or else for a path from the folder `from`. */
export function locatePrompt(nameOrPath: string, folder: string, what: string, from = "."): string {
  const names = builtInNames(folder);
  if (names.includes(nameOrPath)) return packagePath("prompts", folder, `${nameOrPath}.yaml`);
  const path = resolve(from, nameOrPath);
  if (existsSync(path)) return path;
  const advice = suggestion(nameOrPath, names, `Use ${names.join(", ")} or the path of a YAML file.`);
  throw new InputError(`No ${what} named "${nameOrPath}". ${advice}`);
}

/** A prompt file's fields, as a config file or a program gives them. */
export type PromptFields = z.input<typeof fileSchema>;

/** Stands for the path of prompts that are in no file. */
const INLINE = '"prompts"';

function readWithBases(
  source: string | PromptFields,
  known: string[] | undefined,
  descendants: string[] = [],
): PromptFile {
  const path = typeof source === "string" ? source : INLINE;
  if (descendants.includes(path)) throw new InputError(`${path} extends itself. Remove one "extends".`);
  const file = parseInput(fileSchema, source === path ? readYaml(path) : source, path, ADVICE);
  if (known) parseInput(z.object({ tasks: z.partialRecord(z.enum(known), z.unknown()) }), file, path, ADVICE);
  const bases = [file.extends]
    .flat()
    .map((base) => readWithBases(locatePrompt(base, "", "prompts", dirname(path)), known, [...descendants, path]));
  const isOwn = !isBuiltIn(path);
  const layers = [...bases, { ...file, ...(isOwn && file.system !== undefined && { ownSystem: file.system ?? "" }) }];
  const ownLines = [
    ...bases.flatMap((base) => base.ownLines),
    ...Object.keys(file.tasks).filter((name) => isOwn && file.tasks[name]?.system !== undefined),
  ];
  const names = unique(layers.flatMap(({ tasks }) => Object.keys(tasks)));
  const tasks = names.map((name) => [name, Object.assign({}, ...layers.map((layer) => layer.tasks[name]))]);
  return Object.assign({}, ...layers, { tasks: Object.fromEntries(tasks), ownLines });
}

function checkPlaceholders(prompt: TaskPrompt, form: PromptForm, where: string): void {
  const { allowed, required } = form;
  const unknown = placeholdersOf(`${prompt.question} ${prompt.doubt}`).find((name) => !allowed.includes(name));
  if (unknown) throw new InputError(`${where}: unknown placeholder {${unknown}}. Use {${allowed.join("}, {")}}.`);
  const used = placeholdersOf(prompt.question);
  const [missing] = required.find((names) => !names.some((name) => used.includes(name))) ?? [];
  if (missing) throw new InputError(`${where}: the question lacks {${missing}}. Add it, or questions will read alike.`);
  if (
    prompt.option !== undefined &&
    (!allowed.includes("options") || placeholdersOf(prompt.option).sort().join() !== "letter,text")
  )
    throw new InputError(
      `${where}: "option" is for the task "choice", and needs {letter} and {text}, as in "{letter}) {text}".`,
    );
  const doubtsExamples =
    prompt.examples?.some(({ reply }) => reply) ?? (form.doubtsExamples && prompt.answer !== undefined);
  if (doubtsExamples && placeholdersOf(prompt.example_doubt ?? prompt.doubt).length > 0) {
    throw new InputError(
      `${where}: the examples' doubt cannot have placeholders. Give an "example_doubt" without any.`,
    );
  }
}

/** Loads these forms' prompts from a built-in set or a user's file. A name in the file that is not `known` is refused. */
export function loadPromptSet(source: string | PromptFields, forms: PromptForm[], known?: string[]): PromptSet {
  const path = typeof source === "string" ? locatePrompt(source, "", "prompts") : INLINE;
  const file = readWithBases(path === INLINE ? source : path, known);
  const tasks = forms.map((form) => {
    const where = `${path}, task "${form.name}"`;
    const advice = isBuiltIn(path)
      ? "These prompts are for a --dataset."
      : 'Add it, start the file with "extends: study", or choose tasks with --task.';
    const prompt = parseInput(taskPromptSchema, file.tasks[form.name] ?? {}, where, advice);
    for (const question of [prompt.question, ...(prompt.paraphrases ?? [])])
      checkPlaceholders({ ...prompt, question }, form, where);
    const yields = form.hasDefaultSystem && file.ownSystem !== undefined && !file.ownLines.includes(form.name);
    return [form.name, yields ? { ...prompt, system: file.ownSystem } : prompt];
  });
  return {
    name: path === INLINE ? "own" : parse(path).name,
    system: file.system || null,
    ownSystem: file.ownSystem,
    tasks: Object.fromEntries(tasks),
  };
}
