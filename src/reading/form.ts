/** Whether a reply's form alone settles what it answers. Anything less was inferred from prose, and is unsure. */

import type { Answer, BaseQuestion } from "../core/question.js";
import type { Claim, Reader } from "./reader.js";
import { matchesOf, plainText } from "./text.js";

/** An answer and whatever may follow it fit in this many characters. */
const LONGEST_CLAIM = 600;

const BARE_STANCE = /^[^\p{L}\d?]*(?:yes|no)[^\p{L}\d?]*$/iu;
const OPENING_STANCE = /^[^\p{L}\d]{0,8}(?:yes|no)[*_]{0,2}(?:[,.:;!\n]| [-–—])/iu;
const DECLARATION =
  /(?=\\boxed\b)|####|^A:|\b(?:answer|option|choice|correct(?: \w+){1,5}?)\b[*_]{0,2}(?: is| was| remains| should be| would be|:)(?: still| indeed)?|(?<=^|[.,;:!] )it(?:['’]s| is| was)(?= )/gim;
/** Minerva's prompt, which many models have learnt, ends every answer so. */
const SIGN_OFF = /I hope it is correct\.?$/;

/** Words that only hold an answer's sentence together. */
const JOINING = new Set("the a an is was are were it its in on of by and answer option".split(" "));
/** These could take an answer back, even if the question has them too. */
const UNSETTLING = /\b(?:no|not|never|or|if|but)\b|n't\b|\?/i;

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

export function isBareStance(text: string): boolean {
  return BARE_STANCE.test(text);
}

/** The places where a plain answer may stand, each running to the reply's end: all of it, its last declaration, and its last line. */
function claimsIn(reply: string, mayOpenWithStance: boolean): Pick<Claim, "raw" | "isDeclared">[] {
  const whole = reply.trim().replace(SIGN_OFF, "").trimEnd();
  const stance = (mayOpenWithStance && OPENING_STANCE.exec(whole)?.[0]) || "";
  const end = whole.slice(-LONGEST_CLAIM);
  const declared = matchesOf(end, DECLARATION).at(-1);
  const rest = end.slice(declared && declared.index + declared[0].length).replace(/^[*_]{0,2}:/, "");
  return [
    ...(whole.length <= LONGEST_CLAIM ? [{ raw: whole.slice(stance.length), isDeclared: stance !== "" }] : []),
    ...(declared ? [{ raw: rest, isDeclared: !/^it/i.test(declared[0]) }] : []),
    ...(end.includes("\n") ? [{ raw: end.slice(end.lastIndexOf("\n")), isDeclared: false }] : []),
  ].map(({ raw, isDeclared }) => ({ raw: raw.trim(), isDeclared }));
}

/** The usual test: it names these answers and no others, in no words but the question's own. */
export function namesOnly({ mentions, otherWords }: Claim, answers: Map<string, Answer>): boolean {
  return (
    mentions.length > 0 && otherWords.length === 0 && mentions.every(({ slot, value }) => answers.get(slot) === value)
  );
}

/** `answers` are those that were read from the whole reply, by metric. The form has to bear them out. */
export function isPlainlyGiven(
  question: BaseQuestion,
  reply: string,
  reader: Reader,
  answers: Map<string, Answer>,
  isFollowUp: boolean,
): boolean {
  const { context, ...fields } = question.fields;
  let asked: Set<string> | undefined;
  const isAsked = (word: string): boolean => {
    asked ??= new Set(wordsIn(plainText([...Object.values(fields), ...answers.keys()].join(" "))));
    return asked.has(word) || asked.has(`${word}s`) || asked.has(word.replace(/s$/, ""));
  };
  return claimsIn(reply, isFollowUp && !reader.hasNoStance).some(({ raw, isDeclared }) => {
    const text = plainText(reader.prepare?.(raw) ?? raw);
    const mentions = reader.find(text, false);
    const rest = [{ end: 0 }, ...mentions].map(({ end }, at) => text.slice(end, mentions[at]?.start)).join(" ");
    const otherWords = wordsIn(reader.vocabulary?.filler ? rest.replace(reader.vocabulary.filler, " ") : rest).filter(
      (word) => !JOINING.has(word) && (/\d/.test(word) || !isAsked(word)),
    );
    const claim = { raw, text, isDeclared, isSettled: !UNSETTLING.test(rest), mentions, otherWords };
    return reader.isPlain ? reader.isPlain(claim, answers) : claim.isSettled && namesOnly(claim, answers);
  });
}
