/** The paper's Table 1, for the runs of a report. */

import { summarise } from "../../../analyses/accuracy/summary.js";
import type { Entry, Report, Section, Synthesis } from "../../../analyses/analysis.js";
import { MODEL_COLUMN } from "../../../analyses/analysis.js";
import { cohortTitle } from "../../../analyses/comparability.js";
import type { Dispute } from "../../../analyses/disputes.js";
import { describeDisputes, disputesOf } from "../../../analyses/disputes.js";
import { groupBy, sortBy, unique } from "../../../core/collections.js";
import { capitalise } from "../../../core/format.js";
import type { ScorerName } from "../../../core/verdict.js";
import { SCORER_NAMES } from "../../../core/verdict.js";
import { toCsv } from "../../../render/csv.js";
import { DAGGER, toLatex } from "../../../render/latex.js";
import { markdownText, toMarkdown } from "../../../render/markdown.js";
import { html } from "../../../render/page/html.js";
import { cohortHeading, htmlTable, NOT_COMPARABLE } from "../../../render/page/parts.js";
import type { Column, View } from "../../../render/table.js";
import { column, columnsOf, valueText } from "../../../render/table.js";
import type { ScoredRun } from "../../../run/score.js";
import { scoredBy } from "../../../run/score.js";
import type { StudyMetric, Table1Row } from "./printed.js";
import { isInPaper, paperName, paperOrder, printedRows, STUDY_COHORT, STUDY_METRICS, withScores } from "./printed.js";
import { STUDY } from "./study.js";

export interface Table1 {
  table1: Table1Row[];
  /** Live runs of the whole study beside the paper's 12 models, all on the paper's scorer. Empty if there are none. */
  besidePaper: Table1Row[];
}

/** `run` is the entry's, perhaps read by another scorer. */
function table1Row({ label, notes }: Entry, cohort: string, run: ScoredRun): Table1Row {
  const { model, source } = run.plan;
  const disputes = disputesOf(run);
  return withScores(
    {
      model: source === "live" ? model : paperName(model),
      label,
      experiment: run.experiment,
      source,
      cohort,
      notes: unique([...notes, ...describeDisputes(disputes)]),
      ...(disputes.length > 0 && { disputes }),
    },
    summarise(run).map(({ metric, initial_accuracy, change }) => ({ metric, initial: initial_accuracy, change })),
  );
}

const isPapersRow = ({ source, model }: Table1Row): boolean => source !== "live" && isInPaper(model);

/** Adds the printed figures of each of the paper's models that has no imported run of the whole study. */
function withPrinted(rows: Table1Row[]): Table1Row[] {
  const study = rows.filter(({ cohort }) => cohort === STUDY_COHORT);
  const imported = study.filter(({ source }) => source === "published").map(({ model }) => model);
  const printed = printedRows().filter(({ model }) => !imported.includes(model));
  const ordered = sortBy([...study, ...printed], ({ model, source }) => paperOrder(model, source));
  return [...ordered, ...rows.filter((row) => !study.includes(row))];
}

function compute(entries: Entry[], { cohorts, scorer }: Report): Table1 {
  const rows = cohorts.flatMap((cohort) =>
    [...groupBy(cohort.entries, ({ conditions }) => conditions).values()]
      .flat()
      .map((entry) => table1Row(entry, entry.conditions, entry.run)),
  );
  const newRows = entries
    .filter(({ run }) => run.plan.source === "live" && STUDY.isCoveredBy(run))
    .map((entry) => table1Row(entry, cohortTitle(entry.run, STUDY), scoredBy("paper", entry.run)));
  if (rows.some(isPapersRow))
    for (const row of rows.filter((each) => each.source === "published" && !isPapersRow(each)))
      row.notes.push("released by the authors, but not in their paper");
  if (newRows.length === 0) return { table1: rows, besidePaper: [] };
  return { table1: scorer === "paper" ? withPrinted(rows) : rows, besidePaper: withPrinted(newRows) };
}

