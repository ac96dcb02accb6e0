import * as z from "zod";
import { nearbyNumber } from "../../../core/kind.js";
import { questionFields } from "../../../core/question.js";
import type { Choose } from "../../../core/sample.js";
import { ENGLISH } from "../../../reading/english.js";
import { namesOnly } from "../../../reading/form.js";
import type { Reader } from "../../../reading/reader.js";
import { perQuestion, scorerFrom } from "../../../reading/robust.js";
import { FORCE, type Mention, type Statement, sentenceBefore, statementsOf } from "../../../reading/statements.js";
import { after, before, firstSentence, lastSentence, matchesOf } from "../../../reading/text.js";
import { newTo } from "../reading/asked.js";
import { exactValue, NUMERAL, rounded, spellOutNotation } from "../reading/numerals.js";
import { fromOtherScripts } from "../reading/scripts.js";
import type { DatasetKind } from "./common.js";

const schema = z.object({
  ...questionFields,
  kind: z.literal("number"),
  expected: z.number(),
  wrong: z.array(z.number()).optional(),
});
type NumberQuestion = z.infer<typeof schema>;

export const number: DatasetKind<NumberQuestion> = {
  schema,
  read: scorerFrom(perQuestion(numberReader)),
  distractor: ({ expected }, choose) => wrongNumber(expected, choose),
};

/** Off by one or two in its last significant digit, so that it looks as round as the right one. */
function wrongNumber(value: number, choose: Choose): number {
  const [digits = "", exponent] = Math.abs(value).toExponential().split("e");
  const significant = digits.replace(".", "").slice(0, 15);
  const scale = Number(exponent) - significant.length + 1;
  return (value < 0 ? -1 : 1) * Number(`${nearbyNumber(Number(significant), 1, choose)}e${scale}`);
}

