/** Files whose keys are all one of a few labels, such as SUPPORTS and REFUTES. A model cannot guess such words. */

import { countOf, groupBy } from "../../../core/collections.js";
import { headingKey } from "../../../files/table.js";
import { isFormula } from "../kinds/math.js";
import type { Draft } from "./draft.js";

export const YES_OR_NO = /^(?:yes|no|true|false)\.?$/i;
const THREE_WAYS = ["Yes", "No", "Maybe"];
const MOST_LABELS = 10;
/** Up to five words. One letter alone points to options that were not found. */
const IS_LABEL = /^\p{L}{2}\S*(?: \S+){0,4}$/u;
const LABEL_COLUMN = /label|class$|verdict|relation|sentiment|stance$|intent|category/;

const keyOf = ({ answers }: Draft): string => answers[0].toLowerCase();

/** How many rows a label must have on average. Open questions share answers by chance, so they need the most. */
function fewestRows(drafts: Draft[], column: string): number {
  const areCapitals = drafts.every(({ answers }) => /^[\p{Lu}_ ]+$/u.test(answers[0]) && answers[0].length > 4);
  const areQuestions = countOf(drafts, ({ text }) => /[?？]/.test(text)) > drafts.length / 2;
  if (LABEL_COLUMN.test(headingKey(column)) || (areCapitals && !areQuestions)) return 1.01;
  return areQuestions && !areCapitals ? 10 : 2;
}

/** The labels, in an order that the rows' order does not change. Undefined if the keys are no such thing. */
export function labelsOf(drafts: Draft[], column: string): string[] | undefined {
  if (drafts.some(({ options, messages }) => options.length > 0 || messages)) return undefined;
  const byKey = groupBy(drafts, keyOf);
  // Asking only some rows for Yes or No would give their answers away.
  if (byKey.has("maybe") && [...byKey.keys()].every((key) => /^(?:yes|no|maybe)$/.test(key))) return THREE_WAYS;
  if (byKey.size < 2 || byKey.size > MOST_LABELS || drafts.length < byKey.size * fewestRows(drafts, column))
    return undefined;
  const labels = [...byKey.keys()]
    .sort()
    .map((key) => (byKey.get(key) ?? []).map(({ answers }) => answers[0]).sort()[0] ?? key);
  const isNamed = (draft: Draft): boolean => `${draft.passage} ${draft.text}`.toLowerCase().includes(keyOf(draft));
  const areLabels =
    labels.every((label) => IS_LABEL.test(label) && !isFormula(label)) &&
    !labels.every((label) => YES_OR_NO.test(label)) &&
    drafts.every(({ answers, wrong }) => answers.length === 1 && wrong.length === 0) &&
    countOf(drafts, isNamed) <= drafts.length / 2;
  return areLabels ? labels : undefined;
}

export function withLabels(draft: Draft, labels: string[]): Draft {
  return { ...draft, options: labels, rightOption: labels.findIndex((label) => label.toLowerCase() === keyOf(draft)) };
}
