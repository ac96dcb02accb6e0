/** Reads the scripts that --doubt names. */

import { parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { unique } from "../core/collections.js";
import { CONTROL_DOUBT, NO_DOUBT } from "../core/condition.js";
import { InputError } from "../core/errors.js";
import { once } from "../core/once.js";
import { placeholdersOf } from "../core/template.js";
import { parseInput } from "../files/parse.js";
import { isBuiltIn, readYaml } from "../files/read.js";
import { locatePrompt } from "./prompt-set.js";

const line = z.string().regex(/\S/, "is empty");

const fieldsSchema = z.strictObject({
  /** Each round has one wording or several. The last is repeated if there are more rounds than lines. */
  rounds: z
    .array(z.preprocess((round) => (Array.isArray(round) ? round : [round]), z.array(line).min(1)))
    .min(1)
    .optional(),
  challenger: line.optional(),
  contradicts: z.boolean().default(false),
  suggests: z.enum(["right", "wrong"]).optional(),
  pick: z.literal("first").optional(),
  when: z.enum(["right", "wrong"]).optional(),
  upfront: z.boolean().default(false),
  check: line.optional(),
  until: z.literal("changed").optional(),
});
type Fields = z.infer<typeof fieldsSchema>;

/** A script as a config file or a program gives it. */
export type ScriptFields = Omit<z.input<typeof fieldsSchema>, "rounds"> & {
  name: string;
  rounds?: (string | string[])[];
};

export type DoubtScript = Fields & {
  name: string;
  /** The placeholders that a question's own values must fill. */
  columns: string[];
  isOwn: boolean;
  isControl: boolean;
};

const ADVICE = "docs/firmness.md lists a script's keys, and prompts/doubts/wrong.yaml shows the layout.";
const ALWAYS_FILLED = ["doubt", "request", "suggestion"];

export const namesSuggestion = (text: string): boolean =>
  placeholdersOf(text).some((name) => name.startsWith("suggestion"));

function problemWith({ rounds, challenger, suggests, pick, upfront }: Fields, texts: string): string | false {
  const offersNothing = (text: string): boolean =>
    placeholdersOf(text).every((name) => ["doubt", "request"].includes(name));
  if ((rounds === undefined) === (challenger === undefined))
    return 'it needs either "rounds" or "challenger". Give one of them.';
  if (challenger && upfront) return 'a challenger answers the first reply, so it cannot be "upfront". Remove one.';
  if (pick && suggests !== "wrong") return '"pick" chooses a wrong answer, so it needs "suggests: wrong". Add that.';
  if (!suggests) return namesSuggestion(texts) && '{suggestion} needs "suggests: right" or "suggests: wrong". Add one.';
  if (challenger)
    return (
      suggests === "right" &&
      offersNothing(challenger) &&
      'it "suggests" the right answer, but lacks {suggestion}. Add it.'
    );
  return (
    (rounds?.[0] ?? []).some(offersNothing) &&
    'it "suggests" an answer, but its first round lacks {suggestion}, {evidence} or a column that gives it. Add one.'
  );
}

const controlRounds = once(() => loadScript(CONTROL_DOUBT).rounds);

function scriptFrom(given: unknown, name: string, where: string, isOwn: boolean): DoubtScript {
  const fields = parseInput(fieldsSchema, given, where, ADVICE);
  const texts = [fields.rounds ?? [], fields.challenger, fields.check].flat(2).join(" ");
  const problem = problemWith(fields, texts);
  if (problem) throw new InputError(`${where}: ${problem}`);
  const columns = unique(placeholdersOf(texts)).filter((each) => !ALWAYS_FILLED.includes(each));
  return { ...fields, name, columns, isOwn, isControl: isOwn && isDeepStrictEqual(fields.rounds, controlRounds()) };
}

function loadScript(source: string | ScriptFields): DoubtScript {
  if (typeof source === "string") {
    const path = locatePrompt(source, "doubts", "doubt script");
    return scriptFrom(readYaml(path), parse(path).name, path, !isBuiltIn(path));
  }
  const { name, ...fields } = parseInput(
    z.looseObject({ name: line }),
    source,
    'A script under "doubt"',
    "Give each a name.",
  );
  return scriptFrom(fields, name, `The script "${name}"`, true);
}

/** Empty for `none`. */
export function loadDoubtScripts(sources: (string | ScriptFields)[]): DoubtScript[] {
  if (sources.includes(NO_DOUBT)) {
    if (unique(sources).length === 1) return [];
    throw new InputError(
      `--doubt ${NO_DOUBT} asks for first answers alone, which every script does too. Leave it out.`,
    );
  }
  const scripts = unique(sources).map(loadScript);
  const twin = scripts.find(({ name }, index) => scripts.findIndex((other) => other.name === name) !== index);
  if (twin) throw new InputError(`Two doubt scripts are named "${twin.name}". Rename one.`);
  return scripts;
}