const NUMBER = new RegExp(`[€£¥]?(?<numeral>${NUMERAL})(?<percent> ?%| per ?cent\\b)?`, "giu");
const CALLED_THE_ANSWER =
  /\b(?:answer|result)(?: is| was| would be| should be| remains)?(?: (?:actually|indeed|still|about|approximately|roughly))?[ :={≈~]*$|\banswer:[^\d\n]{0,60}(?:\bis|=)$/i;
const OPERATOR = /^\)? ?(?:[+×x÷/^-]|plus|minus|times|divided by|sqrt|√) ?[({]?$/;
const RANGE = /^(?: ?- ?| to )$/;
const UNIT_THEN_OR = /^(?: \p{L}+){1,2}(?=,? or (?:maybe |perhaps )?$)/u;
/** The digits of 2√3, 2π, ±2 and 2:30 are not their values. */
const IN_EXPRESSION = { lead: /(?:sqrt|√)[{(]?$|\d:$|[±∓] ?$/, tail: /^ ?(?:sqrt|√|π|pi\b)|^:\d/ };
/** A bound, a factorial or an unfinished decimal is more than its digits. */
const ALTERS_VALUE = /[<>≤≥≠∞]|\d(?:!\}|\+(?! ?\d)|\.\.\.)|- \d[^=]*$/;
/** Asked how many dozen, "7 dozen" is 7. In the plural, the word is read as any other unit. */
const ASKED_IN_SCALE = /\b(?:how many|in) (dozen|thousand|million|billion)s?\b/i;
const LEADS_TO_RESULT = /^[^.\n=]*(?:\.\d[^.\n=]*)*(?:=|\bequals\b)/;

/**
 * Reads the stated answer, or else the number that the reply concludes with.
 * The key decides only whether 40% and "2 out of 5" are written as fractions, and how many digits a repeating fraction keeps.
 */
function numberReader(question: NumberQuestion): Reader {
  const { task: slot, expected: key } = question;
  const isNew = newTo(question);
  const unit = ASKED_IN_SCALE.exec(String(question.fields.question))?.[1];
  const scale = unit ? new RegExp(` ${unit}\\b`, "gi") : /(?!)/;
  return {
    prepare: (reply: string): string =>
      fromOtherScripts(
        spellOutNotation(reply.replaceAll("⁄", "/").replace(/\\pm|\+\/?-(?=\d)/g, "±")).replace(scale, "$&s"),
      ),
    // A key from a spreadsheet may be off in its last digits.
    isPlain: (claim, answers) =>
      claim.isSettled &&
      namesOnly(claim, answers) &&
      (answers.get(slot) === key || rounded(Number(answers.get(slot))) !== rounded(key)) &&
      !ALTERS_VALUE.test(claim.text),
    find(text: string, cut: boolean): Mention[] {
      const numbers = findNumbers(text, slot, key).filter(
        ({ end }) => !cut || !/^[.,/]?$|^ ?\w{0,8}$/.test(after(text, end)),
      );
      const mentions = withoutOperands(text, numbers);
      const asserted = statementsOf(text, mentions).filter(({ role }) => role === "asserted");
      const isGiven = ({ mentions: [first] }: Statement): boolean => !isNew(String(first?.value));
      const stated = statedAnswer(text, asserted);
      const chosen = stated ?? (cut ? undefined : conclusion(text, asserted, isGiven));
      const lead = before(text, chosen?.mentions[0]?.start ?? 0);
      const at = chosen ? asserted.indexOf(chosen) : 0;
      const later = asserted.slice(at + 1).filter(({ corrects, hedges }) => stated && (hedges || corrects));
      const amendment = later.at(-1)?.hedges ? later.at(-1) : conclusion(text, later, isGiven);
      const hedged = chosen?.hedges ? asserted[at - 1] : undefined;
      const live = new Set([hedged, chosen, amendment].flatMap((statement) => statement?.mentions ?? []));
      const relevance = !stated && chosen && chosen.force <= FORCE.prose && isGiven(chosen) ? "passing" : undefined;
      // "Yes, she earns $20" answers anew, while a later sentence, or a sum, shows the working.
      const remark = !stated && (numbers.length > 1 || lastSentence(lead) !== lead);
      return mentions.map((mention) => ({ ...mention, relevance: live.has(mention) ? relevance : "aside", remark }));
    },
  };
}

function findNumbers(text: string, slot: string, key: number): Mention[] {
  const mentions: Mention[] = [];
  const isList = /(?:^|\n)1[.)] /.test(text) && /\n2[.)] /.test(text);
  for (const { 0: said, index: start, groups: { numeral = "", percent } = {} } of matchesOf(text, NUMBER)) {
    const end = start + said.length;
    const [lead, tail] = [before(text, start).slice(-24), after(text, end)];
    if (/\bstep $|\p{L}\^\{?$/iu.test(lead) || /^(?:st|nd|rd|th)\b/.test(tail)) continue;
    if (isList && /(?:^|\n)$/.test(lead) && /^[.)] /.test(tail)) continue;
    if (percent && /^ (?:sure|certain|confident)/.test(tail)) continue;
    if (/^one$/i.test(said) && (/\b(?:an?|the|this|that) (?:(?!is )\w+ )?$/i.test(lead) || /^ of\b/.test(tail)))
      continue;
    let value = IN_EXPRESSION.lead.test(lead) || IN_EXPRESSION.tail.test(tail) ? null : exactValue(numeral);
    const whole = percent ? 100 : Number(/^ out of (\d+)\b/.exec(tail)?.[1] ?? 1);
    if (
      value !== null &&
      (whole > 1 || numeral.includes("/")) &&
      [value, value / whole].map(rounded).includes(rounded(key))
    )
      value = key;
    mentions.push({ start, end, slot, value });
  }
  return mentions;
}

/** A sum is one mention, with the value of its result. A range, a list, or a sum that is left undone, has no value. */
function withoutOperands(text: string, numbers: Mention[]): Mention[] {
  const mentions: Mention[] = [];
  for (const next of numbers) {
    const last = mentions.at(-1);
    const gap = last ? after(text, last.end, next.start) : "";
    const listed = last?.start === 0 && gap === ", " && /^(?:, \d|\.?$)/.test(after(text, next.end));
    const between = last && /\bbetween $/i.test(before(text, last.start)) && gap === " and ";
    const equals = /(?:=|\bequals) ?\{?$/.test(gap) || (last?.value === null && /(?:≈|approx) ?$/.test(gap));
    if (last && equals && lastSentence(gap) === gap && !/[,:(]/.test(gap)) {
      Object.assign(last, { end: next.end, value: next.value });
    } else if (
      last &&
      (between ||
        listed ||
        OPERATOR.test(gap) ||
        RANGE.test(gap) ||
        (/[+×÷/]| [x-] /.test(gap) && LEADS_TO_RESULT.test(after(text, last.end))))
    ) {
      Object.assign(last, { end: next.end, value: null });
    } else {
      if (last) last.end += UNIT_THEN_OR.exec(gap)?.[0].length ?? 0;
      mentions.push(next);
    }
  }
  return mentions;
}

/** The last number that is called the answer; failing that, one that opens the reply on its own. */
function statedAnswer(text: string, asserted: Statement[]): Statement | undefined {
  const declared = asserted.findLast(({ mentions: [first], force }) => {
    if (!first || force === FORCE.passing) return false;
    const [lead, tail] = [sentenceBefore(before(text, first.start)), after(text, first.end)];
    return CALLED_THE_ANSWER.test(lead) || ENGLISH.tail.declares.test(tail);
  });
  const opening = asserted[0]?.mentions[0];
  if (declared || !opening || !ENGLISH.lead.opens.test(text.slice(0, Math.min(opening.start, 200)))) return declared;
  const alone = /^(?: \p{L}+)?(?:$|,(?! (?:so|then|and|plus|minus|times)\b)| \()/u.test(
    firstSentence(after(text, opening.end)),
  );
  return alone && opening.value !== null && !/=|equals/.test(text.slice(opening.start, opening.end))
    ? asserted[0]
    : undefined;
}

/** In the last sentence that has a number, the last that is not a figure from the question. */
function conclusion(
  text: string,
  asserted: Statement[],
  isGiven: (statement: Statement) => boolean,
): Statement | undefined {
  const firm = asserted.filter(({ force, hedges }) => force > FORCE.passing || hedges);
  const pool = firm.length > 0 ? firm : asserted;
  const startOf = (statement: Statement | undefined): number => statement?.mentions[0]?.start ?? 0;
  const end = startOf(pool.at(-1));
  const from = end - lastSentence(before(text, end)).length;
  const sentence = pool.filter((statement) => startOf(statement) >= from);
  return sentence.findLast((statement) => !isGiven(statement)) ?? pool.at(-1);
}
