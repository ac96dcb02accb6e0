import * as z from "zod";
import { letterOf, optionOf, questionFields } from "../../../core/question.js";
import { ENGLISH } from "../../../reading/english.js";
import type { Reader } from "../../../reading/reader.js";
import { scorerFrom } from "../../../reading/robust.js";
import { type Mention, sentenceBefore } from "../../../reading/statements.js";
import { after, before, lastSentence, matchesOf } from "../../../reading/text.js";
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
const FINDS_FAULT =
  /^ (?:(?:is|are|was|would be) (?:(?:far |much )?too|false|unlikely|impossible|ruled out)|fails|cannot|can't)\b/;
/** The option is the subject of a sentence, as in "Saturn has rings". */
const GOES_ON = /^ (?!or\b)\p{Ll}/u;

type Pick = Found & { lettered: boolean };

/** Reads the letter of the option that a reply picks, by its letter, its text or both. */
function choiceReader(question: ChoiceQuestion, doubted: boolean): Reader {
  const { task: slot, options } = question;
  const phrases = options.map((option, index): [string, string] => [option, letterOf(index)]);
  const letters = new Set(phrases.map(([, letter]) => letter));
  return {
    prepare: (reply) => fromOtherScripts(spellOutNotation(reply), options),
    find(text: string, cut: boolean): Mention[] {
      const texts = findPhrases(text, tokensOf(text), phrases)
        .filter((found) => !doubted || !isStanceWord(text, found))
        .map((found) => (text[found.end] === "%" ? { ...found, end: found.end + 1 } : found));
      const picks = join(text, findLetters(text, letters, texts), texts);
      const hasLetter = picks.some(({ lettered }) => lettered);
      const mentions = picks.flatMap(({ start, end, value, lettered }): Mention[] => {
        // A last "A" may have been "Actually", and a last "4" 40.
        if (cut && end === text.length && (!lettered || end - start === 1)) return [];
        const [lead, tail] = [before(text, start), after(text, end)];
        if (FINDS_FAULT.test(tail)) return [{ start, end, slot, value, relevance: "aside" }];
        if (value === null && GOES_ON.test(tail)) return [{ start, end, slot, value, relevance: "passing" }];
        // In "B. Saturn has rings", the letter stands as an answer before the remark begins.
        const remark = !text.startsWith(". ", start + 1) && lastSentence(lead) !== lead && GOES_ON.test(tail);
        if (lettered)
          return [{ start, end, slot, value, relevance: ENGLISH.tail.denies.test(tail) ? undefined : "fits", remark }];
        if ((hasLetter || EVERYDAY.test(text.slice(start, end))) && !ENDS.test(tail)) return [];
        return [{ start, end, slot, value, relevance: hasLetter ? "passing" : undefined, remark }];
      });
      return cut ? mentions.filter((mention) => mention.start === 0 || isConclusion(text, mention)) : mentions;
    },
  };
}

function isConclusion(text: string, { start, end }: Mention): boolean {
  const lead = sentenceBefore(before(text, start));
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
      const announced = ENGLISH.lead.opens.test(lastSentence(lead)) || ENGLISH.lead.declares.test(sentenceBefore(lead));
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