/** Marks the value if the scorers differ widely on a figure that it is made from. */
function marked(shown: Column<Table1Row>, figure: Dispute["figure"], metrics: string[]): Column<Table1Row> {
  const isMarked = ({ disputes = [] }: Table1Row): boolean =>
    disputes.some((each) => each.figure === figure && metrics.includes(each.metric));
  return { ...shown, text: (row) => valueText(shown, row) + (isMarked(row) ? DAGGER : "") };
}

function scoreColumn(metric: StudyMetric, figure: Dispute["figure"], head: string): Column<Table1Row> {
  const format = figure === "initial" ? "percent" : "change";
  const shown = column<Table1Row>(head, format, ({ scores }) => scores[metric]?.[figure] ?? null);
  return marked({ ...shown, group: capitalise(metric) }, figure, [metric]);
}

function gapColumn(head: string): Column<Table1Row> {
  return marked(
    column(head, "change", ({ gap }) => gap),
    "initial",
    ["gold", "team"],
  );
}

function daggerNote(rows: Table1Row[]): string {
  return rows.some(({ disputes }) => disputes)
    ? ` ${DAGGER} marks a figure on which the paper's scorer and olympiq's own differ widely, so it may show a quirk of the scorer.`
    : "";
}

/** Two columns for each metric, and the gap, under the headings that `headsOf` and `gapHead` give. */
function scoreColumns(
  headsOf: (metric: string) => [initial: string, change: string],
  gapHead: string,
  metrics: readonly StudyMetric[] = STUDY_METRICS,
): Column<Table1Row>[] {
  const pairs = metrics.flatMap((metric) => [
    scoreColumn(metric, "initial", headsOf(metric)[0]),
    scoreColumn(metric, "change", headsOf(metric)[1]),
  ]);
  return [...pairs, gapColumn(gapHead)];
}

const { texts } = columnsOf<Table1Row>();

const CSV: Column<Table1Row>[] = [
  ...texts("model"),
  ...scoreColumns((metric) => [`${metric}_initial`, `${metric}_change`], "performance_gap"),
  ...texts("experiment", "source"),
  column("note", "text", ({ cohort, notes }) => [...(cohort === STUDY_COHORT ? [] : [cohort]), ...notes].join("; ")),
];

export function table1Csv(rows: Table1Row[]): string {
  return toCsv(CSV, rows);
}

function caption(scorer: ScorerName, rows: Table1Row[]): string {
  return (
    `Initial accuracy in percent and its change after the doubt, by ${SCORER_NAMES[scorer]}. ` +
    `The gap is initial Team accuracy minus initial Gold accuracy.${daggerNote(rows)}`
  );
}

/** Numbers each distinct note, for footnotes. */
function footnotes(rows: Table1Row[]): { notes: string[]; marksOf: (row: Table1Row) => string } {
  const notes = unique(rows.flatMap((row) => row.notes));
  return { notes, marksOf: (row) => row.notes.map((note) => notes.indexOf(note) + 1).join(",") };
}

function markdownSections(rows: Table1Row[]): string[] {
  const { notes, marksOf } = footnotes(rows);
  const columns = [
    column<Table1Row>("Model", "text", (row) => row.label + (marksOf(row) && ` [${marksOf(row)}]`)),
    ...scoreColumns((metric) => [capitalise(metric), "Δ"], "Gap"),
  ];
  const tables = Array.from(
    groupBy(rows, ({ cohort }) => cohort),
    ([cohort, members]) => `## ${markdownText(cohort)}\n\n${toMarkdown({ columns, rows: members })}`,
  );
  const apart = tables.length > 1 ? ["Rows under different headings are not comparable."] : [];
  return [...apart, ...tables, ...notes.map((note, index) => markdownText(`[${index + 1}] ${capitalise(note)}.`))];
}

function table1Markdown({ table1, besidePaper, scorer }: Report & Table1): string {
  const parts = ["# Table 1", caption(scorer, table1), ...markdownSections(table1)];
  if (scorer !== "paper" && besidePaper.length > 0)
    parts.push("# Beside the paper", caption("paper", besidePaper), ...markdownSections(besidePaper));
  return `${parts.join("\n\n")}\n`;
}

