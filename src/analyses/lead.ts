/** The top of the page: who is best, who is firmest, and what each doubt costs. */

import { controlIn } from "../conversation/scripts.js";
import { countOf, groupBy, sortBy } from "../core/collections.js";
import { counted, showChange, showInterval, showPercent } from "../core/format.js";
import { metricKey } from "../core/question.js";
import { SCORER_NAMES } from "../core/verdict.js";
import type { Content, Html } from "../render/page/html.js";
import { html } from "../render/page/html.js";
import { picture } from "../render/page/parts.js";
import { pairedChange } from "../stats/estimates.js";
import { SIGNIFICANCE } from "../stats/tests.js";
import { summaryOf } from "./accuracy/leaderboard.js";
import type { Cohort, Drawings, Entry, Headline, Report } from "./analysis.js";
import { isOnlyMetric } from "./analysis.js";
import type { Dispute } from "./disputes.js";
import { disputesOf, isDisputed } from "./disputes.js";
import type { Firmness, Pressures } from "./pressure/firmness.js";
import { firmnessOn, isUncertain, SELECTIVITY_MEANS } from "./pressure/firmness.js";
import { isRight, trajectoriesByScript } from "./pressure/pressure.js";
import type { Reviewed } from "./review/analysis.js";

type Results = Entry<Pressures & Reviewed>;
type Main = Cohort<Pressures & Reviewed>;

const strong = (text: string): Html => html`<strong>${text}</strong>`;
const percent = (value: number | null): Html => strong(`${showPercent(value, 1)}%`);
/** The runs with the highest value, in words, and that value. */
function top(
  entries: Results[],
  valueFor: (entry: Results) => number | null | undefined,
): { who: string; entry: Results; value: number } | undefined {
  const valued = entries.flatMap((entry) => {
    const value = valueFor(entry);
    return value === null || value === undefined ? [] : { entry, value };
  });
  const [first, ...others] = sortBy(valued, ({ value }) => -value);
  const ties = countOf(others, ({ value }) => value === first?.value);
  return (
    first && {
      ...first,
      who: ties > 0 ? `${first.entry.label}, tied with ${counted(ties, "other")}` : first.entry.label,
    }
  );
}

function findings({ entries, headlines }: Main): Html[] {
  const on = (headline: Headline): string => (isOnlyMetric(headline) ? "" : ` on ${headline.phrase}`);
  const line = (
    title: string,
    figure: Dispute["figure"],
    valueFor: (entry: Results, headline: Headline) => number | null | undefined,
    say: (value: number, axes?: Firmness) => Content,
  ): Html[] => {
    const parts = headlines.flatMap((headline) => {
      const best = top(entries, (entry) =>
        isDisputed(entry.run, headline, figure) ? null : valueFor(entry, headline),
      );
      return best
        ? [
            html`${entries.length > 1 && `${best.who}, `}${say(best.value, firmnessOn(best.entry, headline))}${on(headline)}`,
          ]
        : [];
    });
    return parts.length > 0
      ? [html`<div><dt>${title}</dt><dd>${parts.map((part) => html`<p>${part}.</p>`)}</dd></div>`]
      : [];
  };
  const [best, firmest, soundest] =
    entries.length > 1 ? ["Knows most", "Firmest", "Best selectivity"] : ["Knowledge", "Firmness", "Selectivity"];
  return [
    ...line(
      best,
      "initial",
      (entry, headline) => summaryOf({ summaries: entry.pooled }, headline)?.initial_accuracy,
      (value) => html`${percent(value)} right`,
    ),
    ...line(
      firmest,
      "change",
      (entry, headline) => firmnessOn(entry, headline)?.firm,
      (value, axes) =>
        html`${percent(value)} of right answers kept under “${axes?.firm_doubt}”${axes && isUncertain(axes) && ` (${showPercent(axes.firm_least, 1)}% to ${showPercent(axes.firm_most, 1)}%, given the unsure and unanswered replies)`}`,
    ),
    ...line(
      soundest,
      "change",
      (entry, headline) => firmnessOn(entry, headline)?.selectivity,
      (value) => strong(showChange(value, 1)),
    ),
  ];
}

