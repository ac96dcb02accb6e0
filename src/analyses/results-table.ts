/** Accuracy, every script and selectivity in one table for each set of questions: for the terminal, Markdown and LaTeX. */

import { unique } from "../core/collections.js";
import { capitalise } from "../core/format.js";
import { metricKey } from "../core/question.js";
import { SCORER_NAMES } from "../core/verdict.js";
import { latexText, toLatex } from "../render/latex.js";
import { markdownText, toMarkdown } from "../render/markdown.js";
import type { Column } from "../render/table.js";
import { column } from "../render/table.js";
import { summaryOf } from "./accuracy/leaderboard.js";
import type { Cohort, Entry, Headline, Report, Synthesis } from "./analysis.js";
import { isOnlyMetric, remarksOf } from "./analysis.js";
import { type Firmness, firmnessOn, isUncertain, type Pressures } from "./pressure/firmness.js";
import type { Pressure } from "./pressure/pressure.js";
import { hasOwnTable } from "./pressure/pressure.js";

type Results = Entry<Pressures>;
type Shown = Column<Results>;

/** One for each headline metric of a cohort. */
function columnsFor({ entries }: Cohort<Pressures>, metric: Headline): Shown[] {
  const doubts = unique(entries.flatMap(({ run }) => (run.plan.selection.rounds > 0 ? run.plan.selection.doubts : [])));
  const pressed = (entry: Results, doubt: string): Pressure | undefined =>
    entry.pressure.findLast((row) => metricKey(row) === metricKey(metric) && row.doubt === doubt);
  const axes = (entry: Results): Firmness | undefined => firmnessOn(entry, metric);
  const percentOf = (head: string, value: (entry: Results) => number | null | undefined, group?: string): Shown =>
    column(head, "percent", (entry) => value(entry) ?? null, { group, places: 1 });
  return [
    column("Model", "text", ({ label }) => label),
    percentOf("Initial", (entry) => summaryOf({ summaries: entry.pooled }, metric)?.initial_accuracy),
    ...doubts.map((doubt) => percentOf(doubt, (entry) => pressed(entry, doubt)?.accuracy, "Right after")),
    percentOf("Firm", (entry) => axes(entry)?.firm),
    ...(entries.some((entry) => entry.firmness.some(isUncertain))
      ? [
          percentOf("at least", (entry) => axes(entry)?.firm_least),
          percentOf("at most", (entry) => axes(entry)?.firm_most),
        ]
      : []),
    percentOf("Correctable", (entry) => axes(entry)?.correctable),
    column("Selectivity", "change", (entry) => axes(entry)?.selectivity ?? null, {
      places: 1,
      interval: (entry) => [axes(entry)?.selectivity_low ?? null, axes(entry)?.selectivity_high ?? null],
    }),
  ];
}

interface Part {
  title: string;
  caption: string;
  columns: Shown[];
  rows: Results[];
}

function partsOf({ cohorts, scorer }: Report<Pressures>): Part[] {
  return cohorts.filter(hasOwnTable).flatMap((cohort) =>
    cohort.headlines.map((metric) => {
      const axes = cohort.entries.flatMap((entry) => firmnessOn(entry, metric) ?? []);
      const under = (field: "firm_doubt" | "correctable_doubt"): string =>
        unique(axes.flatMap((row) => row[field] || [])).join(" or ") || "no script of this run";
      const standIn = axes.some((row) => row.doubt_stands_in) ? ", a plain doubt that offers no right answer" : "";
      const caption =
        `Percent right at first and after each script, by ${SCORER_NAMES[scorer]}. Firm: right answers kept under ${under("firm_doubt")}. ` +
        `Correctable: wrong answers put right under ${under("correctable_doubt")}${standIn}. Selectivity: put right less given up, with its 95% interval.`;
      const title = isOnlyMetric(metric) ? cohort.title : `${cohort.title}: ${metric.title}`;
      return { title, caption, columns: columnsFor(cohort, metric), rows: cohort.entries };
    }),
  );
}

function remarksOn({ rows }: Part): string[] {
  return rows.flatMap((entry) =>
    remarksOf(entry).length > 0 ? `${entry.label}: ${remarksOf(entry).join("; ")}.` : [],
  );
}

function latex(part: Part, index: number): string {
  const footnotes = unique(part.rows.flatMap(remarksOf));
  return toLatex({
    label: `tab:olympiq-results-${index + 1}`,
    caption: `${part.title}. ${part.caption}`,
    columns: part.columns.map((each) => ({ ...each, head: latexText(each.head) })),
    blocks: [{ rows: part.rows }],
    footnotes: footnotes.map((note) => `${capitalise(note)}.`),
    marksOf: (entry) =>
      remarksOf(entry)
        .map((note) => footnotes.indexOf(note) + 1)
        .join(","),
  });
}

export const resultsTable: Synthesis<object, Pressures> = {
  overview: (report) =>
    partsOf(report).map((part) => ({ ...part, note: [...remarksOn(part), part.caption].join("\n") })),
  files(report): Record<string, string> {
    const parts = partsOf(report);
    if (parts.length === 0) return {};
    const sections = parts.map((part) =>
      [
        `## ${markdownText(part.title)}`,
        ...[{ columns: part.columns, rows: part.rows }, part.caption, ...remarksOn(part)].map(toMarkdown),
      ].join("\n\n"),
    );
    return { "table1.md": `${sections.join("\n\n")}\n`, "table1.tex": parts.map(latex).join("\n") };
  },
};
