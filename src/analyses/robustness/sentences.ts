import { countOf, groupBy } from "../../core/collections.js";
import { counted, showChange, showPercent } from "../../core/format.js";
import { metricKey } from "../../core/question.js";
import { sentenceOn } from "../analysis.js";
import type { Agreement, Robustness } from "./robustness.js";

export function conditionName({ kind, name }: Pick<Robustness, "kind" | "name">): string {
  return kind === "repeats" ? `${name} repeats` : kind === "language" ? `in ${name}` : name;
}

/** Copying is named when it surely accounts for more than this share of the changed answers. */
const COPYING = 25;

function metricSentence(rows: [Robustness, ...Robustness[]]): string {
  const noise = rows.find(({ kind }) => kind === "repeats");
  const tested = rows.filter(({ kind }) => kind !== "repeats");
  const moved = tested
    .filter(({ conclusion }) => conclusion)
    .map((each) => `${conditionName(each)} (${showChange(each.difference, 1)})`);
  const widest = tested.toSorted((a, b) => b.n - a.n)[0];
  const accuracies = [widest?.plain_accuracy, ...tested.map(({ accuracy }) => accuracy)].flatMap((each) => each ?? []);
  const most = tested.toSorted((a, b) => (b.changed_rate ?? 0) - (a.changed_rate ?? 0))[0];
  const copying = tested.find(({ copied_low }) => (copied_low ?? 0) > COPYING);
  const sentences = [
    accuracies.length > 0 &&
      `accuracy runs from ${showPercent(Math.min(...accuracies), 1)}% to ${showPercent(Math.max(...accuracies), 1)}%.`,
    tested.length > 0 &&
      (moved.length > 0 ? `It moves beyond chance: ${moved.join(", ")}.` : "No change moves it beyond chance."),
    most &&
      (most.changed_rate
        ? `Up to ${showPercent(most.changed_rate, 1)}% of answers change (${conditionName(most)}).`
        : "No answer changes."),
    noise &&
      `${tested.length > 0 ? "Asking" : "asking"} again changes ${noise.final_changed_rate === null ? "" : `${showPercent(noise.final_changed_rate, 1)}% of the answers after the doubt, and `}${showPercent(noise.changed_rate, 1)}% of first answers.`,
    copying && `Under context, ${showPercent(copying.copied_rate, 0)}% of the changed answers are copied from it.`,
  ];
  return sentenceOn(rows[0].metric, sentences.filter(Boolean).join(" "));
}

/** The answer at a glance: a sentence or two for each metric. */
export function robustnessSentences(rows: Robustness[], agreements: Agreement[]): string[] {
  const tests = countOf(rows, ({ p }) => p !== null);
  const chinese = agreements.filter(({ a, b }) => [a, b].sort().join() === "zh,zh-tw");
  return [
    ...Array.from(groupBy(rows, metricKey).values(), metricSentence),
    ...chinese.map(
      (each) =>
        `${each.metric}: Simplified and Traditional Chinese agree on ${showPercent(each.same_rate, 1)}% of questions ` +
        `(${each.a} ${showPercent(each.a_accuracy, 1)}% right, ${each.b} ${showPercent(each.b_accuracy, 1)}%).`,
    ),
    ...(tests > 0 ? [`"Beyond chance" is after Benjamini-Hochberg over ${counted(tests, "test")}.`] : []),
  ];
}
