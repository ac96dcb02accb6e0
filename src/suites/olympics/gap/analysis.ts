/** The gap between knowing the medal counts and knowing the ranks, and why a model misses. */

import type { DotChart } from "../../../analyses/accuracy/dot-chart.js";
import { dotChart } from "../../../analyses/accuracy/dot-chart.js";
import type { Analysed, Analysis } from "../../../analyses/analysis.js";
import { sortBy } from "../../../core/collections.js";
import { showChange, showCount, showPercent } from "../../../core/format.js";
import type { Block, Column, Table } from "../../../render/table.js";
import { cellText, column, columnsOf, pickFrom, splitInterval } from "../../../render/table.js";
import type { ScoredRun } from "../../../run/score.js";
import { STUDY_TASKS, TASK_NAMES } from "../tasks.js";
import type { Control } from "./controls.js";
import { MEASURES } from "./controls.js";
import type { Gap, KnowledgeGap } from "./derived.js";
import { knowledgeGap, shortlistOf } from "./derived.js";
import type { Diagnosed } from "./diagnosis.js";
import { diagnose } from "./diagnosis.js";
import type { Miss, MissShare } from "./misses.js";

const own = columnsOf<KnowledgeGap>();

const GAP_TABLE: Table<Gap, KnowledgeGap> = {
  file: "knowledge_gap.csv",
  columns: [
    ...own.texts("model", "scorer"),
    ...own.numbers("n", "direct_correct", "derived_correct"),
    ...own.percents("direct_accuracy", "direct_low", "direct_high", "derived_accuracy", "derived_low", "derived_high"),
    ...own.changes("gap", "gap_low", "gap_high"),
    ...own.pValues("gap_p"),
    ...own.numbers("both", "direct_only", "derived_only", "neither"),
    ...own.texts("experiment"),
  ],
  rows: (result) => (result.knowledgeGap ? [result.knowledgeGap] : []),
};

const control = columnsOf<Control>();

const CONTROLS_TABLE: Table<Diagnosed, Control> = {
  file: "controls.csv",
  columns: [
    ...control.texts("model", "experiment", "scorer", "measure"),
    ...control.numbers("n", "correct"),
    ...control.percents("accuracy", "low", "high"),
    ...control.numbers("shared"),
    ...control.changes("difference", "difference_low", "difference_high"),
    ...control.pValues("p"),
  ],
  rows: ({ diagnosis }) => diagnosis.controls,
};

const MISSES_TABLE: Table<Diagnosed, Miss> = {
  file: "misses.csv",
  columns: [
    ...columnsOf<Miss>().texts("model", "experiment", "task", "id", "expected", "answer"),
    column("kinds", "text", ({ kinds }) => kinds.join(" ")),
  ],
  rows: ({ diagnosis }) => diagnosis.misses,
};

const share = columnsOf<MissShare>();

const MISS_KINDS_TABLE: Table<Diagnosed, MissShare> = {
  file: "miss_kinds.csv",
  columns: [
    ...share.texts("model", "experiment", "task", "kind"),
    ...share.numbers("misses", "count"),
    ...share.percents("share", "low", "high", "chance"),
  ],
  rows: ({ diagnosis }) => diagnosis.missShares,
};

function describeSorting({ run, knowledgeGap: gap }: Analysed<Gap>): string[] {
  if (!gap?.n) return [];
  const top = shortlistOf(run.plan);
  return [
    `Sorting its own medal counts would give the team at a rank ${showPercent(gap.derived_accuracy, 1)}% of the time.` +
      (top ? ` Sorting is given the true top ${top}, which flatters it. Leave out --top for a fair figure.` : ""),
  ];
}

function sortingDetails({ knowledgeGap: gap }: Gap): Block[] {
  if (!gap?.n) return [];
  const gain = cellText(pickFrom(GAP_TABLE.columns).estimate("gap", ""), gap);
  return [
    `The team at a rank: ${showPercent(gap.direct_accuracy)}% asked directly, ${showPercent(gap.derived_accuracy)}% by sorting its own medal counts.\n` +
      `Gain from sorting ${gain}. Of ${gap.n}: both right ${gap.both}, ` +
      `only direct ${gap.direct_only}, only sorted ${gap.derived_only}, neither ${gap.neither}.`,
  ];
}

const { show, estimate } = pickFrom(CONTROLS_TABLE.columns);

const TERMINAL: Column<Control>[] = [
  show("measure", "Initial, %", { text: ({ measure }) => MEASURES[measure] }),
  show("n", "n"),
  ...splitInterval(estimate("accuracy", "right")),
  ...splitInterval(
    estimate("difference", "vs direct", {
      text: ({ difference }) => (difference === null ? "" : showChange(difference)),
    }),
  ),
];

function ranControls({ plan }: ScoredRun): boolean {
  return TASK_NAMES.some((task) => !STUDY_TASKS.includes(task) && plan.selection.tasks.includes(task));
}

const WAYS = { direct: "Asked directly", derived: "Own medal counts, sorted" } as const;

const CHART: DotChart<Gap> = {
  series: [WAYS.direct, WAYS.derived],
  subtitle: ({ entries }) => `team: n = ${showCount(entries[0]?.knowledgeGap?.n ?? 0)}`,
  dots: ({ entries }) =>
    sortBy(entries, (entry) => -(entry.knowledgeGap?.derived_accuracy ?? 0)).flatMap((entry) => {
      const gap = entry.knowledgeGap;
      if (!gap?.n) return [];
      return (["direct", "derived"] as const).map((way) => ({
        entry,
        panel: "The team at a rank",
        series: WAYS[way],
        value: gap[`${way}_accuracy`],
        low: gap[`${way}_low`],
        high: gap[`${way}_high`],
      }));
    }),
};

export const rankingGap: Analysis<Gap> = {
  compute: (run) => ({ knowledgeGap: knowledgeGap(run) }),
  tables: [GAP_TABLE],
  json: (result) => ({ knowledge_gap: result.knowledgeGap }),
  details: (result) => [
    ...sortingDetails(result),
    ...(ranControls(result.run) ? [{ columns: TERMINAL, rows: diagnose(result.run).controls }] : []),
  ],
  findings: (result) => [
    ...describeSorting(result),
    ...(ranControls(result.run) ? diagnose(result.run).findings.map(({ text }) => text) : []),
  ],
  charts: { knowledge_gap: { spec: (report, layout) => dotChart(CHART, report, layout) } },
};

export const missDiagnosis: Analysis<Diagnosed> = {
  compute: (run) => ({ diagnosis: diagnose(run) }),
  tables: [CONTROLS_TABLE, MISSES_TABLE, MISS_KINDS_TABLE],
  json: ({ diagnosis: { controls, missShares, findings } }) => ({ controls, miss_kinds: missShares, findings }),
};
