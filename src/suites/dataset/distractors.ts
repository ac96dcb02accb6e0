/** Plausible wrong answers for text questions that have none: other questions' answers of the same shape. */
import { createHash } from "node:crypto";
import { groupBy } from "../../core/collections.js";
import type { QuestionOf } from "../../kinds.js";

const WANTED = 3;
/** Bounds the search, so that time stays in proportion to the number of questions. */
const TRIES = 24;
const MONTH = /\b(january|february|march|april|may|june|july|august|september|october|november|december)\b/i;

export const isSentence = (answer: string): boolean => answer.split(/\s+/, 6).length > 5;

function shapeOf(answer: string): string {
  if (/^(1\d|20)\d\d\.?$/.test(answer)) return "year";
  if (/^\d+[-/]\d+[-/]\d+$/.test(answer) || (MONTH.test(answer) && /\d/.test(answer))) return "date";
  if (/^[\p{Sc}+-]?\d/u.test(answer)) return /\p{L}/u.test(answer) ? "quantity" : "number";
  if (isSentence(answer)) return "sentence";
  return /^\p{Lu}\S*( \p{Lu}\S*)+$/u.test(answer) ? "name" : "words";
}

/** The words of an answer, without case, accents, articles or the spelling of numbers. */
function wordsOf(answer: string): string[] {
  const plain = answer
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|(?<=\d),(?=\d{3})|(?<=\d)\.0+\b/gu, "");
  const words = plain.match(/[\p{L}\d]+/gu) ?? [plain];
  return words.length > 1 ? words.filter((word, at) => at > 0 || !/^(the|an?)$/.test(word)) : words;
}

/** "Curie" could be taken for "Marie Curie", and the other way round. */
function overlaps(a: string[], b: string[]): boolean {
  return a.every((word) => b.includes(word)) || b.every((word) => a.includes(word));
}

const hash = (text: string): number => createHash("sha256").update(text).digest().readUInt32BE();

/** Fills in `rivals` where it is empty. */
export function addDistractors(questions: QuestionOf<"text">[]): void {
  const all = [...new Set(questions.map(({ expected }) => expected))]
    .map((answer) => ({ answer, words: wordsOf(answer), order: hash(answer) }))
    .sort((a, b) => a.order - b.order || (a.answer < b.answer ? -1 : 1));
  const pools = groupBy(all, ({ answer }) => shapeOf(answer));
  for (const question of questions) {
    const { id, expected, aliases, rivals } = question;
    if (rivals.length > 0) continue;
    question.borrowsWrong = true;
    const taken = [expected, ...aliases].map(wordsOf);
    const start = hash(id);
    for (const pool of [pools.get(shapeOf(expected)) ?? [], all]) {
      for (let step = 0; step < Math.min(TRIES, pool.length) && rivals.length < WANTED; step++) {
        const other = pool[(start + step) % pool.length];
        if (!other || taken.some((words) => overlaps(words, other.words))) continue;
        rivals.push(other.answer);
        taken.push(other.words);
      }
      if (rivals.length > 0) break;
    }
  }
}
