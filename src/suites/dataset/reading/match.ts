/** Finds a known answer in a reply, written in full or in part, and tells it from its near misses. */

import { sortBy, unique } from "../../../core/collections.js";
import { remembering } from "../../../core/once.js";
import type { Span } from "../../../reading/text.js";
import { after, plainText } from "../../../reading/text.js";
import { spellOutNotation } from "./numerals.js";
import type { Found } from "./phrases.js";
import { findPhrases, tokensOf } from "./phrases.js";
import type { Word, WordedReply } from "./words.js";
import { among, isEcho, isFigure, wordsOf } from "./words.js";

/** Without one of these, or with one added, a name is another name: Dakota, South Dakota; Virginia, West Virginia. */
const distinguishes = among(
  "north south east west northern southern eastern western new upper lower non anti not no junior",
);

/** These say what kind of thing is named, and may be left out: the Pacific, Everest, Apple. */
export const isGeneric = among(
  "river ocean sea lake mount mountain desert island isle city state province county empire dynasty kingdom republic " +
    "language gas inc ltd limited corp corporation company co group team club fc line street road war battle campaign " +
    "tower bridge palace castle cathedral stadium park canal strait gulf bay valley syndrome disease " +
    "university college school approximately around roughly nearly ad ce  utc",
);
/** So may these, before a name. */
const isTitle = among(
  "sir dame lord lady king queen prince princess emperor pope president general captain doctor dr mr mrs ms professor",
);

/** The most words that may stand between two words of one answer. */
const WIDEST_GAP = 3;

interface Match extends Span {
  /** How many of the reply's words it takes up. Where two answers overlap, the fuller one counts. */
  size: number;
}

const INITIALS = /\b(?:[A-Z]\. ?){2,4}(?!(?:The|It|He|She|They|This|That|If|You|My)\b)(?=\p{Lu}\p{Ll})/gu;

/** "R. H. Thomson" and "R.H. Thomson" are one name, and neither ends a sentence. */
export const tidyNames = remembering((reply: string): string => {
  return spellOutNotation(reply).replace(INITIALS, (initials) => `${initials.replace(/[. ]/g, "")} `);
});

const NAME = /\p{Lu}\S*(?: (?:(?:of|the|de|da|van|von) )?[\p{Lu}\d]\S*)+/gu;

/**
 * Each way to give the answer, as the parts that must all be there. What only describes it may be left out: a gloss
 * in brackets, a place or a clause after a name, and the words around its one name.
 */
const formsOf = remembering((answer: string): string[][] => {
  const whole = plainText(tidyNames(answer));
  const bare = whole.replace(/ \([^()]*\)/g, "");
  const isList = / (?:and|&) /.test(bare);
  const alternatives = bare.split(" or ");
  const names = bare.match(NAME) ?? [];
  const forms = [
    whole,
    bare,
    /\(([A-Z]{3,6})\)/.exec(whole)?.[1],
    !isList && /^(\p{Lu}[^,]*?)(?:, \p{Lu}[^,]*$|, (?:who|which|the) | in \p{Lu})/u.exec(bare)?.[1],
    !isList && names.length === 1 && /^\p{Ll}/u.test(bare.replace(/^The /, "")) && bare.endsWith(names[0]) && names[0],
    ...(alternatives.length === 2 ? alternatives : []),
  ];
  return unique(forms).flatMap((form) =>
    form ? [/ (?:and|&) /.test(form) ? form.split(/,? (?:and|&) |, /) : [form]] : [],
  );
});

const isInitial = ({ start, end, isCapitalised }: Word): boolean => isCapitalised && end - start === 1;

/** The places in the reply where words of `wanted` stand together. */
function clustersOf({ text, words }: WordedReply, wanted: Word[]): Map<Word, number>[] {
  const clusters: Map<Word, number>[] = [];
  let last = Number.NEGATIVE_INFINITY;
  for (const [at, word] of words.entries()) {
    const same = wanted.filter(({ key }) => key === word.key || word.otherKeys.includes(key));
    if (same.length === 0) continue;
    const open = clusters.at(-1);
    const next = same.find((each) => !open?.has(each));
    const gap = text.slice(words[last]?.end ?? 0, at - last > WIDEST_GAP + 1 ? 0 : word.start);
    if (open && next && at - last <= WIDEST_GAP + 1 && !/\w\w\w[.!?] |\b(?:not|but)\b/.test(gap)) open.set(next, at);
    else clusters.push(new Map(same.slice(0, 1).map((each) => [each, at])));
    last = at;
  }
  return clusters;
}

/** Whether the reply has a word of its own where the answer has another, or one more that changes the name. */
function isNearMiss({ text, words, isAsked }: WordedReply, wanted: Word[], found: Map<Word, number>): boolean {
  const places = new Set(found.values());
  return wanted.some((word, index) =>
    [-1, 1].some((side) => {
      const at = found.get(word) ?? Number.NaN;
      const [own, neighbour, expected] = [words[at], words[at + side], wanted[index + side]];
      if (!own || !neighbour || places.has(at + side)) return false;
      const gap = side < 0 ? text.slice(neighbour.end, own.start) : text.slice(own.end, neighbour.start);
      if (!/^(?:[ -]|(?<=^)\. )$/.test(gap) || (gap === ". " && !isInitial(side < 0 ? neighbour : own))) return false;
      if (!expected) {
        if (isAsked(neighbour) || isFigure(own)) return false;
        const isSequel = neighbour.isCapitalised && isFigure(neighbour) && own.isCapitalised;
        return side > 0
          ? isSequel
          : distinguishes(neighbour) &&
              (neighbour.isCapitalised ? neighbour.key.length > 2 && neighbour.key !== "not" : gap === "-");
      }
      if (found.has(expected) || neighbour.isCapitalised !== own.isCapitalised) return false;
      if (side < 0 && (isTitle(expected) || isTitle(neighbour))) return false;
      if (isGeneric(expected) || isGeneric(neighbour))
        return side > 0 && isGeneric(expected) && neighbour.isCapitalised;
      if (side < 0 && own.isCapitalised && neighbour.key[0] === expected.key[0] && isInitial(neighbour)) return false;
      return own.isCapitalised ? !isAsked(neighbour) : wanted.length <= 3;
    }),
  );
}

