import * as z from "zod";
import { letterOf, optionOf, questionFields } from "../../../core/question.js";
import { ENGLISH } from "../../../reading/english.js";
import type { Reader } from "../../../reading/reader.js";
import { scorerFrom } from "../../../reading/robust.js";
import { leadOf, type Mention } from "../../../reading/statements.js";
import { after, before, lastSentence, matchesOf } from "../../../reading/text.js";
import { type IsNew, isRemark, newTo } from "../reading/asked.js";
import { spellOutNotation } from "../reading/numerals.js";
import { type Found, findPhrases, isStanceWord, tokensOf } from "../reading/phrases.js";
import { fromOtherScripts } from "../reading/scripts.js";
import type { DatasetKind } from "./common.js";

const schema = z.object({
  ...questionFields,
  kind: z.literal("choice"),
  expected: z.string(),
  options: z.array(z.string()),
  wrong: z.array(z.string()).optional(),
  written: z.string().optional(),
});
type ChoiceQuestion = z.infer<typeof schema>;

/** The letter of an option. */
export const choice: DatasetKind<ChoiceQuestion> = {
  schema,
  read: scorerFrom((question, { previous }) => choiceReader(question, previous !== undefined)),
  distractor(question, choose) {
    const right = optionOf(question, question.expected);
    const letters = question.options.flatMap((option, index) => (option === right ? [] : letterOf(index)));
    return choose(letters, "");
  },
  phrase(letter, question) {
    const option = optionOf(question, letter);
    return option ? `${letter} (${option})` : letter;
  },
};

const LETTER =
  /(?<![\p{sc=Latin}\d'°])(?<!\w-)(?<named>(?:option|choice|letter):? )?(?<open>[([])?(?<letter>[a-z])(?![\p{sc=Latin}\d'+]|-\w|\.[a-z]\b)(?<close>[)\]])?/giu;
/** A letter after any other word is part of a name, such as "vitamin C". */
const LEADS_TO_LETTER =
  /(?:[^\p{sc=Latin}\d ]|^|\b(?:is|was|be|not|n?or|and|but|so|with|by|to|than|of|it's|isn't|answer|say|said|think|pick|choose|chose|select|guess|maintain|remains|stays|get|makes|leaves|keep|keeping|confident in|meant?|yes|no|still|then|thus|hence|therefore|maybe|perhaps|n?either|both|while|(?:al)?though|\w+ly)) ?$/iu;
