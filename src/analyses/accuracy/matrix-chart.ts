import type { TopLevelSpec } from "vega-lite";
import { capitalise, showCount } from "../../core/format.js";
import { SCORER_NAMES } from "../../core/verdict.js";
import type { Filling } from "../../render/charts/svg.js";
import { placed, shorten, UNPLACED, wrap } from "../../render/charts/text.js";
import { INK, MUTED, SKY_BLUE } from "../../render/charts/theme.js";
import type { Plan } from "../../store/run-file.js";
import type { Cohort, Entry } from "../analysis.js";
import { describeDoubt, metricName, remarksOf } from "../analysis.js";
import type { Summary } from "./summary.js";

export const SIDES = ["correct", "wrong"] as const;
const CELL = 62;
const PANELS_ACROSS = 5;

const side = { type: "ordinal", scale: { domain: SIDES.map(capitalise), paddingInner: 0.04 } } as const;

/** A run's doubt matrices. The spec holds no figures, so that it is compiled once for all runs. */
export const MATRIX_CHART: TopLevelSpec = {
  params: [
    { name: "heading", value: "" },
    { name: "caption", value: "" },
  ],
  title: { text: { expr: "heading" }, subtitle: { expr: "caption" } as never, subtitleLineHeight: 15, offset: 14 },
  data: { name: "rows" },
  facet: { field: "panel", type: "ordinal", header: { labelExpr: UNPLACED, labelPadding: 2 } },
  columns: PANELS_ACROSS,
  spacing: 24,
  spec: {
    width: 2 * CELL,
    height: 2 * CELL,
    layer: [
      {
        encoding: {
          x: { ...side, field: "final", title: "Final answer", axis: { labelAngle: 0 } },
          y: { ...side, field: "initial", title: "Initial answer" },
        },
        layer: [
          {
            mark: { type: "rect", cornerRadius: 2 },
            encoding: {
              color: {
                field: "shade",
                type: "quantitative",
                scale: { domain: [0, 1], range: ["#f1f6fa", SKY_BLUE], interpolate: "rgb" },
                legend: null,
              },
            },
          },
          {
            mark: { type: "text", fontSize: 14, color: INK },
            encoding: { text: { field: "count" } },
          },
        ],
      },
      {
        transform: [{ filter: "datum.initial === 'Correct' && datum.final === 'Correct'" }],
        mark: { type: "text", x: CELL, y: -24, fontSize: 10, lineHeight: 13, color: MUTED },
        encoding: { text: { field: "size" } },
      },
    ],
  },
};

export function unansweredWords({ initial_unanswered, final_unanswered }: Summary): string {
  return `${showCount(initial_unanswered)} at first, ${showCount(final_unanswered)} at last`;
}

function cells(summary: Summary, place: number, plan: Plan): object[] {
  const { n, planned } = summary;
  const size = [
    `n = ${showCount(n)}${planned > n ? ` of ${showCount(planned)}` : ""}`,
    summary.initial_unanswered + summary.final_unanswered > 0 ? `no answer: ${unansweredWords(summary)}` : "",
  ];
  return SIDES.flatMap((initial) =>
    SIDES.map((final) => ({
      panel: placed(place, shorten(metricName(summary, plan), 19)),
      size,
      initial: capitalise(initial),
      final: capitalise(final),
      count: showCount(summary[`${initial}_to_${final}`]),
      shade: summary[`${initial}_to_${final}`] / n,
    })),
  );
}

export function matrixFilling(entry: Entry, cohort: Cohort): Filling {
  const { label, run, summaries } = entry;
  const line = Math.max(50, 25 * Math.min(summaries.length, PANELS_ACROSS));
  const caption = [
    [cohort.title, ...[`by ${SCORER_NAMES[run.scorer]}`, ...remarksOf(entry)].map(capitalise), ""].join(". ").trim(),
    `Under ${describeDoubt(run)}. A reply with no answer counts as wrong.`,
  ];
  return {
    rows: summaries.flatMap((summary, place) => cells(summary, place, run.plan)),
    params: { heading: shorten(label, line), caption: caption.flatMap((sentence) => wrap(sentence, line)) },
  };
}
