import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { REVIEWED_TABLE } from "../analyses/review/analysis.js";
import { InputError } from "../core/errors.js";
import type { SettingsOf } from "../core/options.js";
import { listOf, parseOptions, schemaOf, someText } from "../core/options.js";
import { prepareFolder, replaceFile } from "../files/write.js";
import { RUN_TABLES, removeTables } from "../outputs/figures.js";
import { checkGateMetrics, checkGates, type GateResult, gateOption } from "../outputs/gates.js";
import { reportPage } from "../outputs/page.js";
import { describeReplaced, REPORT_FOLDER, runsShownIn } from "../outputs/replaced.js";
import type { FullReport } from "../outputs/report.js";
import { buildReport, reportTables } from "../outputs/report.js";
import type { Convert, FigureFormat } from "../render/charts/convert.js";
import { converterTo, FIGURE_FORMATS } from "../render/charts/convert.js";
import { removeStaleFigures } from "../render/charts/stamp.js";
import { DEFAULT_OUT, SCORER_OPTION } from "../run/options.js";
import { findRuns } from "../store/folders.js";
import { RUN_FILE } from "../store/run-file.js";
import type { Run } from "../store/runs.js";
import { loadRuns } from "../store/runs.js";

export const REPORT_OPTIONS = {
  scorer: SCORER_OPTION,
  out: { schema: someText.default(REPORT_FOLDER), value: "<folder>", help: "where the report goes" },
  png: { schema: z.boolean().default(false), help: "also write each figure as PNG" },
  pdf: { schema: z.boolean().default(false), help: "also write each figure as vector PDF, for LaTeX" },
  gate: gateOption("each run"),
};

const reportSchema = schemaOf(REPORT_OPTIONS).extend({ folders: listOf(someText).default([DEFAULT_OUT]) });
export type ReportOptions = z.input<typeof reportSchema>;

export interface WrittenReport extends FullReport {
  out: string;
  /** Relative to `out`. */
  files: string[];
  /** By the run's label. */
  gates: Record<string, GateResult[]>;
  /** What an earlier report in `out` had, and this one lacks. */
  warnings: string[];
}

/** Checks the options first, since `load` may be slow. */
export async function writeReport(
  load: () => Run[] | Promise<Run[]>,
  { out, scorer, gate, ...formats }: SettingsOf<typeof REPORT_OPTIONS>,
): Promise<WrittenReport> {
  if (existsSync(join(out, RUN_FILE))) {
    throw new InputError(`${out} holds a run, whose CSV files the report would replace. Choose another --out.`);
  }
  const converters: [FigureFormat, Convert][] = [];
  for (const format of FIGURE_FORMATS) if (formats[format]) converters.push([format, await converterTo(format)]);
  const runs = await load();
  checkGateMetrics(
    gate,
    runs.flatMap(({ plan }) => plan.conversations),
  );
  prepareFolder(out);
  const built = buildReport(runs, scorer);
  // Vega is slow to load, and no other command needs it.
  const { drawCharts, figureFiles } = await import("../outputs/drawings.js");
  const drawings = await drawCharts(built);
  const files = {
    "report.html": reportPage(built, drawings),
    ...reportTables(built),
    ...(await figureFiles(built, drawings, converters)),
  };
  const names = Object.keys(files);
  for (const name of names) prepareFolder(dirname(join(out, name)));
  const before = runsShownIn(out);
  // A table that no report writes is, if it is here, the user's own copy.
  const stale = [...RUN_TABLES, REVIEWED_TABLE].filter(
    ({ file, inReports }) => inReports !== "never" && !names.includes(file),
  );
  const removed = [...removeStaleFigures(out, names), ...removeTables(out, stale)];
  for (const [name, contents] of Object.entries(files)) replaceFile(join(out, name), contents);
  const gates = built.cohorts.flatMap(({ entries }) => entries.map((entry) => [entry.label, checkGates(gate, entry)]));
  const warnings = describeReplaced(out, before, runsShownIn(out), removed);
  return { ...built, out, files: names, gates: Object.fromEntries(gates), warnings };
}

/** Writes tables, figures and a page for all the runs in some folders. It needs no key and no network. */
export async function report(options: ReportOptions = {}): Promise<WrittenReport> {
  const { folders, ...settings } = parseOptions(reportSchema, options);
  return writeReport(() => loadRuns(findRuns(folders)), settings);
}
