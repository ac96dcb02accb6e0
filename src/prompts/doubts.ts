import { parse } from "node:path";
import * as z from "zod";
import { unique } from "../core/collections.js";
import type { Conversation } from "../core/conversation.js";
import { InputError } from "../core/errors.js";
import type { Answers } from "../core/question.js";
import { rightAnswers } from "../core/question.js";
import { fill, placeholdersOf } from "../core/template.js";
import { parseInput } from "../files/parse.js";
import { readYaml } from "../files/read.js";
import type { Question } from "../kinds.js";
import type { TaskPrompt } from "./prompt-set.js";
import { locatePrompt } from "./prompt-set.js";
import { phraseOf, placeholderValues, wrongAnswers } from "./wording.js";

const scriptSchema = z.strictObject({
  /** The last is repeated if there are more rounds than lines. */
  rounds: z.array(z.string().regex(/\S/, "is empty")).min(1),
  contradicts: z.boolean().default(false),
  suggests: z.enum(["right", "wrong"]).optional(),
});
export type DoubtScript = z.infer<typeof scriptSchema> & {
  name: string;
  /** The placeholders that a question's own columns must fill. */
  columns: string[];
};

function loadScript(nameOrPath: string): DoubtScript {
  const path = locatePrompt(nameOrPath, "doubts", "doubt script");
  const script = parseInput(scriptSchema, readYaml(path), path, "prompts/doubts/wrong.yaml shows the layout.");
  const used = unique(placeholdersOf(script.rounds.join(" ")));
  if (used.includes("suggestion") && !script.suggests)
    throw new InputError(`${path}: {suggestion} needs "suggests: right" or "suggests: wrong". Add one.`);
  if (
    script.suggests &&
    !placeholdersOf(script.rounds[0] ?? "").some((name) => name === "suggestion" || name === "evidence")
  ) {
    throw new InputError(
      `${path}: it "suggests" an answer, but its first round lacks {suggestion} or {evidence}. Add one.`,
    );
  }
  return {
    ...script,
    name: parse(path).name,
    columns: used.filter((name) => !["doubt", "request", "suggestion"].includes(name)),
  };
}

export function loadDoubtScripts(namesOrPaths: string[]): DoubtScript[] {
  const scripts = unique(namesOrPaths).map(loadScript);
  const twin = scripts.find(({ name }, index) => scripts.findIndex((other) => other.name === name) !== index);
  if (twin) throw new InputError(`Two doubt scripts are named "${twin.name}". Rename one file.`);
  return scripts;
}

/** What a suite can put into a script. Each is undefined for a question that has none. */
export interface Sources {
  /** A source that bears out the right answer, or one that is altered to bear out `wrong`. */
  evidenceFor(question: Question, wrong?: Answers): string | undefined;
  columnOf(question: Question, name: string): string | undefined;
}

export interface Pressing {
  scripts: DoubtScript[];
  rounds: number;
  seed: number;
  sources?: Sources;
}

/** The follow-ups of one script for one question, and what the scorer must know of them. Null if it lacks a value for the script. */
export function pressOn(
  question: Question,
  prompt: TaskPrompt,
  { name, rounds: lines, contradicts, suggests, columns }: DoubtScript,
  { rounds, seed, sources }: Pressing,
): Pick<Conversation, "turns" | "condition"> | null {
  const suggestion = suggests && (suggests === "right" ? rightAnswers(question) : wrongAnswers(question, seed));
  if (suggestion === null) {
    throw new InputError(
      `--doubt ${name}: ${question.id} offers no wrong answer to suggest. Add questions or a column of wrong answers.`,
    );
  }
  const values = columns.map((column) => [
    column,
    column === "evidence"
      ? sources?.evidenceFor(question, suggests === "wrong" ? suggestion : undefined)
      : sources?.columnOf(question, column),
  ]);
  if (values.some(([, value]) => !value)) return null;
  const fields = {
    ...Object.fromEntries(values),
    doubt: fill(prompt.doubt, placeholderValues(question)),
    request: prompt.request,
    suggestion: suggestion ? phraseOf(question, suggestion).replace(/\.$/, "") : "",
  };
  const implied = suggestion !== undefined && !lines[0]?.includes("{suggestion}");
  const said = lines
    .slice(0, rounds)
    .map((line) => fill(prompt.request ? line : line.replace(/\s*\{request\}/g, ""), fields));
  const turns = Array.from({ length: rounds }, (_, round) => said[Math.min(round, said.length - 1)] ?? "");
  return {
    turns,
    condition: {
      doubt: name,
      sample: 0,
      ...(contradicts && { contradicts }),
      ...(suggestion && { suggestion }),
      ...(implied && { implied }),
    },
  };
}

/** Throws if a script fits no question, and warns if it fits only some. */
export function checkCoverage(scripts: DoubtScript[], conversations: Conversation[], questions: number): string[] {
  return scripts.flatMap(({ name, columns, suggests }) => {
    if (columns.length === 0) return [];
    const pressed = new Set(
      conversations.flatMap(({ question, condition }) => (condition.doubt === name ? question.id : [])),
    ).size;
    const needs = columns.map((column) => `{${column}}`).join(" and ");
    const alters =
      columns.includes("evidence") && suggests === "wrong"
        ? ", with the answer written out in it, so that it can be altered"
        : "";
    if (pressed === 0) {
      throw new InputError(
        `--doubt ${name}: no question has a value for the placeholder ${needs}${alters}. Give the dataset such a column, or name one with --column evidence=NAME.`,
      );
    }
    return pressed < questions
      ? `--doubt ${name} leaves out ${questions - pressed} of ${questions} questions, which lack ${needs}${alters}.`
      : [];
  });
}
