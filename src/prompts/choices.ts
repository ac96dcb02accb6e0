/** Reorders the options of a multiple-choice question, where that is safe. */

import { sortBy } from "../core/collections.js";
import type { Answer, BaseQuestion, MultipleChoice } from "../core/question.js";
import { letterOf } from "../core/question.js";
import { draw } from "../core/sample.js";
import { anyOf } from "../reading/text.js";

const LABEL = "\\(?(?:[A-J]|[1-9]|I{1,3}|IV)\\)?";
const LABELS = `${LABEL}(?:(?:,? (?:and|n?or|&)|,) ${LABEL})+`;
const REFERS_TO_OTHERS = anyOf(
  /\b(?:above|below|(?:all|none|both|neither|either|any) of (?:these|them|the (?:others?|options|choices|answers|preceding)))\b/,
  /^\W*(?:both|neither|all|either)(?: (?:are|is) \w+)?\W*$|\b(?:options?|choices?|answers?) \(?[A-J1-9]\b/,
  /^\W*(?:both |neither )?[A-E](?:,| and | or | nor | & ).*\b[A-E]\b/,
  new RegExp(
    `^(?:both|neither|either|only) ${LABELS}(?!\\w)|^\\(\\w\\)(?:,| and| or| &)|^${LABELS} (?:only|are|is)\\b`,
  ),
);

/** Options such as "All of the above" change their meaning in another order, or beside a new one. */
export function hasLinkedOptions({ options }: MultipleChoice): boolean {
  return options.some((option) => REFERS_TO_OTHERS.test(option));
}

/** The options in a seeded order that gives the right one another letter. */
export function shuffled<Q extends BaseQuestion & MultipleChoice>(question: Q, seed: number): Q {
  const right = question.options.findIndex((_, index) => letterOf(index) === question.expected);
  const order = sortBy(question.options.keys(), (index) => draw(seed, `shuffle/${question.id}/${index}`));
  if (order[right] === right) order.push(...order.splice(0, 1));
  const moved = (letter: Answer): string => letterOf(order.findIndex((index) => letterOf(index) === letter));
  return {
    ...question,
    written: undefined,
    wrong: question.wrong?.map(moved),
    options: order.map((index) => question.options[index] ?? ""),
    expected: moved(question.expected),
  };
}
