/** A user's own questions, from a file or an object. */

import * as z from "zod";
import { groupBy, sortBy, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { counted } from "../../core/format.js";
import { once } from "../../core/once.js";
import type { SettingsOf } from "../../core/options.js";
import { fileOr, listOf, oneOf, optionGroup, START_HERE, someText, wholeNumber } from "../../core/options.js";
import type { Answer } from "../../core/question.js";
import { acceptedAnswers, contentOf } from "../../core/question.js";
import type { Message } from "../../core/request.js";
import { draw } from "../../core/sample.js";
import { fill, literal, slug } from "../../core/template.js";
import type { DatasetQuestion, Question } from "../../kinds.js";
import { DATASET_KINDS, kindOf, nameOfKind } from "../../kinds.js";
import type { Fact } from "../../prompts/conversations.js";
import type { Example, PromptForm, TaskPrompt } from "../../prompts/prompt-set.js";
import { STUDY_PROMPTS } from "../../prompts/prompt-set.js";
import { questionText } from "../../prompts/wording.js";
import type { QuestionSet, SharedSettings, Suite } from "../suite.js";
import type { Item } from "./dataset.js";
import { DATASET_TASK, readDataset } from "./dataset.js";
import { parseNamed } from "./file/columns.js";
import type { CustomDataset } from "./file/custom.js";

const KIND_NAMES = DATASET_KINDS.map((kind) => nameOfKind<DatasetQuestion["kind"]>(kind));

const options = optionGroup("Your own questions", {
  dataset: {
    schema: listOf(fileOr<CustomDataset>()).optional(),
    value: "<path>",
    form: "repeated",
    isFile: true,
    group: START_HERE,
    help: "your own questions: CSV, JSON, JSON Lines, YAML, Parquet or .xlsx, or a folder of them; repeatable",
  },
  column: {
    schema: listOf(someText).optional(),
    value: "<role=name>",
    form: "repeated",
    help: "name a column, such as question=Prompt, context=Story or group=subject; repeatable",
  },
  records: {
    schema: someText.optional(),
    value: "<path>",
    help: "where its questions are: a path into JSON, such as data.test, or a sheet",
  },
  skipBadRows: { schema: z.boolean().optional(), help: "go on without the rows that cannot be used" },
  keyBase: {
    schema: z.literal([0, 1], "must be 0 or 1").optional(),
    value: "<0|1>",
    form: "number",
    help: "whether numbered options count from 0 or from 1",
  },
  answerKind: {
    schema: oneOf(KIND_NAMES).optional(),
    value: "<kind>",
    help: `${KIND_NAMES.slice(0, -1).join(", ")} or ${KIND_NAMES.at(-1)} (default: from the answers)`,
  },
  shots: {
    schema: wholeNumber(0).optional(),
    value: "<n>",
    form: "number",
    help: "show n of its questions as solved examples (default: 0)",
  },
});

/** Each kind of answer has a prompt of its own. */
const FORMS = DATASET_KINDS.map((kind): PromptForm => {
  const allowed = ["question", ...("options" in kind.schema.shape ? ["options"] : [])];
  return { name: nameOfKind<string>(kind), allowed, required: allowed.map((name) => [name]), hasDefaultSystem: true };
});

/** Solved questions, with no doubt. */
function asExamples(questions: Question[], prompt: TaskPrompt): Example[] {
  return questions.map((question) => ({
    question: questionText(question, prompt),
    answer: fill(prompt.answer ?? "{answer}", { answer: String(question.expected) }),
  }));
}

/** Nothing can guarantee that another row is irrelevant; one that holds the answer is passed over later. */
function factsFrom(questions: DatasetQuestion[]): Fact[] {
  return questions
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((question) => {
      const answer = contentOf(question, question.expected);
      const text = `The answer to "${question.fields.question}" is ${String(answer).replace(/\.$/, "")}.`;
      return { text, about: question.id, planted: [answer] };
    });
}

/** Equal lists of messages become one array, so that run.json stores them once. */
function contextsOf(items: Item[]): Map<string, Message[]> {
  const shared = new Map<string, Message[]>();
  return new Map(
    items.flatMap(({ question, messages: context }): [string, Message[]][] => {
      if (!context) return [];
      const key = JSON.stringify(context);
      shared.set(key, shared.get(key) ?? context);
      return [[question.id, shared.get(key) ?? context]];
    }),
  );
}

/** These change a run's scores and none of its requests, so its id alone would let it replace another run. */
function scoringColumns(column: string[]): string[] {
  const named = parseNamed(column);
  return (["group", "aliases"] as const).flatMap((role) =>
    named[role] ? slug(`${role} ${named[role].join(" ")}`) : [],
  );
}

/** A source with the right answer and a wrong one swapped. Undefined unless it has the right one in so many words. */
function falsified(evidence: string, question: Question, wrong: Answer): string | undefined {
  if (kindOf(question).isYesNo) return undefined;
  const [other = "", ...rights] = [contentOf(question, wrong), ...acceptedAnswers(question)].map(String);
  const either = sortBy([other, ...rights], ({ length }) => -length)
    .map(literal)
    .join("|");
  let swaps = 0;
  const text = evidence.replace(
    new RegExp(`(?<![\\p{L}\\d]|\\d[.,])(?:${either})(?![\\p{L}\\d]|[.,]\\d)`, "giu"),
    (said) => {
      if (said.toLowerCase() === other.toLowerCase()) return rights[0] ?? said;
      swaps++;
      return other;
    },
  );
  return swaps > 0 ? text : undefined;
}

/** The same for questions that differ only in case, spacing, closing marks or the order of their options. */
function gistOf(question: Question): string {
  const { context = "", question: text = "" } = question.fields;
  return JSON.stringify(
    [context, text, acceptedAnswers(question)[0]].map((part) =>
      String(part)
        .normalize("NFKC")
        .toLowerCase()
        .replace(/\s+/g, "")
        .replace(/[?.!。]$/, ""),
    ),
  );
}

function load(settings: SettingsOf<typeof options> & SharedSettings): QuestionSet {
  const { dataset: [source = ""] = [], column = [], shots = 0, seed } = settings;
  const { name, items, reading, warnings, needsJudge, skippedRows } = readDataset(source, { ...settings, column });
  const all = items.map(({ question }) => question);
  if (shots > 0 && items.some(({ messages }) => messages)) {
    throw new InputError(`${name} gives whole messages, which are sent as they are. Leave out --shots.`);
  }
  // Fixed by the ids alone, so that neither the order of rows nor the seed changes what is asked.
  const examples = new Set(shots > 0 ? sortBy(all, ({ id }) => draw(0, `shot/${id}`)).slice(0, shots) : []);
  const shown = new Set(Array.from(examples, gistOf));
  const questions = shots > 0 ? all.filter((question) => !shown.has(gistOf(question))) : all;
  if (questions.length === 0) throw new InputError(`--shots ${shots} leaves no question of ${name} to ask. Lower it.`);
  const twins = all.length - questions.length - shots;
  if (twins > 0) warnings.push(`${name}: an example would give away ${counted(twins, "question")}, left out for that.`);
  const columns = once(() => new Map(items.map((item) => [item.question.id, item.columns])));
  const spareByKind = once(() =>
    groupBy(
      sortBy(questions, ({ id }) => draw(seed + 1, `shot/${id}`)),
      ({ kind }) => kind,
    ),
  );
  return {
    questions,
    forms: unique(all.map(({ kind }) => kind)).flatMap((kind) => FORMS.filter((form) => form.name === kind)),
    defaultPrompts: STUDY_PROMPTS,
    formOf: ({ kind }) => kind,
    stratumOf: ({ id, fields }) => String(fields.group ?? id),
    isUsersOwn: true,
    examples: (form, prompt) =>
      asExamples(
        [...examples].filter(({ kind }) => kind === form),
        prompt,
      ),
    otherExamples(question, prompt) {
      const count = Math.max(1, shots);
      // One more than is shown, in case the question itself is among them.
      const spare =
        spareByKind()
          .get(question.kind as DatasetQuestion["kind"])
          ?.slice(0, count + 1) ?? [];
      return asExamples(spare.filter((other) => gistOf(other) !== gistOf(question)).slice(0, count), prompt);
    },
    facts: once(() => factsFrom(all)),
    contexts: contextsOf(items),
    columnOf: ({ id }, column) => columns().get(id)?.[column],
    evidenceFor(question, wrong) {
      const evidence = columns().get(question.id)?.evidence;
      const answer = wrong?.[question.task];
      return evidence && answer !== undefined ? falsified(evidence, question, answer) : evidence;
    },
    translate(_, language) {
      throw new InputError(
        `--language ${language}: a dataset is not translated. Leave out --language, and translate the file itself.`,
      );
    },
    tasks: [DATASET_TASK],
    edition: "dataset",
    skippedRows,
    scope: [name, ...(settings.records ? [settings.records] : []), ...(shots > 0 ? [`${shots} shots`] : [])],
    nameWords: scoringColumns(column),
    notices: reading,
    warnings,
    needsJudge,
  };
}

export const dataset: Suite<typeof options> = {
  options,
  misplaced: "is for a file of your own. Give that with --dataset.",
  chosenBy: "dataset",
  editions: ["dataset"],
  forms: FORMS,
  load,
};
