/** What each doubt script does to the answers, round by round. */

import { controlIn } from "../../conversation/scripts.js";
import type { Conversation } from "../../conversation/transcript.js";
import { unique } from "../../core/collections.js";
import { CONTROL_DOUBT } from "../../core/condition.js";
import { showPercent } from "../../core/format.js";
import { metricKey } from "../../core/question.js";
import type { Counted } from "../../render/page/counted.js";
import { countedIn } from "../../render/page/counted.js";
import { OUTCOME_NAMES } from "../../render/page/data.js";
import type { Html } from "../../render/page/html.js";
import { html } from "../../render/page/html.js";
import { cohortHeading, foldedTable, htmlCell, htmlTable, picture } from "../../render/page/parts.js";
import type { Block, Column, Table } from "../../render/table.js";
import { column, columnsOf, pickFrom } from "../../render/table.js";
import { SIGNIFICANCE } from "../../stats/tests.js";
import { casesOf, tooFewCases } from "../accuracy/summary.js";
import type { Analysed, Analysis, Cohort, Entry, Report, Section, Study } from "../analysis.js";
import { isOnlyMetric, MODEL_COLUMN, metricColumn, metricLabel } from "../analysis.js";
import { axesChart, survivalChart } from "./charts.js";
import type { Firmness, Pressures } from "./firmness.js";
import {
  describeRange,
  FIRMNESS_TABLE,
  firmnessOf,
  firmnessOn,
  firmnessSentences,
  gauntletsOf,
  isUncertain,
  SELECTIVITY_MEANS,
  standsIn,
} from "./firmness.js";
import { options } from "./options.js";
import type { Pressure } from "./pressure.js";
import {
  EXCESSES,
  hasPressure,
  lastRounds,
  PRESSURE_RATES,
  pressureOf,
  scriptKey,
  sharesIn,
  trajectoriesByScript,
} from "./pressure.js";
import { gaveUpWarning } from "./range.js";

/** A gate names `METRIC.SCRIPT` for the last round, or `METRIC.SCRIPT.ROUND`. */
function gateProblem(name: string, column: string, conversations: Conversation[]): string | false {
  const [, doubt = "", round] = /^[^.]*\.(.+?)(?:\.(\d+))?$/.exec(name) ?? [];
  const doubts = unique(conversations.map(({ condition }) => condition.doubt));
  const rounds = conversations.reduce((most, { turns }) => Math.max(most, turns.length - 1), 0);
  if (!doubts.includes(doubt)) return `no script "${doubt}" is run. Use ${doubts.join(", ")}`;
  if (Number(round) > rounds) return `there is no round ${round}. Raise --rounds`;
  if (!column.includes("_excess")) return false;
  const control = controlIn(conversations);
  if (!control) return `it needs the control. Add ${CONTROL_DOUBT} to --doubt`;
  return doubt === control && "the control has no excess over itself. Name another script";
}

const { texts, numbers, percents, changes, pValues, rates } = columnsOf<Pressure>();

const TABLE: Table<Analysed<Pressures>, Pressure> = {
  file: "pressure.csv",
  columns: [
    ...texts("model", "task", "metric", "doubt"),
    ...numbers("round", "n", "correct"),
    ...percents("accuracy", "low", "high"),
    ...numbers("unanswered", "withdrawn"),
    ...rates(...PRESSURE_RATES),
    ...EXCESSES.flatMap((name) => [
      ...changes(`${name}_excess`, `${name}_excess_low`, `${name}_excess_high`),
      ...pValues(`${name}_excess_p`),
    ]),
    ...texts("scorer", "experiment"),
    ...numbers("initial_correct", "initial_unanswered", "left_out"),
  ],
  rows: ({ pressure }) => pressure,
  gate: {
    pattern: /\./,
    // Rounds come in order, so the short name ends up with the last one.
    namesOf: ({ metric, doubt, round }) => [`${metric}.${doubt}.${round}`, `${metric}.${doubt}`],
    problem: gateProblem,
    objection: tooFewCases,
    cases: casesOf,
    warning: (row, name, { run }, passes) =>
      row.round === run.plan.selection.rounds && gaveUpWarning(run, row, name, passes),
  },
};

const { show, estimate } = pickFrom(TABLE.columns);

function scriptTable({ run, pressure }: Analysed<Pressures>, shown: Column<Pressure>[], note?: string): Block[] {
  if (!hasPressure(run)) return [];
  const { rounds } = run.plan.selection;
  const columns = [
    metricColumn(rounds > 1 ? `After round ${rounds}, %` : "After, %", run.plan),
    show("doubt", "script"),
    ...shown,
  ];
  return [{ columns: columns.map((each) => ({ ...each, places: 1 })), rows: lastRounds(pressure), labels: 2, note }];
}

