/** Whether a model knows when it does not know. */

import { countedIn } from "../../render/page/counted.js";
import type { Content } from "../../render/page/html.js";
import { foldedTable } from "../../render/page/parts.js";
import type { Column, Table } from "../../render/table.js";
import { column, columnsOf, pickFrom } from "../../render/table.js";
import { ABSTENTION_RATES, OUTCOMES } from "../../stats/abstention.js";
import { CONSISTENCY_RATES } from "../../stats/agreement.js";
import type { Analysis, Entry } from "../analysis.js";
import { metricColumn } from "../analysis.js";
import { reliabilityChart } from "./chart.js";
import type { GivingUp } from "./giving-up.js";
import { GIVING_UP_TABLE, givingUpOf, givingUpSentences } from "./giving-up.js";
import { options } from "./options.js";
import type { CalibrationRow, ConsistencyRow, ProbeFigure, ProbeRow, Probing } from "./probing.js";
import { leftOut, probingOf, sharesOf, unvaried } from "./probing.js";
import { probeConversations } from "./prompts.js";
import { probeSentences } from "./sentences.js";

export interface Probes {
  probes: Probing;
  givingUp: GivingUp[];
}

const probe = columnsOf<ProbeRow>();

const ABSTENTION_TABLE: Table<Probes, ProbeRow> = {
  file: "probes.csv",
  columns: [
    ...probe.texts("model", "experiment", "task", "variant", "probe"),
    ...probe.numbers("n", "unanswered", "unreadable", "no_logprobs", "fitted_on", "threshold", ...OUTCOMES),
    ...probe.percents("accuracy", ...ABSTENTION_RATES, "reliable_low", "reliable_high"),
  ],
  rows: ({ probes }) => probes.abstention,
  inReports: "if it has rows",
};

const pair = columnsOf<ConsistencyRow>();

const CONSISTENCY_TABLE: Table<Probes, ConsistencyRow> = {
  file: "probe_consistency.csv",
  columns: [
    ...pair.texts("model", "experiment", "task", "across", "probe_a", "variant_a", "probe_b", "variant_b"),
    ...pair.numbers("n"),
    ...pair.percents(...CONSISTENCY_RATES),
    column("kappa", "percent", ({ kappa }) => kappa, { places: 3 }),
  ],
  rows: ({ probes }) => probes.consistency,
  inReports: "if it has rows",
};

/** A row for the whole probe, or for one of its bins. */
type BinRow = Omit<CalibrationRow, "conclusion"> & { conclusion: string | null };

const bin = columnsOf<BinRow>();

const CALIBRATION_TABLE: Table<Probes, BinRow> = {
  file: "calibration.csv",
  columns: [
    ...bin.texts("model", "experiment", "task", "variant", "probe"),
    ...bin.numbers("bin_from", "bin_to", "n"),
    ...bin.percents("confidence", "accuracy", "low", "high", "ece"),
    column("brier", "percent", ({ brier }) => brier, { places: 4 }),
    ...bin.texts("conclusion"),
  ],
  rows: ({ probes }) =>
    probes.calibration.flatMap((all) => [
      all,
      ...all.bins.map((each) => ({ ...all, ...each, ece: null, brier: null, conclusion: null })),
    ]),
  inReports: "if it has rows",
};

const { show, estimate } = pickFrom(ABSTENTION_TABLE.columns);

const TERMINAL: Column<ProbeRow>[] = [
  show("probe", ""),
  show("n", "n"),
  column("left out", "number", leftOut),
  show("threshold", "threshold", { format: "percent", places: 0 }),
  show("reject_rate", "rejected", { places: 1 }),
  show("accuracy", "right", { places: 1 }),
  show("reliable_accuracy", "if accepted", { places: 1 }),
];

type Probed = ProbeRow & { entry: Entry };
const probed = (shown: Column<ProbeRow>, name: ProbeFigure, words: string): Column<Probed> => ({
  ...shown,
  link: (row) => ({
    run: row.entry.label,
    figure: `${words} (probe ${row.probe}, ${row.task}, ${row.variant})`,
    ...countedIn(sharesOf(row.entry.run, row)[name], ({ conversation }) => conversation),
  }),
});

