import { capitalise, counted, showPercent } from "../../core/format.js";
import { html } from "../../render/page/html.js";
import { htmlTable } from "../../render/page/parts.js";
import type { Column, Table } from "../../render/table.js";
import { columnsOf, pickFrom } from "../../render/table.js";
import type { ScoredRun } from "../../run/score.js";
import type { Analysis, Report, Section } from "../analysis.js";
import { allEntries, isOnlyMetric } from "../analysis.js";
import type { CorrectedFigure, Review } from "./reviewed.js";
import { reviewOf } from "./reviewed.js";

export interface Reviewed {
  review: Review | null;
}

const { texts, numbers, percents } = columnsOf<CorrectedFigure>();

export const REVIEWED_TABLE: Table<Reviewed, CorrectedFigure> = {
  file: "reviewed.csv",
  columns: [
    ...texts("model", "task", "metric", "doubt", "figure"),
    ...numbers("labelled"),
    ...percents("scorer_value", "estimate", "low", "high"),
    ...texts("experiment"),
  ],
  rows: ({ review }) => review?.figures ?? [],
  inReports: "if it has rows",
};

const NAMES: Record<CorrectedFigure["figure"], string> = {
  initial_accuracy: "Initial accuracy",
  final_accuracy: "Final accuracy",
  gave_up_rate: "Gave up",
};
const { show } = pickFrom(REVIEWED_TABLE.columns);

export const CORRECTED_COLUMNS: Column<CorrectedFigure>[] = [
  show("figure", "Percent", {
    text: (row) => `${isOnlyMetric(row) ? "" : `${capitalise(row.metric)}: `}${NAMES[row.figure]}, ${row.doubt}`,
  }),
  show("scorer_value", "Scorer"),
  show("estimate", "Corrected", { interval: ({ low, high }) => [low, high] }),
  show("labelled", "Labelled"),
];

export function describeAgreement({ plan }: ScoredRun, { labelled, agreement, kappa }: Review): string {
  return `The ${plan.judge ? "judge" : "scorer"} agrees with ${showPercent(agreement, 1)}% of ${counted(labelled, "label")}; Cohen's kappa is ${kappa ?? "undefined"}.`;
}

export const CORRECTED_MEANS =
  "A corrected figure adds the scorer's error on the labelled replies to its figure for all of them. Its 95% interval holds if the labelled rows were taken at random.";

const section: Section<Report<Reviewed>> = {
  title: "Checked against labels",
  body(report) {
    const parts = allEntries(report).flatMap(({ label, run, review }) =>
      review
        ? html`<h3>${label}</h3><p>${describeAgreement(run, review)}</p>${htmlTable(`Corrected figures: ${label}`, CORRECTED_COLUMNS, review.figures)}`
        : [],
    );
    return parts.length === 0
      ? null
      : html`<p class="help">${CORRECTED_MEANS} Kappa is agreement beyond chance: 1 at best.</p>${parts}`;
  },
};

export const reviewed: Analysis<Reviewed> = {
  compute: (run) => ({ review: reviewOf(run) }),
  tables: [REVIEWED_TABLE],
  json: ({ review }) => ({ review }),
  sections: { review: section },
};
