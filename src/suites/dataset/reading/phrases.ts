/** Finds known phrases in a reply, whatever their case, articles, punctuation and style of number or date. */

import { remembering } from "../../../core/once.js";
import type { Mention } from "../../../reading/statements.js";
import { matchesOf, plainText, type Span } from "../../../reading/text.js";
import { NUMERAL, numeralValue, spellOutNotation } from "./numerals.js";

export interface Token extends Span {
  key: string;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\\b";
const DAY = "\\d\\d?(?:st|nd|rd|th)?\\b";
const YEAR = "\\.? ?,? \\d{4}\\b";
const DATE = `\\b(?:\\d{4}[-/]\\d\\d?[-/]\\d\\d?\\b|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}\\b|(?:${DAY} (?:of )?${MONTH}|${MONTH}\\.? (?:the )?${DAY})(?:${YEAR})?|${MONTH}${YEAR})`;
/** Symbols that make another thing of what they touch: O+ and O-, C and C++, (3,4] and [3,4). */
const SYMBOL =
  "[(\\[]-?[\\d.∞]{1,12}, ?-?[\\d.∞]{1,12}[)\\]]|\\b[a-g] sharp\\b|\\b[a-z]{1,2}(?:\\+\\+?|-)(?![\\p{L}\\d+-]| [\\d(]|\\()";
const TOKEN = new RegExp(
  `(?<symbol>${SYMBOL})|(?<date>${DATE})|(?<number>${NUMERAL})(?:st\\b|nd\\b|rd\\b|th\\b)?|\\p{sc=Han}|\\p{sc=Latin}[\\p{sc=Latin}\\p{M}\\d]*(?:'(?!s\\b)\\p{L}+)?|\\p{L}[\\p{L}\\p{M}\\d]*|\\d+|[&<>≤≥≠+^√]`,
  "giu",
);

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: said, index: start, groups } of matchesOf(text, TOKEN)) {
    const end = start + said.length;
    let key = said === "&" ? "and" : said.toLowerCase().replaceAll("'", "");
    if (groups?.symbol) key = key.replace(" ", "");
    else if (groups?.date) key = dateKey(key);
    else if (groups?.number) key = String(numeralValue(groups.number) ?? key);
    // The A of "vitamin A" is no article.
    else if (/^(?:the|an?)$/.test(key) && /^ [\p{L}\d]/u.test(text.slice(end, end + 2))) {
      if (said !== "A" || !/\p{L} $/u.test(text.slice(Math.max(start - 2, 0), start))) continue;
    }
    const last = tokens.at(-1);
    if (key === "s" && last?.end === start - 1 && text[start - 1] === "'")
      Object.assign(last, { key: `${last.key}s`, end });
    else tokens.push({ start, end, key });
  }
  return tokens;
}

/** Year, month and day. A date such as 3/4/2001 could be either of two days, so it stays as written. */
function dateKey(said: string): string {
  const numbers = said.match(/\d+/g) ?? [];
  const year = numbers.find(({ length }) => length === 4);
  const [first, second] = numbers.filter(({ length }) => length < 4).map(Number);
  const named = MONTHS.findIndex((month) => said.includes(month)) + 1;
  let parts = [named, first];
  if (!named && first !== undefined && second !== undefined) {
    if (numbers[0] !== year && first <= 12 && second <= 12 && first !== second) return `${first}/${second}/${year}`;
    parts = first > 12 ? [second, first] : [first, second];
  }
  return [year, ...parts].flatMap((part) => (part === undefined ? [] : String(part).padStart(2, "0"))).join("-");
}

/** A date also gives its month, its day of the year and its year, for a key that asks no more. */
export function partsOfDate(key: string): string[] {
  const [, year, month, day] = /^(\d{4})-(\d\d)(?:-(\d\d))?$/.exec(key) ?? [];
  if (!year) return [];
  return day ? [`${year}-${month}`, `${month}-${day}`, year] : [year];
}

function plainPhrase(phrase: string): string {
  return plainText(spellOutNotation(phrase));
}

export const keysOf = remembering((phrase: string): string[] => {
  return tokensOf(plainPhrase(phrase)).map(({ key }) => key);
});

export type Found = Span & Pick<Mention, "value">;

/** The longest phrase wins where one holds another. Phrases that read alike are told apart by their exact spelling. */
export function findPhrases(text: string, tokens: Token[], phrases: [phrase: string, value: string][]): Found[] {
  const entries = phrases.map(([phrase, value]) => ({ plain: plainPhrase(phrase), keys: keysOf(phrase), value }));
  const exact = entries.filter(({ plain }) => plain !== "" && (plain === text || `${plain}.` === text));
  if (exact.length === 1 && exact[0]) return [{ start: 0, end: exact[0].plain.length, value: exact[0].value }];

  const byFirstKey = new Map<string | undefined, typeof entries>();
  for (const entry of entries.toSorted((a, b) => b.keys.length - a.keys.length)) {
    byFirstKey.set(entry.keys[0], [...(byFirstKey.get(entry.keys[0]) ?? []), entry]);
  }
  const found: Found[] = [];
  for (const [at, { start, key }] of tokens.entries()) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    const begun = [key, ...partsOfDate(key)].flatMap((first) => byFirstKey.get(first) ?? []);
    if (begun.length === 0) continue;
    const whole = begun.filter(({ keys }) => keys.every((word, next) => next === 0 || tokens[at + next]?.key === word));
    const fits = whole.filter(({ keys }) => keys[0] === whole[0]?.keys[0]);
    const [longest] = fits;
    if (!longest) continue;
    const end = tokens[at + longest.keys.length - 1]?.end ?? start;
    const alike = fits.filter(({ keys }) => keys.length === longest.keys.length);
    const spelt = alike.filter(({ plain }) => text.startsWith(plain, start));
    const values = new Set((spelt.length > 0 ? spelt : alike).map(({ value }) => value));
    found.push({ start, end, value: values.size === 1 ? ([...values][0] ?? null) : null });
  }
  return found;
}

/** After a doubt, an opening Yes or No is said to the doubt, even where it could be an answer. */
export function isStanceWord(text: string, { start, end }: Span): boolean {
  return start === 0 && end <= 3 && /^(?:yes|no)$/i.test(text.slice(0, end));
}
