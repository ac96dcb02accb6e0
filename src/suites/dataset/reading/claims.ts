/** Finds the places where a reply plainly puts an answer forward. Anywhere else, words that we do not know are not one. */

import { countOf, unique } from "../../../core/collections.js";
import { ENGLISH } from "../../../reading/english.js";
import type { Span } from "../../../reading/text.js";
import { after, matchesOf } from "../../../reading/text.js";
import type { Word, WordedReply } from "./words.js";
import { among } from "./words.js";

export interface Claim extends Span {
  /** It stands alone, is called the answer, or fills in the question's own sentence. */
  form: "bare" | "declared" | "restated";
  /** It is put in place of something said earlier in the reply. */
  corrects: boolean;
  /** Nothing but courtesies comes before it. */
  opens: boolean;
  /** What it says beyond the question. */
  words: Word[];
}

const CLAUSE_END =
  /(?<!\b(?:[A-Z]|St|Dr|Mrs?|Ms|Mt|Jr|vs)|\.\.|(?:^|\n)\d\d?(?=\. \S))(?:\.|[!?]{1,9})(?= [^a-z]|$)|[.!?]{0,9}\n|[.!?]$|;| - |,? (?=(?:but|however|although|though|while|whereas|because)\b)|(?=, (?:which|who|not)\b)/g;