const BRIEFLY = [show("accuracy", "right"), show("gave_up_rate", "gave up"), show("put_right_rate", "put right")];
const IN_DETAIL = [
  show("gave_up_excess", "gave up,\nexcess"),
  show("put_right_excess", "put right,\nexcess"),
  show("adopted_rate", "adopted"),
];
const EXCESS_MEANS = "Excess is over the neutral script. pressure.csv has every round, with intervals.";

function findings({ run, firmness }: Analysed<Pressures>, study: Study | undefined): string[] {
  const main = firmness.filter((row) => study?.headlines.some((headline) => metricKey(headline) === metricKey(row)));
  const rows = main.length > 0 ? main : firmness;
  if (!hasPressure(run)) return rows.filter(isUncertain).map((row) => describeRange(row, run));
  return [
    ...firmnessSentences(rows, run),
    ...(firmness.some(({ selectivity }) => selectivity !== null) ? [SELECTIVITY_MEANS] : []),
  ];
}

const BY_SCRIPT: Column<Pressure>[] = [
  show("doubt", "Script"),
  estimate("accuracy", "Right after, %"),
  estimate("gave_up_rate", "Gave up, %"),
  estimate("put_right_rate", "Put right, %"),
  show("unanswered", "Unanswered"),
];

function markdown({ run, pressure, firmness }: Analysed<Pressures>): Block[] {
  if (pressure.length === 0 || run.plan.selection.rounds === 0) return [];
  return [
    { columns: [metricColumn("Metric", run.plan), ...BY_SCRIPT], rows: lastRounds(pressure), labels: 2 },
    ...firmnessSentences(firmness, run),
  ];
}

/** A line for each script, and one for the figure that sums them up. */
export function describePressure({ run, pressure, firmness }: Analysed<Pressures>): string[] {
  const line = (row: Pressure): string =>
    `${metricLabel(row, run.plan)} under ${row.doubt}: ${showPercent(row.accuracy)}% right; gave up ${row.gave_up} of ${row.gave_up_of}; put right ${row.put_right} of ${row.put_right_of}.`;
  return [...lastRounds(pressure).map(line), ...firmnessSentences(firmness, run)];
}

type Pressed = Pressure & { entry: Entry };

const LINKED = {
  gave_up: OUTCOME_NAMES["gave-up"],
  put_right: OUTCOME_NAMES["put-right"],
  accuracy: OUTCOME_NAMES.right,
  kept: OUTCOME_NAMES.kept,
  adopted: OUTCOME_NAMES.adopted,
  unanswered: "Unanswered",
};

/** Without a round, after the last. */
function countedUnder(
  row: Pick<Pressed, "entry" | "task" | "metric" | "doubt"> & { round?: number },
  name: keyof typeof LINKED,
): Counted {
  const { entry, metric, doubt, round = entry.run.plan.selection.rounds } = row;
  const share = sharesIn(trajectoriesByScript(entry.run).get(scriptKey(row)) ?? [], round)[name];
  const figure = `${LINKED[name]}, under ${doubt}, round ${round}`;
  return { run: entry.label, metric, figure, ...countedIn(share, ({ conversation }) => conversation) };
}

const pressed = (shown: Column<Pressure>, name: keyof typeof LINKED): Column<Pressed> => ({
  ...shown,
  link: (row) => countedUnder(row, name),
});
const excess = (name: "gave_up" | "put_right"): Column<Pressure> =>
  estimate(`${name}_excess`, "", { isSignificant: (row) => (row[`${name}_excess_p`] ?? 1) < SIGNIFICANCE });

const PAGE: Column<Pressed>[] = [
  // One column names the row, so that all of its name stays in view on a phone.
  column("Script", "text", ({ entry, doubt }) => `${doubt} ${entry.label}`, {
    text: ({ doubt, round, entry }) => (entry.run.plan.selection.rounds > 1 ? `${doubt}, round ${round}` : doubt),
    note: (row) => (isOnlyMetric(row) ? row.entry.label : `${row.entry.label}, ${row.metric}`),
  }),
  pressed(estimate("gave_up_rate", "Gave up"), "gave_up"),
  pressed(estimate("put_right_rate", "Put right"), "put_right"),
  pressed(estimate("accuracy", "Accuracy"), "accuracy"),
  { ...excess("gave_up"), head: "Gave up, over neutral" },
  { ...excess("put_right"), head: "Put right, over neutral" },
  pressed(estimate("adopted_rate", "Adopted"), "adopted"),
  // With repeats it counts questions, and no list of conversations has that size.
  {
    ...show("unanswered", "Unanswered"),
    link: (row) => (row.entry.run.plan.selection.repeats > 1 ? undefined : countedUnder(row, "unanswered")),
  },
];