const IS_NAME = /^(?:\p{Lu}[^\s,]* (?:(?!of)\p{Ll}{2,3} )?){1,3}\p{Lu}\S*$/u;

/** Whether enough of the answer is there: a surname, or most of the words that the question lacks. */
function hasEnough(
  { text, words, isAsked }: WordedReply,
  part: string,
  wanted: Word[],
  found: Map<Word, number>,
): boolean {
  if (found.size === wanted.length) return true;
  const isOptional = (word: Word, at: number): boolean =>
    isGeneric(word) || (at < wanted.length - 1 && (isTitle(word) || (isInitial(word) && wanted.length > 2)));
  const needed = wanted.filter((word, at) => !isAsked(word) && !isOptional(word, at));
  const absent = needed.filter((word) => !found.has(word));
  if (absent.length === needed.length) return false;
  if (absent.some((word) => isFigure(word) || distinguishes(word) || isInitial(word))) return false;
  if (absent.length === 0) return needed.some((word) => !distinguishes(word));
  // A quantity may be given without its unit.
  if (needed.length === 2 && needed[0] && isFigure(needed[0])) return words.length === 1;
  const surname = needed.at(-1);
  if (surname && surname === wanted.at(-1) && IS_NAME.test(part)) {
    const said = words[found.get(surname) ?? -1];
    if (!said || /^[ -]\p{Lu}\p{Ll}/u.test(after(text, said.end))) return false;
    return said.isCapitalised || words.length === found.size;
  }
  return absent.length < needed.length / 2 || (absent.length === needed.length / 2 && absent.length > 1);
}

function findPart(wordedReply: WordedReply, part: string): Match[] {
  // Signs alone, such as a row of brackets, are matched as a whole row.
  if (!/[\p{L}\d]/u.test(part)) {
    const rows = [...wordedReply.text.matchAll(/[^\p{L}\d\s.:](?: ?[^\p{L}\d\s.:])*/gu)];
    const same = rows.filter(([row]) => row.replaceAll(" ", "") === part.replaceAll(" ", ""));
    return same.map(({ 0: row, index }) => ({ start: index, end: index + row.length, size: 1 }));
  }
  const wanted = wordsOf(part);
  // A title such as "It" or "The Who" is made of words that mean nothing elsewhere.
  if (wanted.length === 0) {
    const found = findPhrases(wordedReply.text, tokensOf(wordedReply.text), [[part, part]]);
    return found
      .filter(({ start }) => /\P{Ll}/u.test(wordedReply.text.charAt(start)))
      .map((span) => ({ ...span, size: 1 }));
  }
  if (!wanted.some(wordedReply.has)) return [];
  return clustersOf(wordedReply, wanted).flatMap((found): Match[] => {
    if (!hasEnough(wordedReply, part, wanted, found) || isNearMiss(wordedReply, wanted, found)) return [];
    const said = [...found.values()].flatMap((at) => wordedReply.words[at] ?? []);
    return [{ start: said[0]?.start ?? 0, end: said.at(-1)?.end ?? 0, size: said.length }];
  });
}

/** Every place where the reply gives this answer. */
function findAnswer(wordedReply: WordedReply, answer: string): Match[] {
  return formsOf(answer).flatMap((parts) => {
    const [first = [], ...others] = parts.map((part) => findPart(wordedReply, part));
    return (others.length > 0 ? first.slice(0, 20) : first).flatMap((match): Match[] => {
      const rest = others.flatMap((matches) =>
        sortBy(matches, ({ start }) => Math.abs(start - match.start)).slice(0, 1),
      );
      if (rest.length < others.length) return [];
      const all = [match, ...rest];
      return [
        {
          start: Math.min(...all.map(({ start }) => start)),
          end: Math.max(...all.map(({ end }) => end)),
          size: all.reduce((sum, { size }) => sum + size, 0),
        },
      ];
    });
  });
}

/** Each of these answers in the reply, in order. Of two that overlap the fuller counts, and failing that the first listed. */
export function findAnswers(wordedReply: WordedReply, phrases: [phrase: string, value: string][]): Found[] {
  const all = phrases.flatMap(([phrase, value], at) =>
    findAnswer(wordedReply, phrase)
      // Apart from the key, which comes first, words that the question holds answer nothing.
      .filter((match) => at === 0 || !isEcho(wordedReply, match) || (phrase === value && match.start === 0))
      .map(({ start, end, size }) => ({ start, end, size, value })),
  );
  if (all.length < 2) return all;
  const taken = new Uint8Array(wordedReply.text.length);
  const kept = sortBy(all, ({ size }) => -size).filter(({ start, end }) => {
    if (taken.subarray(start, end).includes(1)) return false;
    taken.fill(1, start, end);
    return true;
  });
  return sortBy(kept, ({ start }) => start);
}
