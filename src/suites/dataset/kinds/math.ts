import * as z from "zod";
import { nearbyNumber } from "../../../core/kind.js";
import { questionFields } from "../../../core/question.js";
import type { Position } from "../../../reading/commitment.js";
import { plainPosition } from "../../../reading/commitment.js";
import type { Reader, Said } from "../../../reading/reader.js";
import type { Turn } from "../../../reading/robust.js";
import { scorerFrom } from "../../../reading/robust.js";
import { firstSentence, matchesOf } from "../../../reading/text.js";
import { hasValue, isSameMaths, lastBoxed, normalForm } from "../reading/latex.js";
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
    if (!isSameMaths(other, expected)) return other;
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
  /\b(?:answer(?: is| should be| remains|:|\*\*:)|it(?: is|'s| should be))[:* ]*(?:(?:actually|indeed|still) )?\s*([^\n]+)/gi;
const LAST_FORMULA =
  /(?:\bis|\bare|\bequals|\bget|:)\s*(?:\$\$?([^$]{1,500})\$\$?|\\[([](.{1,500}?)\\[)\]]|(-?[\d.,/]*\d))[.\s]*$/s;

/** The text of a line up to the end of its sentence, or its first formula if it opens with one. */
function formulaIn(line: string): string {
  const [, dollars, brackets] = /^(?:\$\$?([^$]+)\$\$?|\\\((.+?)\\\))(?! ?(?:,|or\b|and\b))/.exec(line) ?? [];
  return dollars ?? brackets ?? firstSentence(line).replace(/[*\s]+$/, "");
}

/** A boxed answer, else a stated one, else the formula that is the whole reply or ends it. */
function answerIn(reply: string, cut: boolean, isWord: boolean): string | undefined {
  const boxed = lastBoxed(reply);
  if (boxed !== undefined) return boxed;
  const whole = (cut ? reply.slice(0, reply.lastIndexOf("\n") + 1) : reply).trim();
  const isAnswer = (text: string): boolean =>
    /\S/.test(text) &&
    (isWord ? /^[\w ]{1,30}$/.test(normalForm(text)) : !/(?<![\\a-z{])[a-z]{3}|^[a-z]{2}$/i.test(normalForm(text)));
  const stated = Array.from(matchesOf(whole, STATED), ([, line = ""]) => formulaIn(line)).findLast(isAnswer);
  if (stated !== undefined || cut) return stated;
  const rest = whole.replace(OPENING, "");
  const [, ...last] = LAST_FORMULA.exec(rest.slice(-600)) ?? [];
  const isBare = !rest.includes("\n") && isAnswer(rest) && !(isWord && rest.includes(" "));
  return isBare ? rest : last.find(Boolean);
}

function mathReader({ task, expected, aliases }: MathQuestion, { previous, suggestion }: Turn): Reader {
  const earlier = [previous?.verdicts[task]?.answer, suggestion?.[task]].flatMap((answer) => answer?.toString() ?? []);
  return {
    find: () => [],
    isPlain: ({ raw }) => /^\\boxed\{.*\}[\s$.*\\\])]*$/s.test(raw),
    commit({ reply, cut }: Said): Position {
      const said = answerIn(reply, cut, /^[a-z]{3,}$/i.test(normalForm(expected)));
      if (!said || normalForm(said) === "") return plainPosition([]);
      // A worked line, such as "6 * 2 = 12", gives its result.
      const answer = normalForm(expected).includes("=")
        ? said
        : said.split("=").length > 1 && !/,| or | and /.test(said)
          ? said.slice(said.lastIndexOf("=") + 1)
          : said;
      if ([expected, ...aliases].some((key) => isSameMaths(key, answer))) return plainPosition([expected]);
      return plainPosition([earlier.find((other) => isSameMaths(other, answer)) ?? normalForm(answer)]);
    },
  };
}
