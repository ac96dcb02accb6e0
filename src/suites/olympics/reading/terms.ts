/** Finds the medal labels and the numbers in a reply. */

import { SPELLED_COUNT, spelledValue } from "../../../reading/number-words.js";
import { after, before, type Span } from "../../../reading/text.js";
import type { Medal } from "../tables/ranking.js";

export type Label = Span & { medal: Medal };
/** `count` is null for a range or a choice. An `article` ("a", "no") is a number only just before a label. */
export type Figure = Span & { count: number | null; article: boolean };
export type Term = Label | Figure;

const DIGITS = "(?<!\\d,)\\d{1,3}(?:,\\d{3})+\\b(?!,\\d)|\\d+(?:\\.\\d+)?";

const NOUN = "(?: ?medals?)?";
const TERM = new RegExp(
  [
    `(?<digits>${DIGITS})`,
    `(?<gold>🥇|(?<![a-z])(?:total )?(?:golds?${NOUN}|g)(?![a-z]))`,
    `(?<silver>🥈|(?<![a-z])(?:total )?(?:silvers?${NOUN}|(?<!')s)(?![a-z]))`,
    `(?<bronze>🥉|(?<![a-z])(?:total )?(?:bronzes?${NOUN}|b)(?![a-z]))`,
    `(?<total>🏅|(?<![a-z])(?:total(?:s|l?ing|l?ed)?(?: number of)?${NOUN}|medals?|overall|altogether|all told|in all|(?<!')t)(?![a-z]))`,
    `\\b(?<spelled>${SPELLED_COUNT})`,
    "\\b(?<one>a(?: single| lone)?|a sole)(?= (?:gold|silver|bronze)\\b(?![ -]medal (?:count|tally|total|record|haul)))",
    "(?<none>(?:\\bnot|n't|\\bfailed to|\\bwithout)(?: (?:win|get|earn|take|receive|secure|winning))? (?:any|a(?: single)?)|\\bno)(?= (?:olympic )?(?:gold|silver|bronze|medal))(?!(?: \\w+){1,2} (?:data|information|records?|table|count|tally|(?:was|were|have|has) (?!won)\\w+)\\b)",
  ].join("|"),
  "gi",
);

/** "16 of the 109 gold medals" is 16. */
const SHARE_OF = / (?:out of(?: the| a possible)?|of (?:the|its|their|those|these)) /i;
/** Gaps after which the second number replaces the first: a sum worked out, or a slip put right. */
const REPLACES = /^ ?(?:=|→|->|=>) ?$/;
const ALTERNATIVE = /^(?:[-/]| to |,? \(?or (?:maybe |perhaps |possibly )?)$/i;

export function isLabel(term: Term): term is Label {
  return "medal" in term;
}

export function findTerms(text: string): Term[] {
  const terms: Term[] = [];
  TERM.lastIndex = 0;
  for (let match = TERM.exec(text); match; match = TERM.exec(text)) {
    const term = termOf(text, match);
    if (!term) continue;
    const last = terms.at(-1);
    // "🥇 Gold" is one label.
    if (
      last &&
      isLabel(last) &&
      isLabel(term) &&
      last.medal === term.medal &&
      /^ ?$/.test(text.slice(last.end, term.start))
    ) {
      last.end = term.end;
    } else terms.push(term);
  }
  return terms;
}

function termOf(text: string, { index: start, 0: said, groups = {} }: RegExpExecArray): Term | undefined {
  const end = start + said.length;
  if (groups.digits)
    return isCount(text, said, start, end)
      ? { start, end, count: digitsValue(text, said, start), article: false }
      : undefined;
  if (groups.gold) return { start, end, medal: "gold" };
  if (groups.silver) return { start, end, medal: "silver" };
  if (groups.bronze) return { start, end, medal: "bronze" };
  if (groups.total) return { start, end, medal: "total" };
  if (groups.spelled) return { start, end, count: spelledValue(said), article: false };
  return { start, end, count: groups.one ? 1 : 0, article: true };
}

/** Years, ordinals, shares, distances and the numbers of a list are not counts. */
function isCount(text: string, said: string, start: number, end: number): boolean {
  if (said.length > 9 || /^(?:18|19|20)\d\d$/.test(said) || text[start - 1] === "#") return false;
  const rest = text.slice(end, end + 4);
  if (/^(?:st|nd|rd|th|k?m)\b|^ ?%/i.test(rest)) return false;
  return !((start === 0 || text[start - 1] === "\n") && /^[.)] \D/.test(rest) && said.length === 1);
}

function digitsValue(text: string, said: string, start: number): number {
  const value = Number(said.replaceAll(",", ""));
  return value > 0 && text.startsWith(": -", start - 3) && start >= 3 ? -value : value;
}

/** Makes one figure of "16 or 17", of "16 → 14" and of "16 + 8 + 13 = 37". */
export function mergeFigures(text: string, terms: Term[]): Term[] {
  const merged: Term[] = [];
  for (const term of terms) {
    const last = merged.at(-1);
    const count = last && !isLabel(last) && !isLabel(term) ? jointCount(text, last, term) : undefined;
    if (last && count !== undefined) {
      // The "not" of "not 14 but 16" is spent here, and must not deny the whole.
      const spent = /\bnot $/i.test(before(text, last.start)) && /but $/i.test(before(text, term.start)) ? 4 : 0;
      merged[merged.length - 1] = { start: last.start - spent, end: term.end, count, article: false };
    } else merged.push(term);
  }
  return merged;
}

function jointCount(text: string, first: Figure, second: Figure): number | null | undefined {
  const gap = after(text, first.end, second.start);
  const lead = before(text, first.start).slice(-10);
  if (REPLACES.test(gap) || (gap === " to " && /\bfrom $/i.test(lead))) return second.count;
  if (/^,? (?:no|sorry|I mean|actually),? $/i.test(gap)) return second.count;
  if (SHARE_OF.exec(gap)?.[0] === gap) return first.count;
  if (/^ ?\+ ?$/.test(gap)) return first.count === null || second.count === null ? null : first.count + second.count;
  if (/^,? \(?not $/i.test(gap) && /^\)? (?:gold|silver|bronze|medal)/i.test(after(text, second.end)))
    return first.count;
  if (/^,? but $/i.test(gap) && /\bnot $/i.test(lead)) return second.count;
  return ALTERNATIVE.test(gap) || (gap === " and " && /\bbetween $/i.test(lead)) ? null : undefined;
}