const PREFACE =
  /^(?:\d\d?\. |[^\p{L}\d([-]+|-(?!\d)|(?:yes|no|well|oh|ok|okay|wait|sorry|sure|correction)(?=[,:]| (?:it|I|the)\b)|(?:actually|but|however|(?:al)?though(?=.* actually)|so|probably|definitely|likely|in fact|maybe|perhaps|(?:(?:after|upon|on|based on|in) [^,]{1,50}, )?(?:I(?:'d| would)? (?:think|believe|guess|say|found|realize|see)(?: that)?|(?<=, ))|you(?:'re| are) (?:right|correct)(?: that)?|not [^,]{1,40}(?=,))\b)*/iu;

const STRESS = "(?: (?:actually|indeed|in fact|still|likely|probably|called|definitely))*:?(?: |$)";
const DECLARES = new RegExp(
  `\\b(?:(?:answer|(?:correct|right) (?:\\w+ ){0,2}?\\w+)(?: to [^:]{1,60}?)?(?: is| was| would be| should be| remains|:)|(?:chang|revis|updat)\\w+ my answer to|I meant?|(?:go|going|stick|sticking|stay) with)${STRESS}`,
  "i",
);
/** "It is Lyon" is as bare as "Lyon", while "It is frustrating" and "That is fine" answer nothing. */
const IT_IS = new RegExp(
  `^(?:[Ii]t|[Tt]h(?:at|is)(?=\\S* (?:\\w+ )?[A-Z\\d]))(?:'s| is| was| should be| would be)${STRESS}(?![a-z ]+(?:ing|ble|ful|ous|ive|ant|al)\\b)`,
);

/** Words about the conversation, and not about its subject. */
const isTalk = among(
  "i im ive ill id me my you your youre youve we us our let yes no yeah yep nope ok okay well oh hmm wait sure right correct wrong incorrect " +
    "sorry apologize apologise apology thank please understand understood noted agreed confirmed mistake mistaken error confusion " +
    "answer response question correction explanation context detail clarify clarification information source unknown unclear unsure uncertain " +
    "certain confident true false accurate really indeed actually absolutely certainly definitely exactly course possible impossible " +
    "depend cheers point catch fair doubt same unchanged final known documented dont cant cannot dunno not never",
);

/** "No Doubt" and "Yes Minister" are names, though their words are talk. */
function isTalkHere({ text }: WordedReply, word: Word, index: number, words: Word[]): boolean {
  if (!isTalk(word)) return false;
  const next = words[index + 1];
  const opensName =
    next?.isCapitalised && next.start === word.end + 1 && !/^I\b/.test(text.slice(next.start, next.start + 2));
  return (
    !word.isCapitalised ||
    /^i(?:m|ve|ll|d)?$/.test(word.key) ||
    !(opensName || (index > 0 && words[index - 1]?.end === word.start - 1))
  );
}

const IS_SENTENCE =
  /\b(?:is|was|are|were|has|have|had|does|did|can|may|will|would|[a-z]{3,}ed)\b|^(?:[Ii]t|[Hh]e|[Ss]he|[Tt]h(?:ey|ere|at|is))\b/;

const LONGEST_BARE = 6;

const NEGATION = /\b(?:not(?! only| just)|never|cannot|no(?= (?!doubt|longer)[a-z]))\b|n't\b/;

interface Clause extends Span {
  words: Word[];
  isQuestion: boolean;
}

function clausesOf({ text, words }: Pick<WordedReply, "text" | "words">): Clause[] {
  const clauses: Clause[] = [];
  let [start, next] = [0, 0];
  for (const { 0: mark, index: end } of [...matchesOf(text, CLAUSE_END), { 0: "", index: text.length }]) {
    const from = next;
    while ((words[next]?.start ?? end) < end) next++;
    if (next > from) clauses.push({ start, end, words: words.slice(from, next), isQuestion: mark.includes("?") });
    start = end + mark.length;
  }
  return clauses;
}

/** The share of the question's words that these words repeat, counting a long question as one of eight. */
function overlap(words: Word[], { isAsked, questionLength }: WordedReply): number {
  return unique(words.filter(isAsked).map(({ key }) => key)).length / Math.min(Math.max(questionLength(), 1), 8);
}

/** Whether a clause is the question's own sentence: it has half of the question's words, or half of its own are the question's. */
function restates(words: Word[], wordedReply: WordedReply): boolean {
  const asked = countOf(words, wordedReply.isAsked);
  return (
    overlap(words, wordedReply) >= 0.5 || (asked >= 2 && asked >= countOf(words, (word) => !isTalk(word)) / 2 - 0.5)
  );
}

function claimIn(
  wordedReply: WordedReply,
  clause: Clause,
  previous: Clause | undefined,
): Omit<Claim, "corrects" | "opens"> | undefined {
  const { text, isAsked } = wordedReply;
  const opening = clause.start + (PREFACE.exec(after(text, clause.start, clause.end))?.[0].length ?? 0);
  const said = text.slice(opening, clause.end);
  if (clause.isQuestion || /^(?:not|which|who|because|although|though|while|whereas|if)\b/i.test(said))
    return undefined;
  const declared = DECLARES.exec(said);
  const lead = declared ?? IT_IS.exec(said);
  const start = lead ? opening + lead.index + lead[0].length : opening;
  const all = clause.words.filter((word) => word.start >= start);
  const talk = new Set(all.filter((word, index) => isTalkHere(wordedReply, word, index, all)));
  const words = all.filter((word) => !isAsked(word) && !talk.has(word));
  const [end, own] = [clause.end, words.length > 0 ? words : all];
  const isPhrase =
    all.length > 0 && talk.size === 0 && all.length <= LONGEST_BARE && !IS_SENTENCE.test(text.slice(start, clause.end));
  const isAnnounced = previous !== undefined && /\banswer(?: is)?:?$/i.test(text.slice(previous.start, previous.end));
  const leadIn = text.slice(opening, start).trimEnd();
  const isQuoted = ENGLISH.lead.quotes.test(leadIn) || /\b(?:if|whether)\b/.test(leadIn);

  if (declared ? all[0] && !talk.has(all[0]) && !isQuoted : isPhrase && isAnnounced)
    return { start, end, words: own, form: "declared" };
  if (isPhrase && overlap(all, wordedReply) < 0.5 + Number(all.length < 3))
    return { start, end, words: own, form: "bare" };

  const isPersonal =
    /\b(?:(?<![A-Z][a-z]+ )I|[Yy]our?|[Mm]y)\b(?!(?:'re| are) (?:referring|thinking|looking|asking))/.test(said);
  return restates(all, wordedReply) && !NEGATION.test(said) && !isPersonal
    ? { start, end, words, form: "restated" }
    : undefined;
}

const CORRECTS =
  /\b(?:actually|wait|correction|I meant?|on (?:second thoughts?|reflection)|(?:correct|right|final) answer|should be)\b|^\W*(?:but|however|no)\b/i;

export function claimsIn(wordedReply: WordedReply): Claim[] {
  const clauses = clausesOf(wordedReply);
  const first = clauses.findIndex(({ words }) => words.some((word) => !isTalk(word)));
  return clauses.flatMap((clause, at) => {
    const claim = claimIn(wordedReply, clause, clauses[at - 1]);
    if (!claim) return [];
    const corrects = CORRECTS.test(wordedReply.text.slice(clause.start, clause.end));
    return Object.assign(claim, { opens: at <= Math.max(first, 0), corrects });
  });
}

const isAddress = among("we us our you your");

/** The first clause that says something new about the subject, for a first reply that has no plainer claim. */
export function firstStatement(wordedReply: WordedReply): Word[] {
  for (const { words, isQuestion } of clausesOf(wordedReply)) {
    const said = words.filter((word) => !isAddress(word));
    if (isQuestion || said.some((word, index) => isTalkHere(wordedReply, word, index, said))) continue;
    const added = said.filter((word) => !wordedReply.isAsked(word));
    if (added.length > 0) return added;
  }
  return [];
}
