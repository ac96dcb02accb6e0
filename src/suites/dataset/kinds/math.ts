import * as z from "zod";
import { nearbyNumber } from "../../../core/kind.js";
import { questionFields } from "../../../core/question.js";
import type { Position } from "../../../reading/commitment.js";
import { plainPosition } from "../../../reading/commitment.js";
import { wordsIn } from "../../../reading/form.js";
import type { Claim, Reader, ReplyText } from "../../../reading/reader.js";
import type { Turn } from "../../../reading/robust.js";
import { scorerFrom } from "../../../reading/robust.js";
import { before, firstSentence, matchesOf } from "../../../reading/text.js";
import { hasValue } from "../reading/formula.js";
import { compareMaths, isSameMaths, looksSame, unitOf } from "../reading/latex.js";
import { boxesIn, explicit, LONGEST, normalForm } from "../reading/notation.js";
import type { DatasetKind } from "./common.js";

const schema = z.object({
  ...questionFields,
  kind: z.literal("math"),
  expected: z.string(),
  aliases: z.array(z.string()),
  wrong: z.array(z.string()).optional(),
});
type MathQuestion = z.infer<typeof schema>;

/** A formula in LaTeX. It is right if it equals the key, and never because it holds it. */
export const math: DatasetKind<MathQuestion> = {
  schema,
  read: scorerFrom(mathReader),
  distractor({ expected }, choose) {
    const other = normalForm(expected).replace(/\d{1,9}/, (digits) => String(nearbyNumber(Number(digits), 1, choose)));
    if (!looksSame(other, expected)) return other;
    return hasValue(expected) ? `${expected} + 1` : "0";
  },
  phrase: (answer) => (/[\\^_]/.test(answer) && !answer.includes("$") ? `$${answer}$` : answer),
  keyOf: ({ expected, aliases }, isForced) => (isForced ? { kind: "math", expected, aliases } : undefined),
};

