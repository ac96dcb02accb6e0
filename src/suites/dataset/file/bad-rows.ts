/** Collects the rows that cannot be used, so that all are counted before the command stops. */

import { InputError } from "../../../core/errors.js";
import { counted, showCount, some } from "../../../core/format.js";

export interface BadRow {
  /** The file, and the line or record. */
  where: string;
  problem: string;
}

/** Thrown while one row is read. Any other InputError is about the file as a whole. */
export class RowError extends InputError {}

export interface Source {
  path: string;
  badRows: BadRow[];
}

/** Reads each row, and sets aside those for which `read` throws a RowError. */
export function eachRow<Item extends { at: string }, Result>(
  { path, badRows }: Source,
  rows: Iterable<Item>,
  read: (row: Item) => Result,
): Result[] {
  const results: Result[] = [];
  for (const row of rows) {
    try {
      results.push(read(row));
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      badRows.push({ where: `${path} ${row.at}`, problem: error.message });
    }
    if (results.length === 0 && badRows.length >= MOST_BAD_AT_START) throw refusal(badRows, false);
  }
  return results;
}

/** A file that opens with this many bad rows has the wrong layout, and the rest is not worth reading. */
const MOST_BAD_AT_START = 5000;
const SHOWN = 5;

const describe = ({ where, problem }: BadRow): string =>
  `${where}${/^(?:has|is|repeats) /.test(problem) ? "" : ":"} ${problem}`;

/** `maySkip` is whether any question would be left. */
export function refusal(badRows: BadRow[], maySkip: boolean): InputError {
  const shown = badRows.slice(0, SHOWN).map(describe);
  const skip = maySkip ? [`--skip-bad-rows goes on without ${badRows.length === 1 ? "it" : "them"}.`] : [];
  if (badRows.length === 1) return new InputError([...shown, ...skip].join(" "));
  const more = badRows.length > SHOWN ? [`and ${showCount(badRows.length - SHOWN)} more.`] : [];
  const lines = [...shown, ...more].map((line) => `  ${line}`);
  return new InputError([`${counted(badRows.length, "row")} cannot be used:`, ...lines, ...skip].join("\n"));
}

export function skipped(badRows: BadRow[]): string {
  return `Left out ${counted(badRows.length, "bad row")}: ${some(badRows.map(({ where }) => where))}.`;
}