const ABSTENTION_PAGE: Column<Probed>[] = [
  show("probe", "Probe"),
  show("variant", "Asked"),
  probed(show("n", "n"), "n", "Answered and probed"),
  probed(column("Left out", "number", leftOut), "left_out", "Left out"),
  show("threshold", "Threshold", { format: "percent", places: 0 }),
  probed(show("reject_rate", "Rejected"), "rejected", "Rejected"),
  probed(show("accuracy", "Accuracy"), "accuracy", "Right at first"),
  probed(estimate("reliable_accuracy", "If accepted"), "reliable", "Right, among the accepted"),
  probed(show("precision", "Precision"), "precision", "Wrong, among the rejected"),
  probed(show("recall", "Recall"), "recall", "Rejected, among the wrong"),
];

const consistency = pickFrom(CONSISTENCY_TABLE.columns);

const CONSISTENCY_PAGE: Column<ConsistencyRow>[] = [
  consistency.show("probe_a", "Probe"),
  column("Against", "text", (row) => (row.across === "variants" ? `itself under ${row.variant_b}` : row.probe_b)),
  consistency.show("n", "n"),
  consistency.show("iou", "IoU"),
  consistency.show("decision_consistency", "Same decision"),
  consistency.show("kappa", "Kappa"),
  consistency.show("agreement", "Same answer"),
];

const calibration = pickFrom(CALIBRATION_TABLE.columns);

const CALIBRATION_PAGE: Column<BinRow>[] = [
  calibration.show("probe", "Probe"),
  calibration.show("variant", "Asked"),
  calibration.show("n", "n"),
  calibration.show("confidence", "Confidence"),
  calibration.estimate("accuracy", "Accuracy"),
  calibration.show("ece", "ECE"),
  calibration.show("brier", "Brier"),
  calibration.show("conclusion", "Conclusion"),
];

/** A run's tables, for the page. */
export function probeTables(entry: Entry<Probes>): Content[] {
  const { label, probes: probing } = entry;
  const folded = <Row extends { task: string }>(title: string, columns: Column<Row>[], rows: Row[]): Content =>
    foldedTable(title, `${title}: ${label}`, [metricColumn("Task", entry.run.plan), ...columns], rows);
  return [
    folded(
      "What the probes reject",
      ABSTENTION_PAGE,
      probing.abstention.map((row) => ({ ...row, entry })),
    ),
    folded("Consistency of the probes", CONSISTENCY_PAGE, probing.consistency),
    folded("Calibration", CALIBRATION_PAGE, probing.calibration),
  ];
}

const SET_ASIDE = "A third of the questions is set aside to fit thresholds. probes.csv has every metric.";

export const probes: Analysis<Probes, typeof options> = {
  options,
  expand(openings, settings, { seed }) {
    // Every wording is probed, but not repeats or translations.
    const wordings = openings.filter(({ condition }) => !condition?.sample && !condition?.language);
    return probeConversations(wordings, settings.probe, seed);
  },
  compute: (run) => ({ probes: probingOf(run), givingUp: givingUpOf(run) }),
  tables: [ABSTENTION_TABLE, CONSISTENCY_TABLE, CALIBRATION_TABLE, GIVING_UP_TABLE],
  json: (result) => ({ probes: result.probes, gave_up_by_confidence: result.givingUp }),
  details({ run, probes: { abstention } }) {
    const rows = unvaried(abstention);
    return rows.length > 0 ? [{ columns: [metricColumn("Probes, %", run.plan), ...TERMINAL], rows, labels: 2 }] : [];
  },
  findings: ({ probes: probing, givingUp }) =>
    probing.abstention.length > 0 ? [...probeSentences(probing), SET_ASIDE, ...givingUpSentences(givingUp)] : [],
  charts: { reliability: { spec: reliabilityChart } },
};
