import { dirname } from "node:path";
import type * as z from "zod";
import { unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { shellWord, singleLine } from "../core/format.js";
import type { Options } from "../core/options.js";
import { listOf, parseOptions, schemaOf, someText } from "../core/options.js";
import type { Env } from "../core/provider.js";
import { DEFAULT_OUT } from "../run/options.js";
import { findRuns, runsUnder } from "../store/folders.js";
import { readHeader } from "../store/run-file.js";
import type { Run } from "../store/runs.js";
import { loadRuns } from "../store/runs.js";
import { readAnswerFiles, runOf } from "../suites/olympics/paper/import.js";
import type { Reproduction } from "../suites/olympics/paper/printed.js";
import { isInPaper, reproductionOf } from "../suites/olympics/paper/printed.js";
import { answerFilesIn } from "../suites/olympics/paper/repository.js";
import { STUDY } from "../suites/olympics/paper/study.js";
import type { WrittenReport } from "./report.js";
import { REPORT_OPTIONS, writeReport } from "./report.js";

export { terminalTable1 } from "../suites/olympics/paper/table1.js";

export const PAPER_OPTIONS = {
  out: REPORT_OPTIONS.out,
  runs: {
    schema: listOf(someText).optional(),
    value: "<folder>",
    form: "repeated",
    help: `where your own runs are; repeatable (default: ${DEFAULT_OUT})`,
  },
  png: REPORT_OPTIONS.png,
  pdf: REPORT_OPTIONS.pdf,
} satisfies Options;

const paperSchema = schemaOf(PAPER_OPTIONS).extend({ source: someText.optional() });
export type PaperOptions = z.input<typeof paperSchema>;

export interface PaperHooks {
  /** For git, and for finding the cache. The default is the process's environment. */
  env?: Env;
  onEvent?: (event: { type: "notice"; message: string }) => void;
}

export interface PaperResult extends WrittenReport, Reproduction {
  /** A message for each of the authors' files that was left out. */
  problems: string[];
  /** The folders of the user's runs that are not of the whole study. */
  leftOut: string[];
  /** The models whose replies the authors released, but which their paper does not report. */
  unreported: { model: string; files: string[] }[];
}

export function describeUnreported(unreported: PaperResult["unreported"]): string {
  const models = singleLine(unreported.map(({ model }) => model).join(", "));
  const folders = unique(unreported.flatMap(({ files }) => files.map((file) => dirname(file))));
  return `Left out, as not in the paper: ${models}. To read them, run: olympiq import ${folders.map(shellWord).join(" ")}`;
}

/** The paper's tables and figures, from the authors' replies, with the user's runs of the whole study beside them. */
export async function paper(
  options: PaperOptions = {},
  { env = process.env, onEvent }: PaperHooks = {},
): Promise<PaperResult> {
  const { source, runs: named, ...output } = parseOptions(paperSchema, options);
  const headers = (named ? findRuns(named) : runsUnder(DEFAULT_OUT)).map((folder) => ({
    folder,
    header: readHeader(folder),
  }));
  const live = headers.filter(({ header }) => header?.source === "live");
  const likely = live.filter(({ header }) => header?.selection.edition === "study" && header.selection.limit === null);
  const own = loadRuns(likely.map(({ folder }) => folder)).filter(STUDY.isCoveredBy);
  const leftOut = live.map(({ folder }) => folder).filter((folder) => !own.some((run) => run.folder === folder));

  const problems: string[] = [];
  const unreported: PaperResult["unreported"] = [];
  async function load(): Promise<Run[]> {
    const read = readAnswerFiles(await answerFilesIn(source, env, (message) => onEvent?.({ type: "notice", message })));
    if (read.models.length === 0) throw new InputError(read.problems.join("\n"));
    problems.push(...read.problems);
    const others = read.models.filter(([{ model }]) => !isInPaper(model));
    unreported.push(...others.map((files) => ({ model: files[0].model, files: files.map(({ path }) => path) })));
    const runs = [...own, ...read.models.filter((files) => !others.includes(files)).map(runOf)];
    if (runs.length === 0) throw new InputError([...problems, describeUnreported(unreported)].join("\n"));
    return runs;
  }
  const written = await writeReport(load, { ...output, scorer: "paper", gate: [] });
  return { ...written, ...reproductionOf(written.table1), problems, leftOut, unreported };
}
