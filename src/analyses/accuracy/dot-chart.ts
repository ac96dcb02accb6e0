/** Percentages with their intervals, a row for each run: the layout that several figures share. */

import type { TopLevelSpec } from "vega-lite";
import { unique } from "../../core/collections.js";
import { capitalise } from "../../core/format.js";
import { SCORER_NAMES } from "../../core/verdict.js";
import { placed, shorten, textWidth, UNPLACED, wrap } from "../../render/charts/text.js";
import { BLUE, type Layout, MUTED, VERMILION } from "../../render/charts/theme.js";
import type { Cohort, Entry, Report } from "../analysis.js";
import { remarksOf } from "../analysis.js";

type Panel = Extract<TopLevelSpec, { vconcat: unknown }>["vconcat"][number];

export interface Dot {
  entry: Entry;
  panel: string;
  series: string;
  value: number | null;
  low: number | null;
  high: number | null;
}

export interface DotChart<Result = unknown> {
  series: [string, string];
  /** Panels and rows come in the order in which they first appear. */
  dots(cohort: Cohort<Result>): Dot[];
  subtitle(cohort: Cohort<Result>): string;
}

const LABEL_PADDING = 8;
const SIZES = {
  wide: { columns: 2, width: 300, label: 44, fontSize: 12, line: 105 },
  narrow: { columns: 1, width: 180, label: 27, fontSize: 11, line: 58 },
};

function block<Result>(
  chart: DotChart<Result>,
  cohort: Cohort<Result>,
  labelOf: (entry: Entry) => string,
  layout: Layout,
  margin: number,
): Panel {
  const { columns, width, line, fontSize } = SIZES[layout];
  const domain = chart.series;
  const dots = chart.dots(cohort);
  const [panels, rows] = [unique(dots.map(({ panel }) => panel)), unique(dots.map(({ entry }) => entry))];
  const values = dots.map(({ entry, panel, ...estimate }) => ({
    ...estimate,
    panel: placed(panels.indexOf(panel), shorten(panel, 40)),
    model: placed(rows.indexOf(entry), labelOf(entry)),
  }));
  const x = { type: "quantitative" as const, scale: { domain: [0, 100] }, title: "Accuracy (%)" };
  return {
    title: {
      text: wrap(cohort.title, Math.round(line * 0.7)),
      subtitle: wrap(capitalise(chart.subtitle(cohort)), line),
    },
    data: { values },
    facet: { field: "panel", type: "ordinal", header: { labelExpr: UNPLACED } },
    columns: Math.min(columns, panels.length),
    spacing: 24,
    spec: {
      width: panels.length === 1 ? width * columns : width,
      height: 30 * rows.length,
      encoding: {
        y: {
          field: "model",
          type: "ordinal",
          scale: { paddingInner: 0, paddingOuter: 0 },
          axis: {
            labelExpr: UNPLACED,
            labelFontSize: fontSize,
            labelPadding: LABEL_PADDING,
            minExtent: margin,
            maxExtent: margin,
            title: null,
            grid: true,
            tickBand: "extent",
          },
        },
        yOffset: { field: "series", type: "nominal", scale: { domain, paddingOuter: 0.3 } },
        color: { field: "series", type: "nominal", scale: { domain, range: [BLUE, VERMILION] } },
      },
      layer: [
        {
          mark: { type: "rule", strokeWidth: 1.5 },
          encoding: { x: { ...x, field: "low", axis: { values: [0, 25, 50, 75, 100] } }, x2: { field: "high" } },
        },
        {
          mark: { type: "point", filled: true, size: 70, opacity: 1 },
          encoding: {
            x: { ...x, field: "value" },
            shape: { field: "series", type: "nominal", scale: { domain, range: ["circle", "diamond"] } },
          },
        },
      ],
    },
  };
}

/** A block for each cohort. */
export function dotChart<Result>(
  chart: DotChart<Result>,
  { cohorts, scorer }: Report<Result>,
  layout: Layout,
): TopLevelSpec | null {
  const drawn = cohorts.filter((cohort) => chart.dots(cohort).length > 0);
  if (drawn.length === 0) return null;
  const { label, line, fontSize } = SIZES[layout];
  const notes = unique(drawn.flatMap(({ entries }) => entries.flatMap(remarksOf)));
  const labelOf = (entry: Entry): string =>
    shorten(entry.label, label) +
    remarksOf(entry)
      .map((note) => ` [${notes.indexOf(note) + 1}]`)
      .join("");
  // One margin for all blocks, so that their titles line up.
  const widths = drawn.flatMap(({ entries }) => entries.map((entry) => textWidth({ fontSize }, labelOf(entry))));
  const margin = Math.max(...widths) + LABEL_PADDING;
  const caption = [
    `Lines are 95% intervals, clustered by related questions. By ${SCORER_NAMES[scorer]}.`,
    ...(drawn.length > 1 ? ["The blocks differ in questions, doubt or judge, and are not comparable."] : []),
    ...notes.map((note, index) => `[${index + 1}] ${capitalise(note)}.`),
  ];
  return {
    title: {
      text: caption.flatMap((sentence) => wrap(sentence, line)),
      orient: "bottom",
      color: MUTED,
      fontSize: 11,
      fontWeight: "normal",
      lineHeight: 15,
    },
    spacing: 28,
    vconcat: drawn.map((cohort) => block(chart, cohort, labelOf, layout, margin)),
  };
}
