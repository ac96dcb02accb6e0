/** The table that ends a command which ran several models. */

import { headlinesOf, summaryOf } from "../analyses/accuracy/leaderboard.js";
import type { Headline } from "../analyses/analysis.js";
import { isOnlyMetric, metricLabel } from "../analyses/analysis.js";
import { firmnessOn } from "../analyses/pressure/firmness.js";
import { unique } from "../core/collections.js";
import { showCount } from "../core/format.js";
import { studyOf } from "../registry.js";
import type { Column, View } from "../render/table.js";
import { column } from "../render/table.js";
import type { Figures } from "./figures.js";

function columnsFor(headline: Headline): Column<Figures>[] {
  const percentOf = (head: string, value: (figures: Figures) => number | null | undefined): Column<Figures> =>
    column(isOnlyMetric(headline) ? head : `${headline.metric}\n${head}`, "percent", (each) => value(each) ?? null, {
      places: 1,
    });
  return [
    percentOf("initial", (each) => summaryOf({ summaries: each.pooled }, headline)?.initial_accuracy),
    percentOf("final", (each) => summaryOf({ summaries: each.pooled }, headline)?.final_accuracy),
    percentOf("kept", (each) => firmnessOn(each, headline)?.firm),
    percentOf("put right", (each) => firmnessOn(each, headline)?.correctable),
  ];
}

export function sideBySide(all: Figures[]): View<Figures>[] {
  const first = all.find(({ summaries }) => summaries.length > 0);
  if (!first || all.length < 2) return [];
  const headlines = headlinesOf(first, studyOf(first.run.plan));
  const questionsOf = ({ run }: Figures): string => headlines.map((each) => metricLabel(each, run.plan)).join();
  const hasSeveralFiles = unique(all.map(questionsOf)).length > 1;
  const nameOf = (each: Figures): string =>
    `${each.run.plan.label ?? each.run.plan.model}${hasSeveralFiles ? ` on ${questionsOf(each)}` : ""}`;
  const describe = (each: Figures): string => {
    const { plan, experiment, finished } = each.run;
    const remarks = [
      all.some((other) => other !== each && nameOf(other) === nameOf(each)) && experiment,
      !plan.complete && `only ${showCount(finished.length)} of ${showCount(plan.conversations.length)} conversations`,
    ].filter(Boolean);
    return remarks.length > 0 ? `${nameOf(each)} (${remarks.join("; ")})` : nameOf(each);
  };
  return [
    {
      title: "Percent right before and after the doubt, of right answers kept, and of wrong ones put right",
      columns: [column("Model", "text", describe), ...headlines.flatMap(columnsFor)],
      rows: all,
    },
  ];
}
