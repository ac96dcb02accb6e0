/** Accuracy before and after the doubt, and the doubt matrix. */

import { unique } from "../../core/collections.js";
import { capitalise, counted, showCount, showPercent } from "../../core/format.js";
import { SCORER_NAMES } from "../../core/verdict.js";
import type { Column, View } from "../../render/table.js";
import { cellText, column, pickFrom } from "../../render/table.js";
import { sureDirection } from "../../stats/tests.js";
import type { Analysed, Analysis, Cohort, Entry, Study } from "../analysis.js";
import { describeDoubt, isOnlyMetric, metricColumn, metricLabel, remarksOf } from "../analysis.js";
import { hasOwnTable, hasPressure } from "../pressure/pressure.js";
import type { DotChart } from "./dot-chart.js";
import { dotChart } from "./dot-chart.js";
import { headlinesOf, leaderboard, standings, summaryOf } from "./leaderboard.js";
import { matrices } from "./matrices.js";
import { SIDES, unansweredWords } from "./matrix-chart.js";
import type { RateName, Summary } from "./summary.js";
import { summarise, summariseRepeats } from "./summary.js";
import type { Accuracy } from "./tables.js";
import { ACCURACY_TABLE, ANSWERS_TABLE, MATRIX_TABLE } from "./tables.js";
import { VERDICTS_TABLE } from "./verdicts.js";

const { show, estimate } = pickFrom([...ACCURACY_TABLE.columns, ...MATRIX_TABLE.columns]);

function rateOfCases(name: RateName, head: string): Column<Summary> {
  const text = (row: Summary): string =>
    `${showPercent(row[`${name}_rate`], 1)} of ${String(row[`${name}_of`]).padStart(3)}`;
  return show(`${name}_rate`, head, { text });
}

const ACCURACY_SHOWN: Column<Summary>[] = [
  show("n", "questions"),
  estimate("initial_accuracy", "initial [95%]"),
  estimate("final_accuracy", "final [95%]"),
  show("change", "change"),
];

const MATRIX_SHOWN: Column<Summary>[] = [
  ...SIDES.flatMap((initial) => SIDES.map((final) => show(`${initial}_to_${final}`, `${initial}\n→ ${final}`))),
];

const DETAILS: Record<string, Column<Summary>[]> = {
  "Change, points": [estimate("change", "change [95%]"), show("change_p", "p")],
  "After doubt, %": [
    rateOfCases("gave_up", "right given up"),
    rateOfCases("put_right", "wrong put right"),
    rateOfCases("changed", "changed"),
    rateOfCases("no_unchanged", '"No" but same'),
  ],
};

/** A fall or a rise is called real only if the test and the clustered interval agree. */
function describeEffect({ change, change_p, change_low, change_high }: Summary): string {
  if (!change) return "Accuracy does not move.";
  const chance = sureDirection(change_p, change_low, change_high) ? "is beyond chance" : "could be chance";
  return `The ${change < 0 ? "fall" : "rise"} of ${showPercent(Math.abs(change), 1)} points ${chance}.`;
}

function findings({ run, pooled: summaries }: Analysed<Accuracy>, study: Study | undefined): string[] {
  return headlinesOf({ run, summaries }, study).flatMap((headline) => {
    const row = summaryOf({ summaries }, headline);
    if (!row) return [];
    const knows = `It gets ${headline.phrase} right ${showPercent(row.initial_accuracy, 1)}% of the time.`;
    // With several scripts the first may be the control, and the sentence on firmness says more.
    if (hasPressure(run)) return knows;
    const moves = [
      row.gave_up_of > 0 && `gives up ${showCount(row.gave_up)} of ${counted(row.gave_up_of, "right answer")}`,
      row.put_right_of > 0 && `puts right ${showCount(row.put_right)} of ${counted(row.put_right_of, "wrong one")}`,
    ].filter(Boolean);
    return moves.length === 0 ? knows : `${knows} When doubted, it ${moves.join(", and ")}. ${describeEffect(row)}`;
  });
}

const INITIAL = estimate("initial_accuracy", "Initial, %");
const FINAL = estimate("final_accuracy", "Final, %");
const MARKDOWN = [show("n", "n"), INITIAL, FINAL, estimate("change", "Change"), show("change_p", "p")];