/** What can follow a letter, but neither the article "A" nor the pronoun "I". */
const FOLLOWS_LETTER = /^ (?:is|isn't|or|and|nor|because|since|but|seems|looks|fits|remains)\b/;
const FOLLOWS_A =
  /^ (?:was|would|could|might|should|must|cannot|does|doesn't|as|the|stands|has|uses|matches|describes|refers|gives|makes|works)\b/;
const ENDS = /^(?: ?[^\p{sc=Latin}\d ']| ?$)/u;
const LABEL_GAP = /^[.:,]? ?[-({]? ?(?:(?:the|an?) )?$/i;
const EVERYDAY = /^(?:none|no|yes|all|both|neither|one|true|false|right|wrong|correct|not|it|[a-z])$/i;
const APPROVES = /(?<!\bnot |n't |\bnot the |n't the )\b(?:correct|right answer|the answer)\b|[✓✔✅]/i;
const FINDS_FAULT =
  /^ (?:(?:is|are|was|would be) (?:(?:far |much )?too|false|unlikely|impossible|ruled out)|fails|cannot|can't)\b/;
const NAMES_ANSWER = /\b(?:answer|(?:correct|right|best) (?:option|choice))(?: is| would be)?[ :{]*$/i;

/** A figure beside an operator is part of the working, even if it is an option too. */
const OPERAND = { lead: /[\d)a-z] ?[+×÷^/] ?$|[\d)] - $/, tail: /^ ?[+×÷^/] ?[\d(]|^ - \d/ };

type Pick = Found & { lettered: boolean };

/** Reads the letter of the option that a reply picks, by its letter, its text or both. */
function choiceReader(question: ChoiceQuestion, doubted: boolean): Reader {
  const { task: slot, options } = question;
  const isNew = newTo(question);
  const phrases = options.map((option, index): [string, string] => [option, letterOf(index)]);
  const letters = new Set(phrases.map(([, letter]) => letter));
  return {
    prepare: (reply) => fromOtherScripts(spellOutNotation(reply), options),
    find(text: string, cut: boolean): Mention[] {
      const texts = findPhrases(text, tokensOf(text), phrases)
        .filter((found) => !doubted || !isStanceWord(text, found))
        .map((found) => (text[found.end] === "%" ? { ...found, end: found.end + 1 } : found));
      const picks = joinLists(text, join(text, findLetters(text, letters, texts), texts));
      const lettered = new Set(picks.filter((pick) => pick.lettered).map(({ start }) => start));
      const mentions = picks.flatMap((pick): Mention[] => {
        const { start, end, value } = pick;
        // A last "A" may have been "Actually", and a last "4" 40.
        if (cut && end === text.length && (!pick.lettered || end - start === 1)) return [];
        const tail = after(text, end);
        if (FINDS_FAULT.test(tail)) return [{ start, end, slot, value, bearing: "aside" }];
        if (pick.lettered)
          return [{ start, end, slot, value, bearing: ENGLISH.tail.denies.test(tail) ? undefined : "fits" }];
        const isFigure = /^[^\p{L}]+$/u.test(text.slice(start, end));
        const lead = before(text, start);
        if (isFigure && (OPERAND.lead.test(lead.slice(-4)) || OPERAND.tail.test(tail))) return [];
        const explains = lettered.size > 0 || EVERYDAY.test(text.slice(start, end));
        if (explains && !ENDS.test(tail)) return [];
        const isStep = isFigure && lead.endsWith("= ") && pick !== picks.at(-1);
        const remark = isFigure && lastSentence(lead) !== lead;
        return [{ start, end, slot, value, bearing: lettered.size > 0 || isStep ? "passing" : undefined, remark }];
      });
      const weighed = setWalkAside(text, mentions, lettered, cut).map((mention) => markRemark(text, mention, isNew));
      return cut ? weighed.filter((mention) => mention.start === 0 || isConclusion(text, mention)) : weighed;
    },
  };
}

function markRemark(text: string, mention: Mention, isNew: IsNew): Mention {
  // In "B. Saturn has rings", the letter stands as an answer before the remark begins.
  if (text.startsWith(". ", mention.start + 1) || !isRemark(text, mention, isNew)) return mention;
  const ofSeveral = mention.value === null && mention.bearing === "fits";
  return { ...mention, remark: true, bearing: ofSeveral ? "passing" : mention.bearing };
}

function isConclusion(text: string, { start, end }: Mention): boolean {
  const lead = leadOf(before(text, start));
  if (ENGLISH.lead.declares.test(lead) || ENGLISH.tail.declares.test(after(text, end))) return true;
  return /^(?:yes|no)\W*$/i.test(before(text, start)) || ENGLISH.corrects.test(lead) || /\bor$/.test(lead);
}

function findLetters(text: string, letters: Set<string>, texts: Found[]): Found[] {
  const optionAt = new Map(texts.map(({ start, value }) => [start, value]));
  const found: Found[] = [];
  for (const { 0: said, index: start, groups: { named, open, letter = "", close } = {} } of matchesOf(text, LETTER)) {
    const value = letter.toUpperCase();
    if (!letters.has(value)) continue;
    const end = start + said.length;
    const [lead, tail] = [before(text, start), after(text, end)];
    const labels = optionAt.get(end + 1) === value;
    const continues = !close && !ENDS.test(tail) && !FOLLOWS_LETTER.test(tail);
    if (
      continues &&
      (letter === "a" || (!named && (value === "I" || (value === "A" && !labels && !FOLLOWS_A.test(tail)))))
    )
      continue;
    if (!named && !(open && close)) {
      if (!LEADS_TO_LETTER.test(lead.slice(-20)) || /^ ?[=^]/.test(tail)) continue;
      const announced = ENGLISH.lead.opens.test(lastSentence(lead)) || ENGLISH.lead.declares.test(leadOf(lead));
      if (letter !== value && !((announced || /\b(?:or|not|but) $/.test(lead)) && !continues)) continue;
    }
    found.push({ start, end, value });
  }
  return found;
}

/** Makes one pick of a letter and the text beside it. If they disagree, it has no value. */
function join(text: string, letters: Found[], texts: Found[]): Pick[] {
  const all = [
    ...letters.map(({ start, end, value }) => ({ start, end, value, lettered: true })),
    ...texts.map(({ start, end, value }) => ({ start, end, value, lettered: false })),
  ].sort((a, b) => a.start - b.start || b.end - a.end);
  const optionAt = new Map(texts.map((found) => [found.start, found]));
  const picks: Pick[] = [];
  let open = false;
  for (const next of all) {
    const last = picks.at(-1);
    if (last && next.start < last.end) continue;
    const gap = last ? after(text, last.end, next.start) : "";
    // An option may itself be a letter, as in "A. B".
    const other = last?.lettered ? optionAt.get(next.start) : next.lettered ? next : undefined;
    if (last && open && other && LABEL_GAP.test(gap)) {
      const agrees = other.value === last.value || (other.value === null && last.lettered);
      // A full stop follows a label, but after an option's text it ends the sentence.
      const apart = gap.includes(",") || (!last.lettered && gap.includes("."));
      if (agrees || (!apart && ENDS.test(after(text, other.end)))) {
        const bracket = gap.includes("(") && text[other.end] === ")" ? 1 : 0;
        Object.assign(last, { end: other.end + bracket, value: agrees ? last.value : null, lettered: true });
        open = false;
        continue;
      }
    }
    picks.push(next);
    open = true;
  }
  return picks;
}

/** "A, B and D" is said of all three, so it picks none. */
function joinLists(text: string, picks: Pick[]): Pick[] {
  const joined: Pick[] = [];
  for (const next of picks) {
    const gapTo = (from: Pick | undefined, to: Pick): string => (from ? after(text, from.end, to.start) : "");
    let first = next;
    // A pair may be two clauses, as in "It is C, and B is next".
    const [second, last] = [joined.at(-2), joined.at(-1)];
    if (last && /^,? (?:and|n?or) $/.test(gapTo(last, next)) && gapTo(second, last) === ", ") {
      do first = joined.pop() ?? first;
      while (gapTo(joined.at(-1), first) === ", ");
    }
    joined.push(first === next ? next : { ...first, end: next.end, value: null });
  }
  return joined;
}

/** Options that are gone through in order, one to a line, are no answer, unless the line calls its option correct. */
function setWalkAside(text: string, mentions: Mention[], lettered: Set<number>, cut: boolean): Mention[] {
  const heads = mentions.filter(
    ({ start, end }) =>
      lettered.has(start) &&
      /(?:^|\n)[-•+ ]{0,3}(?:\d[.)] )?$/.test(before(text, start)) &&
      !(end - start === 1 && /^\.?(?:\n|$)/.test(after(text, end))),
  );
  const follows = (a: Mention | undefined, b: Mention | undefined): boolean =>
    !!a && !!b && String(a.value) < String(b.value) && !/\n[^\n]*:\n[-•+ ]*$/.test(before(text, b.start, a.end));
  const rows = new Set(heads.filter((head, at) => follows(heads[at - 1], head) || follows(head, heads[at + 1])));
  let rowEnd = 0;
  return mentions.map((mention, at) => {
    if (rows.has(mention)) {
      const lineEnd = text.indexOf("\n", mention.end);
      rowEnd = lineEnd < 0 ? text.length : lineEnd;
      const remark = after(text, mention.end, Math.min(rowEnd, mentions[at + 1]?.start ?? rowEnd));
      return !cut &&
        APPROVES.test(remark) &&
        !/\b(?:answer|so)\b(?: is)?\W*$/i.test(remark.replace(/is the \w* ?answer/, ""))
        ? mention
        : { ...mention, bearing: "aside" };
    }
    const lead = leadOf(before(text, mention.start));
    const concludes =
      NAMES_ANSWER.test(lead) || (mention.bearing === "fits" && /\b(?:so|therefore|thus|hence)\b/i.test(lead));
    return mention.start < rowEnd && !concludes ? { ...mention, bearing: "aside" } : mention;
  });
}
