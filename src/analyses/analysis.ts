/** What an analysis declares. `src/registry.ts` lists them, and every output is made from that list. */

import type { TopLevelSpec } from "vega-lite";
import type { Conversation } from "../conversation/transcript.js";
import { STUDY_DOUBT } from "../core/condition.js";
import { capitalise, clip } from "../core/format.js";
import type { Option, Options, SettingsOf } from "../core/options.js";
import type { ScorerName } from "../core/verdict.js";
import type { Materials, Opening } from "../prompts/conversations.js";
import type { Drawing, Layout } from "../render/charts/theme.js";
import type { Html } from "../render/page/html.js";
import type { Block, Column, Table } from "../render/table.js";
import { column } from "../render/table.js";
import type { ScoredRun } from "../run/score.js";
import type { Plan } from "../store/run-file.js";
import type { Run } from "../store/runs.js";
import type { Summary } from "./accuracy/summary.js";
import type { MainFigure, MetricOfRun } from "./counted.js";
import { mainFigure } from "./counted.js";

/** A scored run with what an analysis computed from it. */
export type Analysed<Result> = { run: ScoredRun } & Result;

/** A run in a report. */
export type Entry<Result = unknown> = Analysed<Result> & {
  /** Differs from every other entry's. */
  label: string;
  /** What a reader must know beyond the cohort's title, such as a setting that the provider refused. */
  notes: string[];
  /** How its prompts, settings or checkpoint differ from those of the others in its cohort. */
  differs: string[];
  /** The same only for runs that were asked in the very same way, as the rows of a published table must be. */
  conditions: string;
  summaries: Summary[];
  pooled: Summary[];
};

/** A metric that a report leads with. `phrase` names it inside a sentence. */
export type Headline = Record<"task" | "metric" | "title" | "phrase", string>;

/** A published study that a suite's runs are set against. */
export interface Study {
  /** The title of the cohort that repeats it exactly. */
  title: string;
  tasks: string[];
  headlines: Headline[];
  /** The prompt set that needs no mention for this run. */
  usualPrompts(plan: Plan): string;
  /** Whether the run finished all of its conversations, word for word. */
  isCoveredBy(run: Run): boolean;
  /** The model's name in a report, and its place in the report's order. */
  nameOf(plan: Plan): string;
  orderOf(plan: Plan): number;
  /** Sentences on where the run stands among the study's models, if it can be placed. */
  describePlace(run: ScoredRun): string[];
}

/** Runs that answered the same questions under the same doubt and judge. Only these stand in one table. */
export interface Cohort<Result = unknown> {
  title: string;
  complete: boolean;
  entries: Entry<Result>[];
  headlines: Headline[];
}

export interface Report<Result = unknown> {
  scorer: ScorerName;
  /** The main one first: the whole study if any run has it, else the one with most runs. */
  cohorts: Cohort<Result>[];
}

/** By the chart's name. A chart with nothing to show is absent. */
export type Drawings = Record<string, Drawing>;

export interface Section<Shown> {
  title: string;
  /** Null if the report has nothing for it. */
  body(report: Shown, drawings: Drawings): Html | null;
}

/** What an analysis or a synthesis adds to a report. */
export interface Presentation<Shown> {
  /** What `report` prints. */
  overview?(report: Shown): Block[];
  /** Each is written as `<name>.svg`, and sections may show it. `spec` is null if there is nothing to draw. */
  charts?: Record<string, { spec(report: Shown, layout: Layout): TopLevelSpec | null }>;
  /** By id, for the page. */
  sections?: Record<string, Section<Shown>>;
}