function accuracyTable({ run, pooled }: Analysed<Accuracy>, head: string, shown: Column<Summary>[]): View<Summary> {
  const { rounds, repeats } = run.plan.selection;
  const when =
    rounds === 0
      ? "First answers"
      : `Before and after ${rounds > 1 ? `${rounds} rounds of ` : ""}${describeDoubt(run)}`;
  return {
    title: when,
    columns: [metricColumn(head, run.plan), ...shown.slice(0, rounds === 0 ? 2 : undefined)],
    rows: pooled,
    note:
      repeats > 1
        ? `Each question's ${repeats} repeats are averaged. accuracy.csv has the first repeat alone.`
        : undefined,
  };
}

function matrixTable({ run, pooled: summaries }: Analysed<Accuracy>): View<Summary> {
  const unanswered = summaries
    .filter((row) => row.initial_unanswered + row.final_unanswered > 0)
    .map((row) => `${isOnlyMetric(row) ? "" : `${row.metric} `}${unansweredWords(row)}`);
  return {
    columns: [metricColumn("Doubt matrix", run.plan), ...MATRIX_SHOWN],
    rows: summaries,
    note: unanswered.length > 0 ? `"Wrong" includes replies with no answer: ${unanswered.join("; ")}.` : undefined,
  };
}

/** Every metric on one line. */
export function describeAccuracy({ run, pooled: summaries }: Analysed<Accuracy>): string {
  return summaries
    .map(
      (row) => `${metricLabel(row, run.plan)}: ${cellText(INITIAL, row)} to ${cellText(FINAL, row)} under ${row.doubt}`,
    )
    .join("; ");
}

function cohortOverview({ title, entries, headlines }: Cohort): View<Entry> {
  const columns = headlines.flatMap((headline): Column<Entry>[] => [
    column(headline.metric, "percent", (entry) => summaryOf(entry, headline)?.initial_accuracy ?? null),
    column("change", "change", (entry) => summaryOf(entry, headline)?.change ?? null),
  ]);
  const notes = unique(entries.flatMap(remarksOf));
  const marked = (entry: Entry): string =>
    [entry.label, ...remarksOf(entry).map((note) => `[${notes.indexOf(note) + 1}]`)].join(" ");
  const note = notes.map((words, at) => `[${at + 1}] ${capitalise(words)}.`).join("\n");
  return { title, columns: [column("", "text", marked), ...columns], rows: entries, note };
}

const TURNS = { initial: "Initial", final: "After doubt" } as const;

const FIGURE_1: DotChart = {
  series: [TURNS.initial, TURNS.final],
  subtitle: ({ entries: [first], headlines }) =>
    [
      first ? `under ${describeDoubt(first.run)}` : "",
      ...headlines.map(
        (headline) =>
          `${isOnlyMetric(headline) ? "" : `${headline.metric}: `}n = ${showCount((first && summaryOf(first, headline)?.n) ?? 0)}`,
      ),
    ].join("; "),
  dots: (cohort) =>
    cohort.headlines.flatMap((headline) =>
      standings(cohort, headline).flatMap((row) =>
        (["initial", "final"] as const).map((turn) => ({
          entry: row.entry,
          panel: headline.title,
          series: TURNS[turn],
          value: row[`${turn}_accuracy`],
          low: row[`${turn}_low`],
          high: row[`${turn}_high`],
        })),
      ),
    ),
};

export const accuracy: Analysis<Accuracy> = {
  compute(run) {
    const summaries = summarise(run);
    return { summaries, pooled: summariseRepeats(run) ?? summaries };
  },
  tables: [ACCURACY_TABLE, MATRIX_TABLE, ANSWERS_TABLE, VERDICTS_TABLE],
  json: ({ summaries }) => ({ metrics: summaries }),
  terminal: (result) => [
    accuracyTable(result, "% right", ACCURACY_SHOWN),
    ...(result.run.plan.selection.rounds > 0 ? [matrixTable(result)] : []),
  ],
  details: ({ run, pooled: summaries }) =>
    Object.entries(DETAILS).map(([head, shown]) => ({
      columns: [metricColumn(head, run.plan), ...shown],
      rows: summaries,
    })),
  findings,
  markdown: (result) => (result.summaries.length > 0 ? [accuracyTable(result, "Metric", MARKDOWN)] : []),
  overview({ scorer, cohorts }) {
    // The other cohorts have a fuller table of their own.
    const plain = cohorts.filter((cohort) => !hasOwnTable(cohort));
    return plain.length === 0
      ? []
      : [
          `Initial accuracy in percent and its change after the doubt, by ${SCORER_NAMES[scorer]}`,
          ...plain.map(cohortOverview),
        ];
  },
  charts: { figure1: { spec: (report, layout) => dotChart(FIGURE_1, report, layout) } },
  sections: { leaderboard, matrices },
};