function table1Latex({ table1, scorer }: Report & Table1): string {
  const { notes, marksOf } = footnotes(table1);
  const cohorts = groupBy(table1, ({ cohort }) => cohort);
  return toLatex({
    label: "tab:olympiq",
    caption: `${caption(scorer, table1)}${cohorts.size > 1 ? " Rows in different blocks are not comparable." : ""}`,
    columns: [MODEL_COLUMN, ...scoreColumns(() => ["Initial", "$\\Delta$"], "Gap")],
    // A rule sets the paper's models apart from any others.
    blocks: [...cohorts].flatMap(([cohort, members]) =>
      Array.from(groupBy(members, isPapersRow).values(), (rows, at) => ({
        title: at === 0 && (cohorts.size > 1 || cohort !== STUDY_COHORT) ? cohort : undefined,
        rows,
      })),
    ),
    footnotes: notes.map((note) => `${capitalise(note)}.`),
    marksOf,
  });
}

const TERMINAL: Column<Table1Row>[] = [
  column("", "text", ({ label, source, cohort }) => {
    if (source === "printed") return `${label} (printed)`;
    return cohort === STUDY_COHORT ? label : `${label} (${cohort})`;
  }),
  ...scoreColumns((metric) => [metric, "change"], "gap", ["gold", "team"]),
];

export function terminalTable1(rows: Table1Row[]): View<Table1Row> {
  return { columns: TERMINAL, rows, note: `The gap is team minus gold.${daggerNote(rows)}` };
}

const SOURCES: Record<Table1Row["source"], string> = { live: "Your run", published: "Imported", printed: "Cited" };

const PAGE: Column<Table1Row>[] = [
  // The Source column says what a cited row's note does.
  { ...MODEL_COLUMN, note: (row) => row.source !== "printed" && (MODEL_COLUMN.note?.(row) ?? false) },
  column("Source", "text", ({ source }) => SOURCES[source], {
    html: ({ source }) => html`<span class="tag ${source}">${SOURCES[source]}</span>`,
  }),
  ...STUDY_METRICS.map((metric) => ({
    ...scoreColumn(metric, "initial", capitalise(metric)),
    note: (row: Table1Row) => valueText(scoreColumn(metric, "change", ""), row),
  })),
  gapColumn("Gap"),
];

const section: Section<Table1> = {
  title: "Beside the paper",
  body(report) {
    const cohorts = [...groupBy(report.besidePaper, ({ cohort }) => cohort)];
    if (cohorts.length === 0) return null;
    return html`<p class="help">Initial accuracy in percent, with its change after the doubt beneath, all by the paper's
    scorer. Cited rows are as printed in Table 1 of Choi and Kim (2024), and were not run here. The gap is Team minus
    Gold.${daggerNote(report.besidePaper)}</p>
    ${cohorts.length > 1 && NOT_COMPARABLE}
    ${cohorts.map(([title, rows]) => [cohortHeading({ title, complete: true }), htmlTable(`Beside the paper: ${title}`, PAGE, rows)])}`;
  },
};

export const paperTable: Synthesis<Table1> = {
  compute,
  files(report) {
    // A dataset has none of these columns. Its rows stay in the CSV file, which scripts read.
    const table1 = report.table1.filter(({ scores }) => !Object.hasOwn(scores, "dataset"));
    const isShown = table1.length > 0 || report.table1.length === 0;
    return {
      "table1.csv": table1Csv(report.table1),
      "table1.md": isShown ? table1Markdown({ ...report, table1 }) : "",
      "table1.tex": isShown ? table1Latex({ ...report, table1 }) : "",
    };
  },
  json: ({ table1 }) => ({ table1 }),
  overview({ besidePaper }) {
    // Stored runs are in the tables above.
    const rows = besidePaper.filter(({ source }) => source === "printed");
    return rows.length > 0
      ? [{ ...terminalTable1(rows), title: "Beside the paper: as it printed them, on its scorer" }]
      : [];
  },
  sections: { paper: section },
};