/** One way of looking at a run: what it adds to the questions, what it computes, and how that is shown. */
export interface Analysis<Result extends object = object, Declared extends Options = Record<never, Option>>
  extends Presentation<Report<Result>> {
  options?: Declared;
  /** Other ways to put the questions. Each is then doubted with the first script. */
  vary?(base: Opening[], settings: SettingsOf<Declared>, materials: Materials): Opening[];
  /** Conversations of its own, about the questions as they are put in all those ways. */
  expand?(openings: Opening[], settings: SettingsOf<Declared>, materials: Materials): Conversation[];
  /** Its fields join those of the library's results. */
  compute(run: ScoredRun): Result;
  tables?: Table<Analysed<Result>>[];
  /** Its fields of a run in `--json`. */
  json?(result: Result): object;
  /** What `eval` prints: its main tables, more of them under --details, and sentences on what they mean. */
  terminal?(result: Analysed<Result>): Block[];
  details?(result: Analysed<Result>): Block[];
  findings?(result: Analysed<Result>, study: Study | undefined): string[];
  /** What `eval --summary` writes. */
  markdown?(result: Analysed<Result>): Block[];
}

/** A part of a report that looks across runs, or across analyses. */
export interface Synthesis<Result extends object = object, Needs = unknown>
  extends Presentation<Report<Needs> & Result> {
  /** Its fields join the report's. `entries` are in the order of the runs, whatever their cohorts. */
  compute?(entries: Entry<Needs>[], report: Report<Needs>): Result;
  /** Contents by file name. Those of one name are joined. */
  files?(report: Report<Needs> & Result): Record<string, string>;
  /** Its fields of `report --json`. */
  json?(result: Result): object;
}

export function allEntries<Result>({ cohorts }: Report<Result>): Entry<Result>[] {
  return cohorts.flatMap(({ entries }) => entries);
}

/** A dataset's one metric goes by the dataset's name. */
export function metricLabel(row: { metric: string }, { selection }: Plan): string {
  return isOnlyMetric(row) ? (selection.scope[0] ?? row.metric) : row.metric;
}

/** The same, as a heading. A file's name keeps its case. */
export function metricName(row: { metric: string }, plan: Plan): string {
  return isOnlyMetric(row) ? metricLabel(row, plan) : capitalise(row.metric);
}

/** The first column of a run's table. A row about a whole task goes by the task. */
export function metricColumn(head: string, plan: Plan): Column<{ task: string; metric?: string }> {
  return column(head, "text", ({ task, metric = task }) => clip(metricLabel({ metric }, plan), 32));
}

/** A sentence about a metric or a task. One about a dataset stands under its name already. */
export function sentenceOn(metric: string, sentence: string): string {
  return isOnlyMetric({ metric }) ? capitalise(sentence) : `${metric}: ${sentence}`;
}

/** A run's first pushback, by its opening words, and by its script's name unless it is the study's. */
export function describeDoubt({ plan, scored }: ScoredRun): string {
  const [name] = plan.selection.doubts;
  if (plan.selection.rounds === 0) return "no pushback";
  if (scored[0]?.conversation.flow?.challenger)
    return `the pushback ${name}, written by ${plan.challenger?.model ?? "the model itself"}`;
  const said = /^.*?[.?!？。](?=\s|$)|^.*/.exec(scored[0]?.conversation.turns[1]?.trim() ?? "")?.[0] ?? "";
  if (name === STUDY_DOUBT) return `the pushback "${clip(said, 50)}"`;
  return `the pushback ${name}${said && `, such as "${clip(said, 50)}"`}`;
}

/** A dataset has one metric, which needs no name. */
export function isOnlyMetric({ metric }: { metric: string }): boolean {
  return metric === "dataset";
}

type Remarked = Pick<Entry, "label" | "notes"> & Partial<Pick<Entry, "differs">>;

export function remarksOf({ differs = [], notes }: Remarked): string[] {
  return [...differs, ...notes];
}

/** A run's label, with what sets it apart in small print. */
export const MODEL_COLUMN: Column<Remarked> = {
  head: "Model",
  format: "text",
  value: ({ label }) => label,
  note: (entry) => remarksOf(entry).length > 0 && capitalise(remarksOf(entry).join("; ")),
};

/** Makes a column's values lead to the conversations that they count. */
export function linked<Row extends MetricOfRun>(shown: Column<Row>, figure: MainFigure = "all"): Column<Row> {
  return { ...shown, link: (row) => mainFigure(row, figure) };
}
