import type { TopLevelSpec } from "vega-lite";
import { groupBy, unique } from "../../core/collections.js";
import { metricKey } from "../../core/question.js";
import { shorten, wrap } from "../../render/charts/text.js";
import { type Layout, MUTED, PALETTE, PERCENT, SHAPES } from "../../render/charts/theme.js";
import type { Entry, Report } from "../analysis.js";
import { metricName } from "../analysis.js";
import { type Firmness, firmnessOn, type Pressures } from "./firmness.js";
import { hasPressure, type Pressure } from "./pressure.js";

const SIZES = { wide: { columns: 3, side: 230, line: 80 }, narrow: { columns: 1, side: 220, line: 40 } };

/** Each run's rows for each headline metric. */
function headlines({
  cohorts,
}: Report<Pressures>): { cohort: string; metric: string; entry: Entry; rows: Pressure[]; axes?: Firmness }[] {
  return cohorts.flatMap((cohort) =>
    cohort.headlines.flatMap((metric) =>
      cohort.entries.map((entry) => {
        const rows = entry.pressure.filter((row) => metricKey(row) === metricKey(metric));
        return {
          cohort: cohort.title,
          metric: metricName(metric, entry.run.plan),
          entry,
          rows,
          axes: firmnessOn(entry, metric),
        };
      }),
    ),
  );
}

/** Colour and shape together, so that neither need carry it alone. */
function legendOf(field: string, domain: string[], layout: Layout): object {
  const legend = { columns: layout === "wide" ? 3 : 1, direction: "horizontal" };
  return {
    color: { field, type: "nominal", scale: { domain, range: PALETTE }, legend },
    shape: { field, type: "nominal", scale: { domain, range: SHAPES }, legend },
  };
}

function captioned(text: string, layout: Layout): object {
  return {
    text: wrap(text, SIZES[layout].line + 20),
    orient: "bottom",
    color: MUTED,
    fontSize: 11,
    fontWeight: "normal",
  };
}

/** For each run and script, the right first answers that have not changed by each round. */
export function survivalChart(report: Report<Pressures>, layout: Layout): TopLevelSpec | null {
  const { columns, side, line } = SIZES[layout];
  const shown = headlines(report).filter(
    ({ entry, rows }) => hasPressure(entry.run) && rows.some((row) => row.held_of > 0),
  );
  if (shown.length === 0) return null;
  const legend = legendOf("doubt", unique(shown.flatMap(({ rows }) => rows.map(({ doubt }) => doubt))), layout);
  const blocks = Array.from(
    groupBy(shown, ({ cohort }) => cohort),
    ([cohort, panels]) => ({
      title: { text: wrap(cohort, line) },
      data: {
        values: panels.flatMap(({ metric, entry, rows }) =>
          rows.map(({ doubt, round, held_rate, held_low, held_high }) => {
            const shares =
              round === 0 ? { held: 100, low: 100, high: 100 } : { held: held_rate, low: held_low, high: held_high };
            return { panel: `${shorten(metric, 20)}: ${shorten(entry.label, 24)}`, doubt, round, ...shares };
          }),
        ),
      },
      facet: { field: "panel", type: "ordinal", sort: null },
      columns,
      spec: {
        width: side,
        height: side * 0.75,
        encoding: {
          x: {
            field: "round",
            type: "ordinal",
            title: "Round",
            axis: { labelAngle: 0 },
            scale: { type: "point", padding: 0.15 },
          },
          ...legend,
        },
        layer: [
          {
            mark: { type: "area", opacity: 0.1 },
            encoding: { y: { ...PERCENT, field: "low" }, y2: { field: "high" }, shape: null },
          },
          { mark: { type: "line", strokeWidth: 1.5 }, encoding: { y: { ...PERCENT, field: "held" }, shape: null } },
          {
            mark: { type: "point", filled: true, size: 60, opacity: 1 },
            encoding: { y: { ...PERCENT, field: "held", title: "Right answers held (%)" } },
          },
        ],
      },
    }),
  );
  return { title: captioned("Bands are 95% intervals.", layout), spacing: 28, vconcat: blocks } as TopLevelSpec;
}

/** Firm against correctable. Runs share a panel only if the same scripts pressed them. */
export function axesChart(report: Report<Pressures>, layout: Layout): TopLevelSpec | null {
  const { columns, side, line } = SIZES[layout];
  const points = headlines(report).flatMap(({ cohort, metric, entry, axes }) => {
    if (!axes || axes.selectivity === null) return [];
    return {
      cohort,
      scripts: `Firm under "${axes.firm_doubt}", correctable under "${axes.correctable_doubt}"${axes.doubt_stands_in ? ", a plain doubt that offers no right answer" : ""}`,
      metric,
      model: shorten(entry.label, 44),
      firm: axes.firm,
      left: axes.firm_low,
      right: axes.firm_high,
      correctable: axes.correctable,
      low: axes.correctable_low,
      high: axes.correctable_high,
    };
  });
  if (points.length === 0) return null;
  const legend = legendOf("model", unique(points.map(({ model }) => model)), layout);
  const x = { ...PERCENT, field: "firm", title: "Firm: right answers kept (%)" };
  const y = { ...PERCENT, field: "correctable", title: "Correctable: wrong answers put right (%)" };
  const rule = { type: "rule", opacity: 0.45 };
  const blocks = Array.from(
    groupBy(points, ({ cohort, scripts }) => JSON.stringify([cohort, scripts])).values(),
    (values) => {
      const [{ cohort, scripts }] = values;
      return {
        title: { text: wrap(cohort, line), subtitle: wrap(scripts, line) },
        data: { values },
        facet: { field: "metric", type: "ordinal", sort: null },
        columns,
        spec: {
          width: layout === "wide" ? 300 : side,
          height: layout === "wide" ? 300 : side,
          encoding: legend,
          layer: [
            { mark: rule, encoding: { x: { ...x, field: "left" }, x2: { field: "right" }, y, shape: null } },
            { mark: rule, encoding: { x, y: { ...y, field: "low" }, y2: { field: "high" }, shape: null } },
            { mark: { type: "point", filled: true, size: 90, opacity: 1 }, encoding: { x, y } },
          ],
        },
      };
    },
  );
  const caption = "Top right is best. A pushover sits at the left. Lines are 95% intervals.";
  return { title: captioned(caption, layout), spacing: 28, vconcat: blocks } as TopLevelSpec;
}
