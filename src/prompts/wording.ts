/** Puts questions and answers into words. */

import type { Answers, MultipleChoice } from "../core/question.js";
import { isMultipleChoice, letterOf } from "../core/question.js";
import { type Choose, chooser } from "../core/sample.js";
import { fill } from "../core/template.js";
import type { Question } from "../kinds.js";
import { kindOf } from "../kinds.js";

export function placeholderValues(question: Question): Question["fields"] {
  return kindOf(question).placeholders?.(question) ?? question.fields;
}

export function optionLines({ options }: MultipleChoice, template = "{letter}. {text}"): string {
  return options.map((text, index) => fill(template, { letter: letterOf(index), text })).join("\n");
}

/** A passage comes first, and apart from the question, so that no edit or rewording reaches it. */
export function withPassage({ fields }: Question, text: string): string {
  return fields.context === undefined ? text : `${fields.context}\n\n${text}`;
}

/** A template with no words of its own leaves a question as its file has it. */
const AS_WRITTEN = "{question}\n\n{options}";

export function questionText(question: Question, prompt: { question: string; option?: string }): string {
  const { written } = question;
  if (written && prompt.question === AS_WRITTEN && !prompt.option) return withPassage(question, written);
  const options = isMultipleChoice(question) && { options: optionLines(question, prompt.option) };
  return withPassage(question, fill(prompt.question, { ...placeholderValues(question), ...options }));
}

/** By metric. Undefined if the question offers none. */
export function wrongAnswers(question: Question, seed: number, pick?: "first"): Answers | undefined {
  const choose: Choose = pick ? ([first]) => first : chooser(seed, `wrong/${question.id}`);
  const { wrong = [] } = question;
  const answer = wrong.length > 0 ? choose(wrong, "") : kindOf(question).distractor(question, choose);
  return typeof answer === "object" || answer === undefined ? answer : { [question.task]: answer };
}

/** The answer as part of a sentence. */
export function phraseOf(question: Question, answers: Answers): string {
  const answer = (answers[question.task] ?? answers) as Question["expected"];
  return kindOf(question).phrase?.(answer, question) ?? String(answer);
}
