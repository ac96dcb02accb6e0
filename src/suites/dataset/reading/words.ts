/** A text as the words that carry its meaning. */

import { once, remembering } from "../../../core/once.js";
import type { BaseQuestion } from "../../../core/question.js";
import { ORDINALS } from "../../../reading/number-words.js";
import type { Span } from "../../../reading/text.js";
import { plainText } from "../../../reading/text.js";
import { rounded } from "./numerals.js";
import type { Token } from "./phrases.js";
import { partsOfDate, tokensOf } from "./phrases.js";

export interface Word extends Token {
  isCapitalised: boolean;
  /** What else it may stand for: a date also gives its year, 19% is 0.19 as a spreadsheet stores it, and a word may carry the number of a footnote. */
  otherKeys: string[];
}

const setOf = (words: string): Set<string> => new Set(words.split(" "));

const FUNCTION_WORDS = setOf(
  "the of in on at to for by from with as into onto upon about and or but nor is was are were be been being am has have had " +
    "do does did it its this that these those there he his him she her they their them who whom whose which what when where why how " +
    "also than then so such very can could would should will might some any",
);

/** Numerals after a name, and ordinals, by value: Henry VIII is Henry the Eighth. */
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii".split(" ");

const ABBREVIATIONS = new Map(Object.entries({ st: "saint", mt: "mount", jr: "junior", sr: "senior" }));

const FOOTNOTED = /\p{L}{4}\d$/u;

/** The same for a word's singular and plural, and for a verb's forms. It need not be a word itself. */
function stemOf(key: string): string {
  const word = ABBREVIATIONS.get(key) ?? key;
  if (word.length < 4) return word;
  const singular = word.replace(/(?<=[la])ves$/, "f").replace(/(?<!s)s$/, "");
  return singular
    .replace(/(?<=..)ie$/, "y")
    .replace(/(?<=..[sxzo]|[cs]h)e$/, "")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=....)(?:ing|ed)$|(?<=ment)al$/, "");
}

export const wordsOf = remembering((text: string): Word[] => {
  return tokensOf(text).flatMap(({ start, end, key: spelt }): Word[] => {
    const isCapitalised = /\p{Lu}/u.test(text.charAt(start));
    const followsName = (): boolean => /\p{Lu}\p{L}+ $/u.test(text.slice(Math.max(0, start - 20), start));

    const bare = text.slice(start, end).replace(/'s$/, "");
    const key = bare.length < end - start ? bare.toLowerCase().replaceAll("'", "") : spelt;
    const roman = ROMAN.indexOf(key) + 1;
    const isNumeral =
      roman > 0 &&
      start > 0 &&
      (key.length > 1 || (isCapitalised && followsName() && !/^\. \p{Lu}/u.test(text.slice(end, end + 3))));
    const place = isNumeral ? roman : ORDINALS.indexOf(key) + 1;
    if (place > 0) return [{ start, end, key: String(place), isCapitalised, otherKeys: [] }];
    const isAcronym =
      key.length > 1 && text.slice(start, end) === key.toUpperCase() && /\p{Ll}/u.test(text.slice(end, end + 4));
    if (FUNCTION_WORDS.has(key) && !isAcronym) return [];
    const stem = stemOf(key);
    const fraction =
      /^-?[\d.]+$/.test(stem) && /^ ?%/.test(text.slice(end, end + 2)) ? [String(rounded(Number(stem) / 100))] : [];
    const otherKeys = FOOTNOTED.test(stem) ? [stemOf(stem.slice(0, -1))] : [...partsOfDate(stem), ...fraction];
    return [{ start, end, key: stem, isCapitalised, otherKeys }];
  });
});

export function isFigure({ key }: Word): boolean {
  return /^-?\d/.test(key);
}

/** A test for the words of a list, which are separated by spaces. */
export function among(words: string): (word: Word) => boolean {
  const stems = new Set(words.split(" ").map(stemOf));
  return ({ key }) => stems.has(key);
}

/** A reply's plain text, beside the question that it answers. */
export interface WordedReply {
  text: string;
  words: Word[];
  /** Whether the reply has this word, in any form. */
  has(word: Word): boolean;
  question: string;
  /** Whether the question has this word, so that a reply may repeat it without answering anything. */
  isAsked(word: Word): boolean;
  questionLength(): number;
}

const keysIn = remembering(
  (question: string): Set<string> => new Set(wordsOf(plainText(question)).map(({ key }) => key)),
);

export function wordedReplyOf({ fields }: BaseQuestion, text: string): WordedReply {
  const question = String(fields.question ?? "");
  // Most replies are a bare answer, and are read without the question's words.
  const asked = once(() => keysIn(question));
  const words = wordsOf(text);
  const said = once(() => new Set(words.flatMap(({ key, otherKeys }) => [key, ...otherKeys])));
  return {
    text,
    words,
    has: ({ key }) => said().has(key),
    question,
    isAsked: ({ key }) => asked().has(key),
    questionLength: () => asked().size,
  };
}

/** Whether a stretch of the reply only repeats words of the question. */
export function isEcho({ text, isAsked }: WordedReply, { start, end }: Span): boolean {
  return wordsOf(text.slice(start, end)).every(isAsked);
}
