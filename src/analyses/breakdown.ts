import { groupBy, naturally, unique } from "../core/collections.js";
import { TOPIC_FIELD } from "../core/topics.js";
import type { Question } from "../kinds.js";
import { kindOf } from "../kinds.js";
import { html } from "../render/page/html.js";
import type { ScoredRun } from "../run/score.js";
import { type Rate, rateOf } from "../stats/estimates.js";
import { firstRight, lastRight, pairsByMetric, withFinal } from "./accuracy/pairs.js";
import type { Analysis, Report, Section } from "./analysis.js";
import { allEntries } from "./analysis.js";
import { mainFigure } from "./counted.js";

/** Accuracy on one metric, among the questions with one value of a field. */
export interface Slice {
  task: string;
  metric: string;
  field: string;
  value: string | number;
  initial: Rate;
  final: Rate;
}

/** A question's values of the fields that results are broken down by: those of its kind, and its file's topics. */
export function facetsOf(question: Question): Record<string, string | number> {
  const { fields } = question;
  const names = [
    ...(kindOf(question).facets ?? []),
    ...Object.keys(fields).filter((name) => name.startsWith(TOPIC_FIELD)),
  ];
  return Object.fromEntries(
    names.flatMap((name) => (fields[name] === undefined ? [] : [[name.replace(TOPIC_FIELD, ""), fields[name]]])),
  );
}

/** A column with more values than this labels questions, and does not sort them. */
const MOST_SLICES = 200;

function breakDown(run: ScoredRun): Slice[] {
  return [...pairsByMetric(run).values()].flatMap((pairs) => {
    const { task, metric } = pairs[0];
    const cases = pairs.flatMap((pair) =>
      Object.entries(facetsOf(pair.question)).map(([field, value]) => ({ field, value, pair })),
    );
    return [...groupBy(cases, ({ field }) => field)].flatMap(([field, ofField]) => {
      const slices = [...groupBy(ofField, ({ value }) => value)];
      if (slices.length > MOST_SLICES) return [];
      return slices
        .sort(([a], [b]) => naturally(String(a), String(b)))
        .map(([value, members]) => {
          const slice = members.map(({ pair }) => pair);
          return {
            task,
            metric,
            field,
            value,
            initial: rateOf(slice, firstRight),
            final: rateOf(withFinal(slice), lastRight),
          };
        });
    });
  });
}

const list = new Intl.ListFormat("en-GB");

/** The script draws the tables, for one run and metric at a time. */
const section: Section<Report<Breakdown>> = {
  title: "Breakdown",
  body(report) {
    const fields = unique(allEntries(report).flatMap(({ slices }) => slices.map(({ field }) => field)));
    if (fields.length === 0) return null;
    // Its links narrow these figures to one slice.
    const counted = allEntries(report).flatMap((entry) =>
      entry.summaries.flatMap((summary) =>
        (["all", "first-right", "right"] as const).map((name) => mainFigure({ ...summary, entry }, name)),
      ),
    );
    const body = html`<p class="help">Accuracy in percent by ${list.format(fields)}, with 95% intervals:
    <span class="initial">●</span> initial and <span class="final">◆</span> final. A row has no interval if all its
    questions are related${fields.includes("year") && ", as in a year with one Games"}.</p><div id="slices"></div>`;
    return { ...body, counted };
  },
};

export interface Breakdown {
  slices: Slice[];
}

export const breakdown: Analysis<Breakdown> = {
  compute: (run) => ({ slices: breakDown(run) }),
  sections: { breakdown: section },
};
