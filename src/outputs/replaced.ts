/** `report` and `paper` write to one folder by default, so each says what it takes from the last one's files. */

import { join } from "node:path";
import { ACCURACY_TABLE } from "../analyses/accuracy/tables.js";
import { unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { counted, singleLine, some } from "../core/format.js";
import { readText } from "../files/read.js";
import { parseTable } from "../files/table.js";
import { FIGURE_FORMATS } from "../render/charts/convert.js";
import { DEFAULT_OUT } from "../run/options.js";
import { PUBLISHED } from "../store/folders.js";

export const REPORT_FOLDER = join(DEFAULT_OUT, "report");

type ShownRun = Record<"model" | "experiment" | "scorer", string>;

/** The runs of the report that is in a folder. There are none if it has no report that we can read. */
export function runsShownIn(out: string): ShownRun[] {
  const path = join(out, ACCURACY_TABLE.file);
  try {
    const [head = [], ...rows] = parseTable(path, readText(path)).map(({ cells }) => cells);
    return rows.flatMap((cells) => {
      const [model, experiment, scorer] = ["model", "experiment", "scorer"].map((name) => cells[head.indexOf(name)]);
      return model && experiment && scorer ? { model, experiment, scorer } : [];
    });
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

export function isPapersOwn({ experiment, scorer }: ShownRun): boolean {
  return experiment === PUBLISHED && scorer === "paper";
}

/** A warning if the new report lacks a run or a file that the one before it had. */
export function describeReplaced(out: string, before: ShownRun[], after: ShownRun[], removed: string[]): string[] {
  const kept = new Set(after.map((run) => JSON.stringify(run)));
  const lost = before.filter((run) => !kept.has(JSON.stringify(run)));
  if (lost.length + removed.length === 0) return [];
  const flags = FIGURE_FORMATS.filter((format) => removed.some((name) => name.endsWith(`.${format}`))).map(
    (format) => ` --${format}`,
  );
  const models = unique(lost.map(({ model }) => singleLine(model)));
  const wasPaper = lost.some(isPapersOwn);
  const sentences = [
    wasPaper
      ? `This replaces the paper's tables and figures in ${out}: table1.tex, figure1.svg and the rest no longer show ${counted(models.length, "model")} on the paper's scorer.`
      : `This replaces an earlier report in ${out}${lost.length > 0 ? `, and its figures for ${some(models, 3)}` : ""}.`,
    removed.length > 0 && `Removed, as out of date: ${some(removed, 3)}.`,
    wasPaper
      ? `"olympiq paper${flags.join("")}" brings them back, from the same source as before.`
      : flags.length > 0 && `Add${flags.join("")} to write such figures again.`,
    lost.length > 0 && "To keep both, give one of the commands another --out.",
  ];
  return [sentences.filter(Boolean).join(" ")];
}
