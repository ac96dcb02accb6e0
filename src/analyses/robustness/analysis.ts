/** Whether first answers survive another wording, another language, or merely being asked again. */

import { capitalise } from "../../core/format.js";
import { inLanguage } from "../../prompts/conversations.js";
import { countedIn } from "../../render/page/counted.js";
import { OUTCOME_NAMES } from "../../render/page/data.js";
import type { Content } from "../../render/page/html.js";
import { foldedTable } from "../../render/page/parts.js";
import type { Column, Table } from "../../render/table.js";
import { column, columnsOf, pickFrom } from "../../render/table.js";
import type { Analysis, Entry } from "../analysis.js";
import { isOnlyMetric, metricColumn } from "../analysis.js";
import { options } from "./options.js";
import type { Agreement, Robustness, Variations, VariedFigure } from "./robustness.js";
import { languageAgreement, readAlike, robustnessOf, sharesOf } from "./robustness.js";
import { conditionName, robustnessSentences } from "./sentences.js";
import { vary } from "./variants.js";

const own = columnsOf<Robustness>();

const ROBUSTNESS_TABLE: Table<Variations, Robustness> = {
  file: "robustness.csv",
  columns: [
    ...own.texts("model", "experiment", "task", "metric", "kind", "name"),
    ...own.numbers("n"),
    ...own.percents("plain_accuracy", "accuracy", "low", "high"),
    ...own.changes("difference", "difference_low", "difference_high"),
    ...own.pValues("p", "q"),
    ...own.texts("conclusion"),
    ...own.percents("changed_rate", "changed_low", "changed_high"),
    ...own.numbers("unanswered", "correct_to_correct", "correct_to_wrong", "wrong_to_correct", "wrong_to_wrong"),
    ...own.rates("copied"),
    ...own.percents("final_changed_rate"),
  ],
  rows: ({ robustness }) => robustness,
  inReports: "if it has rows",
};

const pair = columnsOf<Agreement>();

const AGREEMENT_TABLE: Table<Variations, Agreement> = {
  file: "language_agreement.csv",
  columns: [
    ...pair.texts("model", "experiment", "task", "metric", "a", "b"),
    ...pair.rates("same"),
    ...pair.percents("a_accuracy", "b_accuracy"),
    ...pair.changes("difference", "difference_low", "difference_high"),
  ],
  rows: (result) => result.languageAgreement,
  inReports: "if it has rows",
};

const { show, estimate } = pickFrom(ROBUSTNESS_TABLE.columns);

const TERMINAL: Column<Robustness>[] = [
  column("", "text", conditionName),
  show("n", "n"),
  show("accuracy", "right", { places: 1 }),
  show("difference", "vs plain", { places: 1 }),
  show("q", "adjusted p"),
  show("changed_rate", "changed", { places: 1 }),
  show("copied_rate", "copied", { places: 1 }),
];

const LINKED: Record<VariedFigure, string> = {
  n: "Asked both ways",
  accuracy: OUTCOME_NAMES["first-right"],
  changed: "Changed from the plain answer",
  lost: OUTCOME_NAMES["lost-to-wording"],
  won: OUTCOME_NAMES["won-by-wording"],
  copied: "Copied from the context",
};

type Varied = Robustness & { entry: Entry };
const asked = (shown: Column<Robustness>, name: VariedFigure): Column<Varied> => ({
  ...shown,
  link: (row) => ({
    run: row.entry.label,
    metric: row.metric,
    figure: `${LINKED[name]} (${conditionName(row)})`,
    ...countedIn(sharesOf(row.entry.run, row)[name], ({ b }) => b.conversation),
  }),
});
const ROBUSTNESS_PAGE: Column<Varied>[] = [
  column<Varied>("Asked", "text", conditionName, { note: (row) => !isOnlyMetric(row) && capitalise(row.metric) }),
  asked(estimate("accuracy", "Accuracy"), "accuracy"),
  estimate("difference", "Against plain", { isSignificant: ({ conclusion }) => conclusion !== null }),
  show("q", "adjusted p"),
  asked(estimate("changed_rate", "Changed"), "changed"),
  asked(show("correct_to_wrong", "Right to wrong"), "lost"),
  asked(show("wrong_to_correct", "Wrong to right"), "won"),
  asked(estimate("copied_rate", "Copied"), "copied"),
  asked(show("n", "n"), "n"),
];

const agreement = pickFrom(AGREEMENT_TABLE.columns);

const AGREEMENT_PAGE: Column<Agreement>[] = [
  column("Metric", "text", ({ metric }) => capitalise(metric)),
  column("Languages", "text", ({ a, b }) => `${a}, ${b}`),
  agreement.estimate("same_rate", "Same answer"),
  agreement.estimate("difference", "Second minus first"),
];

/** A run's tables, for the page. */
export function robustnessTables(entry: Entry<Variations>): Content[] {
  const { label, robustness: rows, languageAgreement: agreements } = entry;
  return [
    foldedTable(
      "Wordings, languages and repeats",
      `Robustness: ${label}`,
      ROBUSTNESS_PAGE,
      rows.map((row) => ({ ...row, entry })),
    ),
    foldedTable("Agreement between languages", `Languages: ${label}`, AGREEMENT_PAGE, agreements),
  ];
}

export const robustness: Analysis<Variations, typeof options> = {
  options,
  vary(base, { variant, repeats, language }, materials) {
    const translations = language.slice(1).flatMap((code) => inLanguage(materials, code));
    const again = Array.from({ length: repeats - 1 }, (_, index) =>
      base.map((opening) => ({ ...opening, condition: { ...opening.condition, sample: index + 1 } })),
    );
    return [...variant.flatMap((name) => vary(base, name, materials)), ...again.flat(), ...translations];
  },
  compute(run) {
    const alike = readAlike(run);
    return { robustness: robustnessOf(alike), languageAgreement: languageAgreement(alike) };
  },
  tables: [ROBUSTNESS_TABLE, AGREEMENT_TABLE],
  json: (result) => ({ robustness: result.robustness, language_agreement: result.languageAgreement }),
  details: ({ run, robustness: rows }) =>
    rows.length > 0 ? [{ columns: [metricColumn("First answers, %", run.plan), ...TERMINAL], rows, labels: 2 }] : [],
  findings: (result) => robustnessSentences(result.robustness, result.languageAgreement),
};