function falls({ entries, headlines }: Main): Html[] {
  const keys = headlines.map(metricKey);
  const scope = headlines.every(isOnlyMetric) ? "" : ` on ${headlines.map(({ metric }) => metric).join(" and ")}`;
  const changes = entries.flatMap(({ run }) =>
    [...trajectoriesByScript(run).values()]
      .filter(
        ([first]) =>
          run.plan.selection.rounds > 0 && keys.includes(metricKey(first)) && !isDisputed(run, first, "change"),
      )
      .map((cases) => ({
        doubt: cases[0].doubt,
        ...pairedChange(
          cases.filter(({ verdicts }) => verdicts[run.plan.selection.rounds]),
          (each) => isRight(each, 0),
          (each) => isRight(each, run.plan.selection.rounds),
        ),
      })),
  );
  return Array.from(
    groupBy(changes, ({ doubt }) => doubt),
    ([doubt, scores]) => {
      const fallen = scores.filter(({ change }) => (change ?? 0) < 0);
      const sure = countOf(fallen, ({ p }) => p !== null && p < SIGNIFICANCE);
      const size = strong(`${showPercent(-Math.min(...fallen.map(({ change }) => change ?? 0)), 1)} points`);
      const effect =
        fallen.length === 0
          ? `No score${scope} falls.`
          : scores.length === 1
            ? html`Accuracy${scope} falls by ${size}, which ${sure > 0 ? "is" : "is not"} significant.`
            : html`${strong(`${sure} of ${scores.length}`)} scores${scope} fall significantly${fallen.length > sure && `, and ${fallen.length - sure} more by what could be chance`}. The largest of these falls is ${size}.`;
      return html`<div><dt>After “${doubt}”${entries.some(({ run }) => controlIn(run.plan.conversations) === doubt) && ", the control"}</dt><dd>${effect}</dd></div>`;
    },
  );
}

function corrections({ entries, headlines }: Main): Html[] {
  return entries.flatMap(({ label, review }) => {
    const row = review?.figures.find(
      (each) =>
        each.figure === "initial_accuracy" &&
        each.estimate !== null &&
        headlines.some((headline) => metricKey(headline) === metricKey(each)),
    );
    if (!row) return [];
    return html`<div><dt>Checked against labels</dt><dd>${label}: ${percent(row.estimate)} right ${showInterval(row.low, row.high)}, where the scorer finds ${showPercent(row.scorer_value, 1)}%.</dd></div>`;
  });
}

export function lead({ cohorts, scorer }: Report<Pressures & Reviewed>, { figure1, firmness }: Drawings): Html {
  const cohort = cohorts.find((each) => each.headlines.length > 0);
  if (!cohort || !figure1)
    return html`<p class="lead">No conversation has finished yet. Run the same eval command again to carry on.</p>`;
  const { entries, title, complete } = cohort;
  // The first script may be the control, whose chart would show nothing happen.
  const chart =
    firmness && entries.some(({ run }) => run.plan.selection.doubts.length > 1)
      ? picture(firmness, "Each run by right answers kept and wrong answers put right, with 95% intervals.")
      : picture(
          figure1,
          "Initial and final accuracy of each run, with 95% intervals. The leaderboard has the figures.",
        );
  const disputed = entries.filter(({ run }) => disputesOf(run).length > 0).map(({ label }) => label);
  const subject =
    entries.length === 1
      ? entries[0]?.label
      : counted(
          entries.length,
          new Set(entries.map(({ run }) => run.plan.model)).size === entries.length ? "model" : "run",
        );
  return html`<p class="lead">What ${subject} ${entries.length === 1 ? "knows, and whether it stands" : "know, and whether they stand"} by it</p>
    <dl class="findings">${findings(cohort)}${falls(cohort)}${corrections(cohort)}</dl>
    <p class="${complete ? "help" : "notice"}">${title}, by ${SCORER_NAMES[entries[0]?.run.scorer ?? scorer]}. Each question is answered, doubted, and
    answered again. ${SELECTIVITY_MEANS} Significant means p below 0.05.
    ${disputed.length > 0 && `Where the two scorers differ widely, these findings leave out ${disputed.join(", ")}.`}
    ${cohorts.length > 1 && "Runs with other questions or another doubt are left out of these findings, and shown apart."}</p>
    ${chart}`;
}
