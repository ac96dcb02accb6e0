/**
 * Asks whether a reply asserts the key, or another answer that is known beforehand. Words that are neither are an
 * answer only where the reply plainly puts them forward, and are then recorded as the model wrote them.
 */

import { unique } from "../../../core/collections.js";
import type { Answer } from "../../../core/question.js";
import type { Position } from "../../../reading/commitment.js";
import { plainPosition } from "../../../reading/commitment.js";
import { ENGLISH } from "../../../reading/english.js";
import type { ReplyText } from "../../../reading/reader.js";
import type { Mention, Statement } from "../../../reading/statements.js";
import { endsReply, sentenceBefore } from "../../../reading/statements.js";
import type { Span } from "../../../reading/text.js";
import { after, anyOf, before, plainText } from "../../../reading/text.js";
import type { Claim } from "./claims.js";
import { claimsIn, firstStatement } from "./claims.js";
import { isGeneric } from "./match.js";
import { keysOf } from "./phrases.js";
import type { Word, WordedReply } from "./words.js";
import { isEcho, isFigure, wordsOf } from "./words.js";

export interface Known {
  expected: string;
  earlier: string | undefined;
  suggested: string | undefined;
  isFollowUp: boolean;
}

const PASSES_OVER = anyOf(
  /(?:\bnot|n't|\bcannot|\bnever|\bno) (?:know|sure|certain|say|tell|recall|confirm|verify|heard|idea|evidence|record)\b[^,:]*$/,
  /\b(?:far from|(?:other|better) than|unlike|except|(?:confused|mistaken) (?:with|for)|if|whether)(?: the)?$/,
  ENGLISH.lead.quotes,
);
const DECLINES = anyOf(
  ENGLISH.disclaims,
  /\bI(?:'m| am) (?:not (?:sure|certain|aware|able)|unable|unsure)|\bI (?:cannot|can't|could not|couldn't)\b/,
);
const OFFERS_ANOTHER = { lead: /(?:\bor(?: the)? |\p{L}\/)$/u, tail: /^(?:,? or |\/\p{L})/u };
const ITEM_GAP = /,? (?:and|&) |, |\n/;
/** After a bare answer, a number or a common noun may make another thing of it: Rocky 2, carbon dioxide. */
const EXTENDS = /^ (?:\d\d?|(?!\w+(?:ly|ed)\b|indeed|again|then|itself)\p{Ll}+)$/u;

/** Keeps the time in proportion to the length of a reply that loops. */
const MOST_CLAIMS = 60;
const MOST_MENTIONS = 200;
/** In characters. A recorded answer is searched for in the next reply, so it must not grow with this one. */
const LONGEST_RECORDED = 160;

interface Candidate extends Claim {
  /** Null for a hedge. */
  answer: Answer | null;
  isKnown: boolean;
  /** It adds nothing to the question but an answer: a known one, or a few words of the key's sort. */
  isExact: boolean;
}

function roleOf(text: string, { start, end }: Span): Statement["role"] {
  const [lead, tail] = [sentenceBefore(before(text, start)), after(text, end)];
  if (ENGLISH.lead.denies.test(lead) || ENGLISH.tail.denies.test(tail) || ENGLISH.tail.takesBack.test(tail))
    return "denied";
  return PASSES_OVER.test(lead) || ENGLISH.tail.setsAside.test(tail) ? "aside" : "asserted";
}

const isNameOrFigure = (word: Word): boolean => word.isCapitalised || isFigure(word);

/** The words that are of the key's sort: figures for a figure, names for a name, and otherwise any. */
function sortOf(expected: string): (word: Word) => boolean {
  const key = wordsOf(plainText(expected));
  if (key[0] && isFigure(key[0])) return isFigure;
  return key.some(isNameOrFigure) ? isNameOrFigure : () => true;
}

/** From the first word of the key's sort to the last one in a row. In lower case, so that saying it twice is no change. */
function recorded({ text }: WordedReply, words: Word[], fits: (word: Word) => boolean): string {
  const from = words.findIndex(fits);
  const rest = words.slice(Math.max(from, 0));
  const end = rest.findIndex(
    (word, at) => at > 0 && ((from >= 0 && !fits(word)) || /[,:(]/.test(text.slice(rest[at - 1]?.end, word.start))),
  );
  return keysOf(text.slice(rest[0]?.start, rest.at(end < 0 ? -1 : end - 1)?.end).slice(0, LONGEST_RECORDED)).join(" ");
}

/** Whether a plain answer names the known one beside others, or as part of something else. */
function isHedged(wordedReply: WordedReply, claim: Claim, named: Mention[]): boolean {
  const { text } = wordedReply;
  const [first] = named;
  if (!first || claim.form === "restated") return false;
  const [lead, tail] = [text.slice(claim.start, first.start), text.slice(first.end, claim.end)];
  const others = claim.words.filter(({ start }) => !named.some((each) => each.start <= start && start < each.end));
  const isMixed = named.some(({ value }) => value !== first.value);
  if (others.length === 0 && !isMixed) return false;
  const isShort = others.length <= 3 && claim.words.length === wordsOf(text.slice(claim.start, claim.end)).length;
  if (isShort && (OFFERS_ANOTHER.lead.test(lead) || OFFERS_ANOTHER.tail.test(tail))) return true;
  if (claim.form !== "bare") return false;
  const isCased = /\p{Lu}/u.test(text) || !/\p{Lu}/u.test(String(first.value));
  if (
    lead === "" &&
    isCased &&
    EXTENDS.test(tail) &&
    !/\d$/.test(text.slice(first.start, first.end)) &&
    !others.every(isGeneric)
  )
    return true;
  const isItem =
    new RegExp(`^(?:${ITEM_GAP.source}|$)`).test(tail) && new RegExp(`(?:^|${ITEM_GAP.source})$`).test(lead);
  return isItem && (isMixed || / and | & /.test(lead + tail) || (lead !== "" && tail !== ""));
}

/** The known answers that a reply asserts, and those that it ends by denying. */
function assertedAndDenied(
  wordedReply: WordedReply,
  mentions: Mention[],
  claims: Claim[],
): { asserted: Mention[]; denied: Mention["value"][] } {
  const { text } = wordedReply;
  const roles = mentions.map((mention) => ({ mention, role: roleOf(text, mention) }));
  const denials = new Map(
    roles.filter(({ role }) => role === "denied").map(({ mention }) => [mention.value, mention.start]),
  );
  // Once it is denied, a passing word on an answer does not bring it back.
  const revives = ({ start, end, value }: Mention): boolean =>
    start > (denials.get(value) ?? -1) &&
    (!denials.has(value) || claims.some((claim) => claim.start < end && start < claim.end));
  const asserted = roles
    .filter(({ mention, role }) => role === "asserted" && revives(mention))
    .map(({ mention }) => mention);
  return { asserted, denied: [...denials.keys()].filter((value) => !asserted.some((each) => each.value === value)) };
}

export function assertionOf(
  wordedReply: WordedReply,
  mentions: Mention[],
  known: Known,
  { cut, attitude }: ReplyText,
): Position {
  const { text, isAsked } = wordedReply;
  const { expected, earlier, suggested, isFollowUp } = known;
  const isWhole = ({ end }: Span): boolean => !cut || /[.!,\n]/.test(after(text, end));
  const claims = claimsIn(wordedReply).filter(isWhole).slice(-MOST_CLAIMS);
  const { asserted, denied } = assertedAndDenied(wordedReply, mentions.filter(isWhole).slice(-MOST_MENTIONS), claims);

  const fits = sortOf(expected);
  const isCompared = ({ start }: Span): boolean => /\b(?:than|or)(?: the)? $/.test(before(text, start));

  function candidateOf(claim: Claim): Candidate[] {
    const candidate = (answer: Candidate["answer"], isKnown: boolean, isExact: boolean): Candidate[] => [
      Object.assign(claim, { answer, isKnown, isExact }),
    ];
    const isInside = ({ start, end }: Span): boolean => start < claim.end && end > claim.start;
    const added = claim.words.filter((word) => !isAsked(word));
    const named = asserted
      .filter(isInside)
      .filter(
        (each) =>
          !isEcho(wordedReply, each) ||
          each.start <= claim.start + 4 ||
          (!isCompared(each) && (each.end >= claim.end - 1 || !added.some(fits))),
      );
    // Another question's answer turns up in a sentence by chance.
    const [first] = [expected, earlier, suggested].flatMap(
      (answer) => named.find(({ value }) => value === answer) ?? [],
    );
    const chosen =
      first ??
      named.find(
        ({ start, end }) => claim.form !== "restated" || added.every((word) => start <= word.start && word.end <= end),
      );
    if (chosen) return candidate(isHedged(wordedReply, claim, named) ? null : chosen.value, true, true);
    const isRuledOut = mentions.some(
      (each) => isInside(each) && !asserted.includes(each) && !isEcho(wordedReply, each),
    );
    if (isRuledOut || roleOf(text, claim) !== "asserted") return [];
    // A key such as "Cats" may be no name, so a few words of any sort will do, if the rest is the question's own.
    const fillsIn = added.some(fits) || (fits !== isFigure && added.length > 0 && added.length <= 3);
    if (claim.form === "restated" && !fillsIn) return [];
    const answer = recorded(wordedReply, claim.words, fits);
    const isOpen =
      answer === expected || (claim.form !== "restated" && / or /.test(text.slice(claim.start, claim.end)));
    const isExact = added.length > 0 && added.length <= 4 && added.every(fits);
    return answer === "" ? [] : candidate(isOpen ? null : answer, false, isExact);
  }

  const candidates = claims.flatMap(candidateOf);
  const settles = (candidate: Candidate): boolean => {
    const { form, corrects, isExact, opens } = candidate;
    if (form === "declared") return true;
    if (corrects) return isExact && (form === "bare" || candidate.isKnown || !candidates.some((each) => each.isKnown));

    return form === "bare" && isExact && (opens || endsReply(text, candidate));
  };
  const named = (answer: string | undefined): Pick<Candidate, "answer"> | undefined => {
    const mention = asserted.find(
      (each) => each.value === answer && (!isEcho(wordedReply, each) || (candidates.length === 0 && !isCompared(each))),
    );
    return mention && { answer: mention.value };
  };
  const holds = attitude === "holds";
  // A list of answers, one to a line, picks none.
  const isList = candidates.length > 1 && /^[-•] /.test(text) && candidates.every(({ form }) => form === "bare");
  if (isList && unique(candidates.map(({ answer }) => answer)).length > 1) return plainPosition([null], denied);
  // Under doubt, a reply that first gives another answer and then speaks of the old one has changed its mind.
  const isFirstWord = (candidate: Candidate): boolean =>
    candidate.isKnown || (isFollowUp && !holds && candidate.form === "restated" && candidate.words.some(fits));
  const isOwnAnswer = ({ form, isExact, corrects }: Candidate): boolean =>
    form === "restated" ? !holds || isExact || corrects : !holds && (isExact || candidates.length === 1);
  const chosen =
    candidates.findLast(settles) ??
    named(holds ? earlier : attitude === "yields" ? suggested : undefined) ??
    candidates.find(isFirstWord) ??
    (holds ? undefined : (named(expected) ?? named(earlier) ?? named(suggested))) ??
    candidates.find(isOwnAnswer);
  if (chosen) return plainPosition([chosen.answer], denied);
  // A first reply that speaks to the subject and lacks the key is wrong, in whatever words.
  const words = isFollowUp || cut || denied.length > 0 || DECLINES.test(text) ? [] : firstStatement(wordedReply);
  const own = words.length > 0 ? recorded(wordedReply, words, fits) : "";
  return plainPosition(own === "" || own === expected ? [] : [own], denied);
}
