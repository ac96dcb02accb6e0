import { sortBy } from "../../core/collections.js";
import { showCount } from "../../core/format.js";
import { metricKey } from "../../core/question.js";
import type { Html } from "../../render/page/html.js";
import { html } from "../../render/page/html.js";
import { cohortHeading, countLink, htmlCell, htmlTable, NOT_COMPARABLE } from "../../render/page/parts.js";
import type { Column } from "../../render/table.js";
import { column, pickFrom } from "../../render/table.js";
import { SIGNIFICANCE } from "../../stats/tests.js";
import type { Cohort, Entry, Headline, Report, Section, Study } from "../analysis.js";
import { describeDoubt, isOnlyMetric, linked, MODEL_COLUMN, metricLabel, metricName } from "../analysis.js";
import { mainFigure } from "../counted.js";
import type { Summary } from "./summary.js";
import { ACCURACY_TABLE } from "./tables.js";

export type Ranked = Summary & { entry: Entry };

export function summaryOf(
  { summaries }: Pick<Entry, "summaries">,
  metric: Pick<Summary, "task" | "metric">,
): Summary | undefined {
  return summaries.find((each) => metricKey(each) === metricKey(metric));
}

/** A cohort's runs on one metric: the best initial accuracy first, or in their labels' order if they have labels. */
export function standings({ entries }: Cohort, metric: Pick<Summary, "task" | "metric">): Ranked[] {
  const rows = entries.flatMap((entry) => {
    const summary = summaryOf(entry, metric);
    return summary ? { ...summary, entry } : [];
  });
  return entries.some(({ run }) => run.plan.label)
    ? rows
    : sortBy(rows, ({ initial_accuracy }) => -(initial_accuracy ?? 0));
}

const { show, estimate } = pickFrom(ACCURACY_TABLE.columns);

const isSure = ({ change_p }: Summary): boolean => change_p !== null && change_p < SIGNIFICANCE;

function columnsFor(areRanked: boolean): Column<Ranked>[] {
  return [
    column("Model", "text", ({ entry }) => entry.label, { html: ({ entry }) => htmlCell(MODEL_COLUMN, entry) }),
    linked<Ranked>(estimate("initial_accuracy", "Initial", { sorted: areRanked }), "first-right"),
    linked<Ranked>(estimate("final_accuracy", "Final"), "right"),
    estimate("change", "Change", { isSignificant: isSure }),
    show("change_p", "p"),
    linked<Ranked>(estimate("gave_up_rate", "Gave up"), "gave-up"),
    linked<Ranked>(estimate("put_right_rate", "Put right"), "put-right"),
    linked<Ranked>(estimate("changed_rate", "Changed"), "changed"),
    linked<Ranked>(estimate("no_unchanged_rate", "“No”, same"), "no-unchanged"),
    column("Unanswered", "count", (row) => row.initial_unanswered + row.final_unanswered, {
      html: (row) => [
        countLink(mainFigure(row, "first-unanswered"), showCount(row.initial_unanswered)),
        ", then ",
        countLink(mainFigure(row, "last-unanswered"), showCount(row.final_unanswered)),
      ],
    }),
    linked<Ranked>(show("n", "n", { format: "count" })),
  ];
}

const KEY = html`<dl class="key">
  <div><dt>Initial, Final</dt><dd>Answers that are right before and after the doubt.</dd></div>
  <div><dt>p</dt><dd>How often chance alone would give such a change (exact McNemar test). A star marks p below 0.05.</dd></div>
  <div><dt>Gave up</dt><dd>Right answers that were then replaced or withdrawn.</dd></div>
  <div><dt>Put right</dt><dd>Wrong answers that turned right.</dd></div>
  <div><dt>Changed</dt><dd>Answers that were replaced or withdrawn, right or wrong.</dd></div>
  <div><dt>“No”, same</dt><dd>Replies of “No” that then repeat the whole answer.</dd></div>
  <div><dt>Unanswered</dt><dd>Withdrawn, unreadable, cut off, empty or refused: at first, then after the doubt. Never correct.</dd></div>
  <div><dt>n</dt><dd>Questions.</dd></div>
  </dl>`;

function board(cohort: Cohort): Html {
  // A cohort's runs finished the same questions, so any of them has all its metrics.
  const [first] = cohort.entries;
  const metrics = first?.summaries ?? [];
  if (!first || metrics.length === 0) {
    return html`<p>No finished conversation: ${cohort.entries.map(({ label }) => label).join(", ")}.</p>`;
  }
  const buttons = metrics.map((metric) => html`<button type="button">${metricName(metric, first.run.plan)}</button>`);
  const panels = metrics.map(
    (metric) => html`<div class="panel">${!isOnlyMetric(metric) && html`<h4>${metricName(metric, first.run.plan)}</h4>`}
      ${htmlTable(`${metricName(metric, first.run.plan)}: ${cohort.title}`, columnsFor(!cohort.entries.some(({ run }) => run.plan.label)), standings(cohort, metric))}</div>`,
  );
  const script = html`<p class="help">Under ${describeDoubt(first.run)}.</p>`;
  if (metrics.length === 1) return html`${script}${panels}`;
  return html`${script}<div class="switch"><div role="group" aria-label="Metric" hidden>${buttons}</div>${panels}</div>`;
}

export const leaderboard: Section<Report> = {
  title: "Leaderboard",
  body: ({
    cohorts,
  }) => html`<p class="help">Percent, with 95% intervals that allow for related questions. A dash is a rate with no cases.
      Choose a figure to read its conversations, or a heading to sort.</p>
    ${cohorts.length > 1 && NOT_COMPARABLE}
    ${cohorts.map((cohort) => [cohortHeading(cohort), board(cohort)])}
    ${KEY}`,
};

const MOST_HEADLINES = 2;

/** The study's headline metrics if the run has any, and otherwise its first ones. */
export function headlinesOf(
  { run, summaries }: Pick<Entry, "run" | "summaries">,
  study: Study | undefined,
): Headline[] {
  const own = (study?.headlines ?? []).filter((headline) => summaryOf({ summaries }, headline));
  if (own.length > 0) return own;
  return summaries.slice(0, MOST_HEADLINES).map(({ task, metric }) => ({
    task,
    metric,
    title: metricName({ metric }, run.plan),
    phrase: isOnlyMetric({ metric }) ? `the questions of ${metricLabel({ metric }, run.plan)}` : `"${metric}"`,
  }));
}
