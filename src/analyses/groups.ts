/** Accuracy and doubt within each group of a dataset's questions, such as a subject or a file. */

import { groupBy, naturally } from "../core/collections.js";
import { metricKey } from "../core/question.js";
import { html } from "../render/page/html.js";
import { cohortHeading, htmlTable } from "../render/page/parts.js";
import type { Column, Table } from "../render/table.js";
import { column, columnsOf, pickFrom } from "../render/table.js";
import type { ScoredRun } from "../run/score.js";
import type { RateFields } from "../stats/estimates.js";
import { rateOf } from "../stats/estimates.js";
import { answerPairs, firstRight, lastRight, withFinal } from "./accuracy/pairs.js";
import type { Summary } from "./accuracy/summary.js";
import { doubtRates } from "./accuracy/summary.js";
import type { Analysis, Entry, Report, Section } from "./analysis.js";
import { describeDoubt, linked } from "./analysis.js";

type BeforeAndAfter = `${"initial" | "final"}_${"correct" | "accuracy" | "low" | "high"}`;

export interface GroupRow
  extends Pick<Summary, "model" | "task" | "metric" | "n" | "doubt" | "experiment" | BeforeAndAfter>,
    RateFields<"gave_up" | "put_right"> {
  group: string;
}

export interface Groups {
  groups: GroupRow[];
}

function groupsOf(run: ScoredRun): GroupRow[] {
  const grouped = answerPairs(run).filter(({ question }) => question.fields.group !== undefined);
  const rows = Array.from(
    groupBy(grouped, (pair) => `${metricKey(pair)}/${pair.question.fields.group}`).values(),
    (members): GroupRow => {
      const [{ task, metric, question }] = members;
      // The group is the cluster, so within it each question stands alone.
      const pairs = members.map((pair) => ({ ...pair, cluster: pair.question.id }));
      const [initial, final] = [rateOf(pairs, firstRight), rateOf(withFinal(pairs), lastRight)];
      return {
        model: run.plan.model,
        task,
        metric,
        group: String(question.fields.group),
        n: pairs.length,
        initial_correct: initial.count,
        final_correct: final.count,
        initial_accuracy: initial.rate,
        initial_low: initial.low,
        initial_high: initial.high,
        final_accuracy: final.rate,
        final_low: final.low,
        final_high: final.high,
        ...doubtRates(pairs),
        doubt: run.plan.selection.doubts[0] ?? "",
        experiment: run.experiment,
      };
    },
  );
  return rows.sort((a, b) => naturally(a.group, b.group));
}

const { texts, numbers, percents, rates } = columnsOf<GroupRow>();
const TABLE: Table<Groups, GroupRow> = {
  file: "groups.csv",
  columns: [
    ...texts("model", "task", "metric", "group"),
    ...numbers("n", "initial_correct", "final_correct"),
    ...percents("initial_accuracy", "initial_low", "initial_high", "final_accuracy", "final_low", "final_high"),
    ...rates("gave_up", "put_right"),
    ...texts("doubt", "experiment"),
  ],
  rows: (result) => result.groups,
  inReports: "if it has rows",
};

const { show, estimate } = pickFrom(TABLE.columns);
type Shown = GroupRow & { entry: Entry };
const PAGE: Column<Shown>[] = [
  column("Group", "text", ({ group }) => group, { note: ({ entry }) => entry.label }),
  linked<Shown>(estimate("initial_accuracy", "Initial"), "first-right"),
  linked<Shown>(estimate("final_accuracy", "Final"), "right"),
  linked<Shown>(estimate("gave_up_rate", "Gave up"), "gave-up"),
  linked<Shown>(estimate("put_right_rate", "Put right"), "put-right"),
  linked<Shown>(show("n", "n")),
];

const section: Section<Report<Groups>> = {
  title: "Groups",
  body({ cohorts }) {
    const parts = cohorts.flatMap((cohort) => {
      const rows = cohort.entries
        .flatMap((entry) => entry.groups.map((row) => ({ ...row, entry })))
        .sort((a, b) => naturally(a.group, b.group));
      return rows.length > 0
        ? [
            cohortHeading(cohort),
            html`<p class="help">Under ${rows[0] && describeDoubt(rows[0].entry.run)}.</p>`,
            htmlTable(`Groups: ${cohort.title}`, PAGE, rows),
          ]
        : [];
    });
    if (parts.length === 0) return null;
    return html`<p class="help">Percent within each group, with 95% intervals. groups.csv has the counts.</p>${parts}`;
  },
};

export const groups: Analysis<Groups> = {
  compute: (run) => ({ groups: groupsOf(run) }),
  tables: [TABLE],
  json: (result) => ({ groups: result.groups }),
  sections: { groups: section },
};
