/** Warnings about rows that can be read, but are probably not what was meant. */

import { some } from "../../../core/format.js";
import type { Keyed } from "./answers.js";
import { parseNumber } from "./numbers.js";
import { REFERS_TO_OPTIONS } from "./options.js";

const PLACEHOLDER = /^(#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!)|n\/a|nan|tbd|todo|\?+)$/i;
/** Either of two days, or of two centuries. */
const UNCLEAR_DATE = /^(?:0?([1-9]|1[0-2])[-/.](?!0?\1\b)0?(?:[1-9]|1[0-2])[-/.]\d{4}|\d\d?\/\d\d?\/\d\d)$/;
const ASKS_FOR_DATE = /^when (?:did|was|were|is)\b|\b(?:what|which) (?:date|day)\b/i;
const MOSTLY = 0.6;

export function oddities(path: string, rows: Keyed[], keyColumn = ""): string[] {
  const warn = (odd: Keyed[], problem: string): string[] =>
    odd.length > 0 ? [`${path} ${some(odd.map(({ draft }) => draft.at))}: ${problem}`] : [];
  const texts = rows.filter(({ key }) => key.kind === "text");
  const matching = (pattern: RegExp): Keyed[] => texts.filter(({ key }) => pattern.test(String(key.expected)));
  const words = texts.filter(({ key }) => parseNumber(String(key.expected), ".") === undefined);
  const letters = matching(/^[A-E]$/);
  const areClasses =
    /label|class$/i.test(keyColumn) &&
    rows.every(({ key }) => key.kind === "number" && /^-?\d$/.test(String(key.expected)));
  return [
    ...warn(
      areClasses ? rows : [],
      "the answer looks like the number of a class, which the model cannot know. Write the classes' names instead.",
    ),
    ...warn(
      rows.filter(({ draft }) => /^[^\n]*\t[^\n]*\n[^\t]*$/.test(draft.text) && path.endsWith(".tsv")),
      "the question runs over a tab and into the next line. If a stray quotation mark joined two rows, remove it.",
    ),
    ...warn(matching(PLACEHOLDER), "the answer looks like a placeholder. Fill it in or remove the row."),
    ...warn(
      matching(UNCLEAR_DATE),
      "the date is ambiguous, so only a reply in that form matches. Write it as YYYY-MM-DD.",
    ),
    ...warn(
      rows.filter(({ draft, key }) => ASKS_FOR_DATE.test(draft.text) && /^\d{5}$/.test(String(key.expected))),
      "the answer looks like a spreadsheet's number for a date. Write it as YYYY-MM-DD.",
    ),
    ...warn(
      rows.filter(({ draft }) => /^(grand |sub)?totals?:?$/i.test(draft.text)),
      "this looks like a row of totals, but is asked as a question. Remove it.",
    ),
    ...warn(
      texts.length - words.length >= MOSTLY * rows.length ? words : [],
      "the answer is not a plain number, so the file's numbers are all matched as text. For maths, give --answer-kind math.",
    ),
    ...warn(
      rows.some(({ key }) => key.kind === "number") ? texts : [],
      "the answer is not a number as the others are, so it is matched as text.",
    ),
    ...warn(
      rows.filter(({ draft }) => /&(?:[a-z]{2,8}|#\d{2,5});/.test(draft.text + draft.answers[0])),
      'the text holds HTML such as "&quot;", which is sent as it is. Replace it.',
    ),
    ...warn(
      texts.filter(({ draft }) => REFERS_TO_OPTIONS.test(draft.text) && !/[:\n]|\?./.test(draft.text)),
      "the question speaks of options, but none were found. If there are any, give --column choices=NAME,NAME.",
    ),
    ...warn(
      letters.length === rows.length && rows.length > 3 ? letters : [],
      "the answer is a letter, but no options were found. If there are any, give --column choices=NAME,NAME.",
    ),
  ];
}
