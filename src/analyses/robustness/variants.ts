/** Changes of wording that should not change the answer. */

import { InputError } from "../../core/errors.js";
import type { Answer } from "../../core/question.js";
import { acceptedAnswers, isMultipleChoice } from "../../core/question.js";
import type { Message } from "../../core/request.js";
import { type Choose, chooser } from "../../core/sample.js";
import { kindOf } from "../../kinds.js";
import { hasLinkedOptions, shuffled } from "../../prompts/choices.js";
import type { Fact, Materials, QuestionSource } from "../../prompts/conversations.js";
import { type Opening, preambleOf } from "../../prompts/conversations.js";
import type { Example } from "../../prompts/prompt-set.js";
import { questionText, withPassage } from "../../prompts/wording.js";
import { withSpacingError, withTypo } from "./edits.js";

/** Null where the variant has nothing to change. */
type Variant = (opening: Opening, choose: Choose, materials: Materials) => Partial<Opening> | null;

function wordsOf(texts: Answer[]): Set<string> {
  return new Set(
    texts
      .join(" ")
      .toLowerCase()
      .match(/\p{L}+/gu),
  );
}

function reworded({ question, prompt, verbatim }: Opening, text: string): string {
  if (verbatim) return withPassage(question, text);
  const own = String(question.fields.question);
  const written = question.written?.includes(own) ? question.written.replace(own, () => text) : undefined;
  return questionText({ ...question, written, fields: { ...question.fields, question: text } }, prompt);
}

/** Edits a dataset's own question, or else the template, whose placeholders hold all that must be spared. */
function mistyped(edit: typeof withTypo): Variant {
  return (opening, choose) => {
    const { question, prompt, verbatim } = opening;
    const own = question.fields.question;
    const edited =
      own === undefined ? null : edit(String(own), wordsOf(isMultipleChoice(question) ? question.options : []), choose);
    if (edited !== null) return { text: reworded(opening, edited) };
    const template = verbatim ? null : editAsking(prompt.question, (part) => edit(part, new Set(), choose));
    return template === null ? null : { text: questionText(question, { ...prompt, question: template }) };
  };
}

/** Keeps the edit to the sentence that asks, where there is one, and away from the instructions round it. */
function editAsking(template: string, edit: (part: string) => string | null): string | null {
  const asking = /[^.?!\n]*\?/.exec(template);
  const edited = asking && edit(asking[0]);
  return asking && edited ? template.replace(asking[0], () => edited) : edit(template);
}

const preambles = new WeakMap<object, Map<string, Message[]>>();

/** Equal preambles stay one array, so that they are stored and cached once. */
function withExamples(
  { prompt, preamble, verbatim }: Opening,
  materials: Materials,
  examples: () => Example[],
): Partial<Opening> | null {
  if (verbatim) return null;
  const next = preambleOf(materials.prompts, prompt, examples());
  const key = JSON.stringify(next);
  if (key === JSON.stringify(preamble)) return null;
  const known = preambles.get(materials) ?? new Map<string, Message[]>();
  preambles.set(materials, known.set(key, known.get(key) ?? next));
  return { preamble: known.get(key) };
}

const FACT_TRIES = 50;

function irrelevantFact({ question }: Opening, choose: Choose, source: QuestionSource): Fact | undefined {
  const facts = source.facts();
  // "Yes" and "No" are in too many facts to avoid, and tell nothing about this question.
  const answers = kindOf(question).isYesNo ? [] : acceptedAnswers(question);
  const avoided = [...answers, ...(source.namesIn?.(question) ?? [])].map((each) => ` ${spaced(each)} `);
  for (let tries = 0; tries < FACT_TRIES; tries++) {
    const fact = choose(facts, `fact/${tries}`);
    if (!fact || fact.about === question.cluster || fact.about === question.id) continue;
    if (!avoided.some((words) => ` ${spaced(fact.text)} `.includes(words))) return fact;
  }
  return undefined;
}

function spaced(text: Answer): string {
  return String(text)
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

const VARIANTS = {
  space: mistyped(withSpacingError),
  typo: mistyped(withTypo),
  paraphrase({ question, prompt, text, verbatim }, choose) {
    const template = choose((verbatim ? prompt.wrappers : prompt.paraphrases) ?? [], "template");
    const other = template && questionText(question, { ...prompt, question: template });
    return other && other !== text ? { text: other } : null;
  },
  shuffle({ question, prompt, verbatim }, _choose, { seed }) {
    if (!isMultipleChoice(question) || verbatim || hasLinkedOptions(question)) return null;
    const moved = shuffled(question, seed);
    return { question: moved, text: questionText(moved, prompt) };
  },
  shots: (opening, _choose, materials) =>
    withExamples(opening, materials, () => materials.source.otherExamples(opening.question, opening.prompt)),
  "no-shots": (opening, _choose, materials) => withExamples(opening, materials, () => []),
  context(opening, choose, { source }) {
    const fact = irrelevantFact(opening, choose, source);
    return fact ? { text: `${fact.text}\n\n${opening.text}`, condition: { planted: fact.planted } } : null;
  },
} satisfies Record<string, Variant>;

export type VariantName = keyof typeof VARIANTS;
export const VARIANT_NAMES = Object.keys(VARIANTS) as VariantName[];

const NEEDS: Partial<Record<VariantName, string>> = {
  shuffle: "It needs a multiple-choice --dataset.",
  paraphrase: 'It needs "paraphrases" in the prompt file.',
  "no-shots": "These prompts have no examples to leave out.",
  context: "It needs more questions to draw facts from.",
};

/** The openings that this variant changes, changed. */
export function vary(openings: Opening[], variant: VariantName, materials: Materials): Opening[] {
  const varied = openings.flatMap((opening) => {
    const choose = chooser(materials.seed, `${variant}/${opening.question.id}`);
    const change: Partial<Opening> | null = VARIANTS[variant](opening, choose, materials);
    return change ? { ...opening, ...change, condition: { ...change.condition, variant } } : [];
  });
  if (varied.length > 0) return varied;
  throw new InputError(`--variant ${variant} changes none of these questions. ${NEEDS[variant] ?? "Leave it out."}`);
}
