/** A run's results under every analysis, and its CSV files. */

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Analysed } from "../analyses/analysis.js";
import { replaceFile, writeFailure } from "../files/write.js";
import type { RunResults } from "../registry.js";
import { ANALYSES } from "../registry.js";
import { csvPieces } from "../render/csv.js";
import type { Table } from "../render/table.js";
import type { ScoredRun } from "../run/score.js";

/** A run with the rows of all its CSV files. Files, gates and the screen share them, so they cannot disagree. */
export type Figures = Analysed<RunResults>;

export function figuresOf(run: ScoredRun): Figures {
  return Object.assign({ run }, ...ANALYSES.map((analysis) => analysis.compute(run)));
}

export const RUN_TABLES: Table<Figures>[] = ANALYSES.flatMap(({ tables = [] }) => tables);

/** The fields that a run has in the JSON of both `eval` and `report`. */
export function figuresJson(figures: Figures): object {
  return Object.assign({}, ...ANALYSES.map((analysis) => analysis.json?.(figures)));
}

/** This many leading columns tell our table from a user's own file of the same name. */
const TELLING_COLUMNS = 4;

/** Removes earlier copies of these tables, which would pass for current ones, and names them. */
export function removeTables(folder: string, tables: Pick<Table<Figures>, "file" | "columns">[]): string[] {
  const removed: string[] = [];
  for (const { file, columns } of tables) {
    const path = join(folder, file);
    if (!existsSync(path)) continue;
    const start = columns
      .slice(0, TELLING_COLUMNS)
      .map(({ head }) => `${head},`)
      .join("");
    try {
      if (readFileSync(path).toString("utf8", 0, start.length) !== start) continue;
      rmSync(path);
      removed.push(file);
    } catch (error) {
      throw writeFailure(path, error);
    }
  }
  return removed;
}

/** Writes the tables that have rows into the run's folder. A run with no main result has none. */
export function writeRunCsv(figures: Figures): void {
  const { folder } = figures.run;
  for (const table of RUN_TABLES) {
    const rows = figures.summaries.length > 0 ? table.rows(figures) : [];
    if (rows.length > 0) replaceFile(join(folder, table.file), csvPieces(table.columns, rows));
    else removeTables(folder, [table]);
  }
}
