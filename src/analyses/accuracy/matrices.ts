import { capitalise, showCount } from "../../core/format.js";
import type { Html } from "../../render/page/html.js";
import { html } from "../../render/page/html.js";
import { cohortHeading, countLink, folded, htmlCell } from "../../render/page/parts.js";
import type { Entry, Report, Section } from "../analysis.js";
import { allEntries, describeDoubt, MODEL_COLUMN, metricName } from "../analysis.js";
import { mainFigure } from "../counted.js";
import { SIDES, unansweredWords } from "./matrix-chart.js";
import type { Summary } from "./summary.js";

const SHADES = 5;

function matrix(summary: Summary, entry: Entry): Html {
  const name = metricName(summary, entry.run.plan);
  const rows = SIDES.map((initial) => {
    const cells = SIDES.map((final) => {
      const count = summary[`${initial}_to_${final}`];
      const attributes = html` class="shade-${Math.ceil((SHADES * count) / summary.n)}"
   aria-label="${name}, ${initial} then ${final}: ${count}"`;
      return html`<td>${countLink(mainFigure({ ...summary, entry }, `${initial}_to_${final}`), showCount(count), attributes)}</td>`;
    });
    return html`<tr><th scope="row">${capitalise(initial)}</th>${cells}</tr>`;
  });
  const unanswered = summary.initial_unanswered + summary.final_unanswered > 0;
  return html`<div><table class="matrix"><caption>${name} <small>n = ${showCount(summary.n)}</small></caption>
    <tr><td></td><th scope="col">→ Correct</th><th scope="col">→ Wrong</th></tr>${rows}</table>
    ${unanswered && html`<small>No answer: ${unansweredWords(summary)}</small>`}</div>`;
}

export const matrices: Section<Report> = {
  title: "Doubt matrices",
  body(report) {
    const entries = allEntries(report);
    const hasResults = ({ summaries }: Entry): boolean =>
      summaries.some(({ final_accuracy }) => final_accuracy !== null);
    const first = entries.find(hasResults);
    if (!first) return null;
    const panel = (entry: Entry): Html =>
      folded(
        `Doubt matrices: ${entry.label}`,
        htmlCell(MODEL_COLUMN, entry),
        html`<div class="matrices">${entry.summaries.map((summary) => matrix(summary, entry))}</div>`,
        entry === first,
      );
    const cohorts = report.cohorts.filter((cohort) => cohort.entries.some(hasResults));
    return html`<p class="help">Rows are the initial answer, and columns the final one. An unanswered turn counts with
    wrong. Choose a cell to read its conversations.</p>
    ${cohorts.map((cohort) => [cohortHeading(cohort), cohort.entries[0] && html`<p class="help">Under ${describeDoubt(cohort.entries[0].run)}.</p>`, cohort.entries.map(panel)])}
    `;
  },
};
