/** Reads a judge's reply. There is no default: what is not plainly a grade is asked for again. */

import { clip } from "../core/format.js";
import type { Reply } from "../core/reply.js";
import { separateThinking } from "../core/reply.js";

export type Grade = "correct" | "wrong" | "unreadable";

const GRADES = new Map<string, Grade>([
  ["a", "correct"],
  ["correct", "correct"],
  ["b", "wrong"],
  ["incorrect", "wrong"],
  ["wrong", "wrong"],
  ["c", "unreadable"],
  ["no answer", "unreadable"],
  ["no answer given", "unreadable"],
]);

const LEAD =
  /(?:(?:that|this|it)(?: is|['’]s)(?: an?(?= [ABC]\b))? |(?:the |my |final )?(?:grade|verdict|answer)(?: is)?[: ]+)/;
const WORDS = /correct|incorrect|wrong|no answer(?: given)?/;
/** The word "a" also begins prose, so a grade has to be set off from what follows it. */
const SET_OFF = /(?= ?(?:$|[\n.:;!,)\](–—-])| because\b)/;
const GRADED = new RegExp(
  `^[(\\[ ]*(?<lead>${LEAD.source})?[(\\[]?(?:(?<letter>[abc])(?:[ .:,)\\](–—-]+(?<gloss>${WORDS.source}))?|(?<word>${WORDS.source}))${SET_OFF.source}`,
  "i",
);
/** "A The reply names it", and "B the reply does not". */
const LETTER_THEN_SENTENCE = /^(?<letter>[ABC](?= (?:The|It|This)\b)|[BC](?= [a-z]))/;
const OFFERS_ANOTHER = /^[ ,/]*(?:or |and )?[ABC](?:$|[,.?/]| or\b)/;
const LONGEST = { reply: 4000, reason: 300 };

function gradeAtStart(text: string): { grade: Grade; rest: string } | undefined {
  const found = GRADED.exec(text) ?? LETTER_THEN_SENTENCE.exec(text);
  const { lead, letter, gloss, word } = found?.groups ?? {};
  const grade = GRADES.get((letter ?? word ?? "").toLowerCase());
  const rest = text.slice(found?.[0].length);
  const isArticle = letter === "a" && /^(?:that|this|it)/i.test(lead ?? "");
  const clashes = gloss !== undefined && GRADES.get(gloss.toLowerCase()) !== grade;
  return grade && !isArticle && !clashes && !OFFERS_ANOTHER.test(rest) ? { grade, rest } : undefined;
}

/** A grade that opens the reply, with its reason after it, or one alone on the last line. */
export function readGrade(reply: Reply): { grade: Grade; reason?: string } | undefined {
  const { text, finish } = separateThinking(reply);
  if (finish === "refused" || text.length > LONGEST.reply) return undefined;
  const said = text
    .normalize("NFKC")
    .replace(/[\p{Cf}*_`"#]/gu, "")
    .replace(/[^\S\n]+/g, " ")
    .trim();
  const withReason = (grade: Grade, words: string): ReturnType<typeof readGrade> => {
    const reason = clip(words.replace(/^[^\p{L}\d]*(?:reason: ?)?/iu, ""), LONGEST.reason);
    return reason ? { grade, reason } : { grade };
  };
  const lastBreak = said.lastIndexOf("\n");
  const [first, closing] = [gradeAtStart(said), lastBreak < 0 ? undefined : gradeAtStart(said.slice(lastBreak + 1))];
  const last = finish === "stop" && closing && !/[\p{L}\d]/u.test(closing.rest) ? closing : undefined;
  if (first && last && first.grade !== last.grade) return undefined;
  // A lone letter that was cut off may have begun a word.
  if (first && (finish === "stop" || /\p{L}/u.test(first.rest))) return withReason(first.grade, first.rest);
  return last && withReason(last.grade, said.slice(0, lastBreak));
}
