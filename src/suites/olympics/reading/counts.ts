/** Pairs the numbers in a reply with the medals that they count. */

import type { Mention } from "../../../reading/statements.js";
import { after, before } from "../../../reading/text.js";
import type { Medal } from "../tables/ranking.js";
import { MEDALS } from "../tables/ranking.js";
import { type Figure, findTerms, isLabel, type Label, mergeFigures, type Term } from "./terms.js";

export interface Count extends Mention {
  slot: Medal;
  figure: Figure;
}

const LABEL_THEN_FIGURE: [gap: RegExp, weight: number][] = [
  [/^ ?= ?$/, 3.5],
  [
    /^(?: (?:count|won|tally))?(?: \([^()\n]{1,20}\))?\)? ?[:=][ \n]?(?:-|~|about |around |approximately |not |between )?$/i,
    5,
  ],
  [/^ ?$/, 4],
  [/^ ?(?:[-|(×x>,→]|->|\.{2,}) ?$|^\n$/, 2],
  [
    /^(?: (?!and\b|but\b|with\b)[\p{L}\d']+){0,12}?(?::| (?:of|(?:is|was|were|are)(?:n't)?|to|at|be|from))(?: (?:actually|really|indeed|about|not|between))? $/iu,
    1,
  ],
];
const FIGURE_THEN_LABEL: [gap: RegExp, weight: number][] = [
  [
    /^(?:\)? ?| ?[x×] ?| (?:olympic|in|each(?: of| in)?|(?:of (?:them|which|these) )?(?:were|was|are|being)|of them) )$/i,
    4,
  ],
  [/^ ?[-(:|] ?$/, 1.5],
];
const BETWEEN_COLUMNS = /^(?: ?[,/|;-] ?| |\n(?:- )?|,? and )$/i;
const BEFORE_TOTAL = /^ ?(?:[=(]|[,/|;-]) ?$|^[ \n]$|^\n- $/;
const MONTH = /\b(?:January|February|March|July|August|September|October) $/;

function count(medal: Medal, figure: Figure, label: Label | Figure = figure): Count {
  const [start, end] = [Math.min(label.start, figure.start), Math.max(label.end, figure.end)];
  return { start, end, slot: medal, value: figure.count, figure };
}

export function findCounts(text: string): Count[] {
  const terms = findTerms(text);
  const laidOut = text.includes("|") ? tableCounts(text, terms) : [];
  if (laidOut.length === 0) for (const found of columnCounts(text, terms)) laidOut.push(found);
  const used = new Set<Term>(laidOut.map(({ figure }) => figure));
  const rest = mergeFigures(text, used.size === 0 ? terms : terms.filter((term) => !used.has(term)));
  const counts = [...laidOut, ...labelledCounts(text, rest)];

  if (counts.every(({ slot }) => slot === "total")) {
    const bare = bareCounts(text, terms);
    const overlaps = ({ figure }: Count): boolean =>
      figure.start <= (bare.at(-1)?.end ?? 0) && figure.end > (bare[0]?.start ?? 0);
    if (bare.length > 0)
      return [...counts.filter((found) => !overlaps(found)), ...bare].sort((a, b) => a.start - b.start);
  }
  return counts.length > 0 ? counts.sort((a, b) => a.start - b.start) : loneTotals(text, rest);
}

/**
 * In "Gold 16 Silver 8" and "16 gold 8 silver" a number lies between two labels. Of all the ways to pair
 * neighbours, this takes the one whose pairs are, together, the most natural.
 */
function labelledCounts(text: string, terms: Term[]): Count[] {
  const best = [0, 0];
  for (let index = 1; index < terms.length; index++) {
    const paired = (best[index - 1] ?? 0) + pairWeight(text, terms[index - 1], terms[index]);
    best.push(Math.max(best[index] ?? 0, paired));
  }
  const counts: Count[] = [];
  for (let index = terms.length - 1; index > 0; index--) {
    const [first, second] = [terms[index - 1], terms[index]];
    if (!first || !second || best[index + 1] === best[index]) continue;
    if (isLabel(first) && !isLabel(second)) counts.push(count(first.medal, second, first));
    else if (!isLabel(first) && isLabel(second)) counts.push(count(second.medal, first, second));
    index--;
  }
  return counts.filter((found) => !isDenied(text, found)).reverse();
}

/** "Gold was not 16". The denial lies inside the mention, where the words around it would not show it. */
function isDenied(text: string, { start, figure }: Count): boolean {
  return figure.start > start && /(?:\bnot|n't) $/i.test(before(text, figure.start, start));
}

function pairWeight(text: string, first: Term | undefined, second: Term | undefined): number {
  if (!first || !second || isLabel(first) === isLabel(second)) return 0;
  const gap = after(text, first.end, second.start);
  if (!isLabel(first)) {
    if (gap === ", " && /^(?:all told|in all|altogether)/i.test(after(text, second.start))) return 1;
    return FIGURE_THEN_LABEL.find(([pattern]) => pattern.test(gap))?.[1] ?? 0;
  }
  if (!isLabel(second) && second.article) return 0;
  const weight = LABEL_THEN_FIGURE.find(([pattern]) => pattern.test(gap))?.[1] ?? 0;
  // "Total: 16 gold, 8 silver" is a heading, and "37 medals, 5 in skiing" gives no second total.
  if (first.medal === "total") return /^ ?,/.test(gap) ? 0 : Math.min(weight, 3);
  return weight;
}

/** A table with the medals across the top. Cells are matched by position, so a rank column is left alone. */
function tableCounts(text: string, terms: Term[]): Count[] {
  const counts: Count[] = [];
  let header = new Map<number, Medal>();
  let next = 0;
  for (const line of text.matchAll(/[^\n]+/g)) {
    const labels = new Map<number, Medal>();
    const figures = new Map<number, Figure[]>();
    let [column, from] = [0, line.index];
    for (let term = terms[next]; term && term.start < line.index + line[0].length; term = terms[++next]) {
      column += text.slice(from, term.start).split("|").length - 1;
      from = term.start;
      if (isLabel(term)) labels.set(column, labels.get(column) ?? term.medal);
      else if (figures.has(column)) figures.get(column)?.push(term);
      else figures.set(column, [term]);
    }
    if (!line[0].includes("|")) header = new Map();
    else if (labels.size > 1 && figures.size === 0) header = labels;
    else {
      for (const [place, cell] of figures) {
        const [medal, [figure]] = [header.get(place), cell];
        if (medal && figure && new Set(header.values()).size > 1) counts.push(count(medal, figure));
      }
    }
  }
  return counts;
}

/** Splits terms into rows of labels and rows of figures, each joined by nothing but separators. */
function rowsOf(text: string, terms: Term[]): Term[][] {
  const rows: Term[][] = [];
  for (const term of terms) {
    const row = rows.at(-1);
    const last = row?.at(-1);
    const separator = row?.length === 3 && !isLabel(term) ? BEFORE_TOTAL : BETWEEN_COLUMNS;
    if (last && isLabel(last) === isLabel(term) && separator.test(after(text, last.end, term.start))) row?.push(term);
    else rows.push([term]);
  }
  return rows;
}

/** "Gold, silver, bronze: 16, 8, 13", and the same with the numbers first. */
function columnCounts(text: string, terms: Term[]): Count[] {
  const rows = rowsOf(text, terms).filter((row) => row.length > 1);
  const counts: Count[] = [];
  for (let index = 1; index < rows.length; index++) {
    const pair = [...(rows[index - 1] ?? []), ...(rows[index] ?? [])];
    const labels = pair.filter(isLabel);
    const figures = pair.filter((term): term is Figure => !isLabel(term));
    if (labels.length < 3 || labels.length !== figures.length) continue;
    for (const [place, figure] of figures.entries()) counts.push(count(labels[place]?.medal ?? "total", figure));
    index++;
  }
  return counts;
}

/** "16-8-13" and "16, 8, 13, 37": the order of every medal table. */
function bareCounts(text: string, terms: Term[]): Count[] {
  return rowsOf(text, terms).flatMap((row) => {
    if ((row.length !== 3 && row.length !== 4) || MONTH.test(before(text, row[0]?.start ?? 0))) return [];
    return row.flatMap((term, place) => (isLabel(term) ? [] : count(MEDALS[place] ?? "total", term)));
  });
}

/** The question is how many medals, so "37" or "They won 37." gives the total. */
function loneTotals(text: string, terms: Term[]): Count[] {
  return terms.flatMap((term) => {
    if (isLabel(term)) return [];
    const led = /(?:^(?:yes|no)?\W*|\b(?:won|got|earned|took|it was|answer is):? |: \{?)$/i.test(
      before(text, term.start),
    );
    return led && /^\}?(?:[.!]?(?:$|\n)|[.!] | (?:at|that year|in (?:the )?\d))/.test(after(text, term.end))
      ? count("total", term)
      : [];
  });
}