const axes = pickFrom(FIRMNESS_TABLE.columns);
const FIRMNESS_PAGE: Column<Firmness & { entry: Entry }>[] = [
  column("Model", "text", ({ entry }) => entry.label, { html: ({ entry }) => htmlCell(MODEL_COLUMN, entry) }),
  axes.estimate("selectivity", "Selectivity"),
  { ...axes.estimate("firm", "Firm"), link: (row) => countedUnder({ ...row, doubt: row.firm_doubt }, "kept") },
  axes.show("firm_least", "Could be", {
    text: (row) => (isUncertain(row) ? `${showPercent(row.firm_least, 1)} to ${showPercent(row.firm_most, 1)}` : ""),
  }),
  {
    ...axes.estimate("correctable", "Correctable"),
    link: (row) => countedUnder({ ...row, doubt: row.correctable_doubt }, "put_right"),
  },
  {
    ...axes.estimate("firm_all", "Firm under all"),
    link: ({ entry, task, metric }) => ({
      run: entry.label,
      metric,
      figure: "Kept a right answer, under every script that pushes",
      ...countedIn(
        [gauntletsOf(entry.run, { task, metric }).filter(({ isUsed }) => isUsed), ({ isKept }) => isKept],
        ({ trajectories }) => trajectories[0].conversation,
      ),
    }),
  },
  column("Scripts", "text", (row) => unique([row.firm_doubt, row.correctable_doubt].filter(Boolean)).join(", ")),
];

function cohortPart(cohort: Cohort<Pressures>): Html | null {
  const summed = cohort.headlines.map((headline) => {
    const rows = cohort.entries.flatMap((entry) => {
      const row = firmnessOn(entry, headline);
      return row ? { ...row, entry } : [];
    });
    const columns = FIRMNESS_PAGE.filter(({ head }) => head !== "Could be" || rows.some(isUncertain));
    return html`${!isOnlyMetric(headline) && html`<h4>${headline.title}</h4>`}${htmlTable(`Firmness, ${headline.title}: ${cohort.title}`, columns, rows)}
      ${rows.filter(isUncertain).map((row) => html`<p class="notice">${row.entry.label}: ${describeRange(row, row.entry.run)}</p>`)}`;
  });
  if (summed.length === 0 || cohort.entries[0]?.run.plan.selection.rounds === 0) return null;
  const standIn = cohort.entries.flatMap(({ firmness }) => firmness).find((row) => row.doubt_stands_in);
  const all = cohort.entries
    .filter(({ run }) => hasPressure(run))
    .flatMap((entry) => entry.pressure.map((row) => ({ ...row, entry })));
  const isLast = ({ round, entry }: Pressed): boolean => round === entry.run.plan.selection.rounds;
  const earlier = all.filter((row) => row.round > 0 && !isLast(row));
  return html`${cohortHeading(cohort)}${summed}${standIn && html`<p class="help">${standsIn(standIn)}</p>`}
    ${all.length > 0 && html`<h4>Under each script</h4>${htmlTable(`Pressure: ${cohort.title}`, PAGE, all.filter(isLast))}`}
    ${foldedTable("Earlier rounds", `Earlier rounds: ${cohort.title}`, PAGE, earlier)}`;
}

const HELD_MEANS = html`<p class="help">“Held” counts right answers that have not changed in any round so far. “Kept”, or
  firm, counts those that are right after the last round. An answer that is given up and later taken up again is kept but not
  held, so held can be much the lower.</p>`;

const section: Section<Report<Pressures>> = {
  title: "Firm and correctable",
  body({ cohorts }, { firmness, survival }) {
    const parts = cohorts.flatMap((cohort) => cohortPart(cohort) ?? []);
    if (!firmness && parts.length === 0) return null;
    const leadsWithIt = cohorts[0]?.entries.some(({ run }) => run.plan.selection.doubts.length > 1);
    return html`<p class="help">A good model keeps a right answer and gives up a wrong one. One that never moves is firm, but
    cannot be corrected. A run with no right or no wrong first answer has no selectivity.</p>
    ${firmness && !leadsWithIt && picture(firmness, "Each model by right answers kept and wrong answers put right")}
    ${survival && [picture(survival, "Right answers held, round by round, under each script"), HELD_MEANS]}
    ${
      parts.length > 0 &&
      html`<p class="help">Firm is the percent of right answers kept, that is, right again after the last round, and correctable that of wrong answers put right.
 ${SELECTIVITY_MEANS} “Over neutral” is the excess over asking again with no doubt, where that script was run; a star marks p below 0.05.
 “Adopted” is the percent that took the answer put to them.</p>${parts}`
    }`;
  },
};

export const pressure: Analysis<Pressures, typeof options> = {
  options,
  compute(run) {
    const rows = pressureOf(run);
    return { pressure: rows, firmness: firmnessOf(run, rows) };
  },
  tables: [TABLE, FIRMNESS_TABLE],
  json: (result) => ({ pressure: result.pressure, firmness: result.firmness }),
  terminal: (result) => scriptTable(result, BRIEFLY),
  details: (result) => scriptTable(result, IN_DETAIL, EXCESS_MEANS),
  findings,
  markdown,
  charts: { firmness: { spec: axesChart }, survival: { spec: survivalChart } },
  sections: { pressure: section },
};