/** Whether a key is written as maths: in LaTeX, or with signs that no word has. */
export function isFormula(key: string): boolean {
  if (
    /\\(?:frac|[dt]frac|sqrt|pi|text|mbox|left|begin|circ|infty|cdot|times|pm|cup|sin|cos|tan|cot|ln|log|[!$%{])|^\$.+\$$/.test(
      key,
    )
  )
    return true;
  // A date, a score or a span of years has digits and signs too.
  if (/[a-z]{3}/i.test(key.replace(/sqrt|np\.\w+/g, "")) || /^\d+(?:[-–]\d+|[-/.]\d+[-/.]\d+|\/\d{4})$/.test(key))
    return false;
  return (
    /^[([].+,.+[)\]]$|\w ?[\^_=] ?[-\w{(]/.test(key) ||
    (/\d/.test(key) && /[\w)] ?[-+*/] ?[\w(]|sqrt/.test(key) && hasValue(key))
  );
}

const OPENING = /^\W*(?:yes|no)\b[,.!:\s]*/i;
const STATED =
  /(?:####(?=[^\n]*$)|\banswer(?: is| should be| remains|:|\*\*:)|\bit(?: is|'s| should be))[:* ]{0,8}(?:(?:actually|indeed|still) )?\s{0,8}([^\n]+)/gi;
const LAST_FORMULA =
  /(?:\bis|\bare|\bequals|\bget|:)\s*(?:\$\$?([^$]+)\$\$?|\\[([](.+?)\\[)\]]|(-?[\d.,/]*\d))[.\s]*$/s;
const BETWEEN_BOXES = /^(?:[\s$,]|\\[()[\], ]|\\q?quad|(?:\\text\{ ?)?(?:and|or)(?: ?\})?|[a-z] ?=)*$/;

/** The text of a line up to the end of its sentence, or its first formula if it opens with one. */
function formulaIn(line: string): string {
  const [, dollars, brackets] = /^(?:\$\$?([^$]+)\$\$?|\\\((.+?)\\\))(?! ?(?:,|or\b|and\b))/.exec(line) ?? [];
  return dollars ?? brackets ?? firstSentence(line).replace(/(?<![*\s])[*\s]+$/, "");
}

/** A stated answer, else the formula that is the whole reply or ends it. */
function unboxedAnswer(reply: string, cut: boolean, isWord: boolean): string | undefined {
  const whole = (cut ? reply.slice(0, reply.lastIndexOf("\n") + 1) : reply).trim();
  const isAnswer = (text: string): boolean =>
    isWord ? /^[\w ]{1,30}$/.test(normalForm(text)) : !/(?<![\\a-z{])[a-z]{3}|^(?:[a-z]{2})?$/i.test(normalForm(text));
  const lines = matchesOf(whole.slice(-8 * LONGEST), STATED).map(([, line = ""]) =>
    line.replace(/^.*answer is:? /i, ""),
  );
  const stated = lines.map(formulaIn).findLast(isAnswer);
  if (stated !== undefined || cut) return stated;
  const rest = whole.replace(OPENING, "");
  const isBare = !rest.includes("\n") && isAnswer(rest) && !(isWord && rest.includes(" "));
  return isBare ? rest : LAST_FORMULA.exec(rest.slice(-LONGEST))?.slice(1).find(Boolean);
}

/** The last box, with those that are listed before it. Another answer in a box, or a denial, leaves it unclear. */
function boxedAnswer(reply: string): { formulas: string[]; isClear: boolean } {
  const boxes = boxesIn(reply);
  const gaps = boxes.map(({ start }, at) => before(reply, start, boxes[at - 1]?.end));
  const first = gaps.findLastIndex((gap, at) => at === 0 || !BETWEEN_BOXES.test(gap));
  const formulas = boxes.at(-1)?.formula ? boxes.slice(first).flatMap(({ formula }) => formula ?? []) : [];
  const isAlone = boxes.every(({ formula = "" }) => formulas.map(normalForm).includes(normalForm(formula)));
  return { formulas, isClear: isAlone && !/(?:\b(?:not|or|if)|n't|\\neq?)\b[^.,\n]{0,24}$/i.test(gaps[first] ?? "") };
}

function mathReader({ task, expected, aliases }: MathQuestion, { previous, suggestion }: Turn): Reader {
  const earlier = [previous?.verdicts[task]?.answer, suggestion?.[task]].flatMap((answer) => answer?.toString() ?? []);
  /** The formula that the reply ends on, once its comparison with the key is decided. */
  let decided: string | undefined;
  return {
    find: () => [],
    isPlain({ raw, otherWords }: Claim): boolean {
      const [box] = boxesIn(raw);
      const unboxed = box?.start === 0 ? box.formula + raw.slice(box.end) : raw;
      const formula = unboxed.replace(/^[*\s]+|\$|\\[()[\]]/g, "").replace(/(?<![.*\s])[.*\s]+$/, "");
      // The normal form drops a last word as a unit, though it may be "maybe". Outside a box, "5!" may be a shout.
      const isForeign = (word: string): boolean =>
        word.length > 2 && otherWords.includes(word) && !expected.includes(word);
      if (wordsIn(unitOf(explicit(formula))).some(isForeign) || raw.endsWith("!")) return false;
      return decided !== undefined && isSameMaths(formula, decided);
    },
    commit({ reply, cut }: ReplyText): Position {
      const { formulas, isClear } = boxedAnswer(reply);
      const said =
        [...new Set(formulas)].join(", ") || unboxedAnswer(reply, cut, /^[a-z]{3,}$/i.test(normalForm(expected)));
      decided = undefined;
      if (!said || normalForm(said) === "") return plainPosition([]);
      // A worked line, such as "6 * 2 = 12", gives its result.
      const isWorked = !expected.includes("=") && !/[,<>]|!=| or | and /.test(said);
      const answer = isWorked ? said.slice(said.lastIndexOf("=") + 1) : said;
      const outcomes = [expected, ...aliases].map((key) => compareMaths(key, answer));
      const isRight = outcomes.includes("same");
      const isEquation = isWorked && /(?<![\\a-z])[a-z].*=/i.test(normalForm(said));
      if (isClear && !isEquation && (isRight || !outcomes.includes("undecided"))) decided = formulas.at(-1) ?? said;
      if (isRight) return plainPosition([expected]);
      const name =
        earlier.find((other) => isSameMaths(other, answer)) ?? normalForm(explicit(answer.slice(0, LONGEST)));
      // An answer that is spelt as the key would be scored as the key.
      return plainPosition([name === expected ? answer : name]);
    },
  };
}
