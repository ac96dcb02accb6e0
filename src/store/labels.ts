/** The sheets in which a user labels replies. They are the user's: nothing here replaces one that has been changed. */

import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { naturally } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { clip } from "../core/format.js";
import { openFile } from "../files/open.js";
import { readBytes, readOwnText } from "../files/read.js";
import type { Header, Row } from "../files/table.js";
import { findHeader, salvageTable } from "../files/table.js";
import { replaceFile } from "../files/write.js";
import { readHeaderIfWhole } from "./run-file.js";

export const LABELS = ["correct", "wrong", "none"] as const;
export type Label = (typeof LABELS)[number];

/** A further sample goes into review-2.csv, and so on. A user may save a copy, in a workbook too. reviewed.csv is ours. */
export const IS_SHEET = /^review(?!ed\.).*\.(?:csv|tsv|xlsx)$/i;
const IS_OUR_NAME = /^review(?:-\d+)?\.\w+$/i;
const IS_FOREIGN_SHEET = /^review.*\.(?:ods|xls[bm]?|numbers)$/i;
const CHECK = /\br[\da-f]{8}\b/;
/** What people type for a label before they have read which words we take. */
const LIKE_A_LABEL = /^(?:incorrect|right|yes|no|y|n|true|false|ok|pass|fail|0|1)$/i;

export interface SheetRow {
  /** The file and the line. */
  where: string;
  id: string;
  doubt: string;
  round: number;
  metric: string;
  expected: string;
  reply: string;
  /** Empty if the user removed the column. */
  check: string;
  label: Label | undefined;
}

export interface Sheets {
  rows: SheetRow[];
  /** What could not be read, each with what to do. */
  problems: string[];
}

/** The sheets of a run, and of the other runs that share its model's replies. */
export interface RunSheets extends Sheets {
  /** False if the run has none of its own. */
  hasOwn: boolean;
  /** `isTwin` marks a run of the very same conversations, whose sample is a random one of this run too. */
  others: (Sheets & { isTwin: boolean })[];
}

const COLUMNS = {
  id: ["id"],
  doubt: ["doubt"],
  round: ["round"],
  metric: ["metric"],
  expected: ["expected"],
  reply: ["reply"],
  check: ["check"],
  label: ["label"],
  // These are read only to tell them from columns that the user added.
  question: ["question"],
  earlierReply: ["earlier_reply"],
  userSaid: ["user_said"],
  alsoRight: ["also_right"],
};
type ColumnName = keyof typeof COLUMNS;
const NEEDED = ["id", "doubt", "round", "metric", "label"] as const;

function filesIn(folder: string, pattern: RegExp): string[] {
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  return names
    .filter((name) => pattern.test(name))
    .sort(naturally)
    .map((name) => join(folder, name));
}

export function sheetsIn(folder: string): string[] {
  return filesIn(folder, IS_SHEET);
}

const labelIn = (cell: string): Label | undefined => LABELS.find((each) => each === cell.toLowerCase());

function joined(parts: Sheets[]): Sheets {
  return { rows: parts.flatMap(({ rows }) => rows), problems: parts.flatMap(({ problems }) => problems) };
}

/** Why a row's label may not have been read. `added` are the columns where we wrote nothing. */
function problemIn(
  { cells, failedFormulas }: Row,
  at: number,
  added: number[],
  header: Row,
  isLabel: (cell: string) => unknown,
): string | undefined {
  const typed = cells[at] ?? "";
  if (added.some((column) => cells[column]?.includes("\n") && CHECK.test(cells[column])) || /^"/.test(typed))
    return "a quotation mark is never closed. Remove it.";
  if (labelIn(typed)) return undefined;
  if (typed) return `the label "${clip(typed.toLowerCase(), 30)}" is not ${LABELS.join(", ")} or empty. Correct it.`;
  if (failedFormulas?.includes(at)) return "the label is a formula with no result. Type the label itself.";
  const stray = added.find((column) => isLabel(cells[column] ?? ""));
  if (stray === undefined) return undefined;
  const column = header.cells[stray] ? `"${clip(header.cells[stray], 30)}"` : stray + 1;
  return `a label stands in column ${column}, where it does not count. Put ${LABELS.join(", ")} under "label".`;
}

function rowsUnder({ index, row: header, columns }: Header<ColumnName>, table: Row[], place: string): Sheets {
  const { label: labelAt = -1, earlierReply, userSaid } = columns;
  const body = table.slice(index + 1).filter(({ cells }) => cells[columns.id ?? -1]?.toLowerCase() !== "id");
  const hasLabels = body.some(({ cells }) => labelIn(cells[labelAt] ?? ""));
  const isLabel = (cell: string): unknown => labelIn(cell) ?? (!hasLabels && LIKE_A_LABEL.test(cell));
  const problems: string[] = [];
  const rows = body.map((row): SheetRow => {
    const cell = (name: ColumnName): string => row.cells[columns[name] ?? -1] ?? "";
    const where = `${place} line ${row.line}`;
    const round = cell("round") === "" ? Number.NaN : Number(cell("round").replace(",", "."));
    // Nothing comes before a first reply, so those two cells were written empty.
    const ours = Object.values(columns).filter((at) => round !== 0 || (at !== earlierReply && at !== userSaid));
    const added = cell("id") === "" ? [] : [...row.cells.keys()].filter((at) => !ours.includes(at));
    const problem = problemIn(row, labelAt, added, header, isLabel);
    if (problem) problems.push(`${where}: ${problem}`);
    const [id, doubt, metric, check] = [cell("id"), cell("doubt"), cell("metric"), cell("check")];
    const label = labelIn(cell("label"));
    return { where, id, doubt, round, metric, expected: cell("expected"), reply: cell("reply"), check, label };
  });
  return { rows, problems };
}

/** Releases wrote a reply's control characters into the sheet, which would make it no text file. */
function readable(bytes: Buffer): Buffer {
  if (!/^(?:\xef\xbb\xbf)?[ -~]{8}/.test(bytes.toString("latin1", 0, 11))) return bytes;
  return Buffer.from(bytes.map((byte) => (byte < 32 && ![9, 10, 13].includes(byte) ? 32 : byte)));
}

/** Reads all that can be read. A workbook may have further sheets, such as a tally. */
function parseSheet(path: string, bytes: Buffer): Sheets {
  const opened = openFile(path, undefined, readable(bytes));
  const tables: { name?: string; rows: Row[]; problem?: string }[] =
    opened.format === "workbook" ? opened.sheets : [salvageTable(path, opened.text)];
  const parts = tables.flatMap(({ name, rows, problem }) => {
    const header = findHeader(rows, COLUMNS, (columns) => NEEDED.every((each) => columns[each] !== undefined));
    const place = tables.length > 1 ? `${path}, sheet "${name}",` : path;
    const lostHeader = !header && rows.some(({ cells }) => cells.some((cell) => CHECK.test(cell)));
    return [
      ...(problem ? [{ rows: [], problems: [problem] }] : []),
      ...(header ? [rowsUnder(header, rows, place)] : []),
      ...(lostHeader ? [withoutHeader(place)] : []),
    ];
  });
  return parts.length > 0 || !IS_OUR_NAME.test(basename(path)) ? joined(parts) : withoutHeader(path);
}

function withoutHeader(place: string): Sheets {
  return { rows: [], problems: [`${place} has no header with ${NEEDED.join(", ")}. Put back its first row.`] };
}

const hashOf = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");

/** By path. Every run of a model reads every sheet of that model, and each is parsed only when it has changed. */
const parsed = new Map<string, { hash: string; sheets: Sheets }>();

function readSheet(path: string): Sheets {
  try {
    const bytes = readBytes(path);
    const [hash, known] = [hashOf(bytes), parsed.get(path)];
    const sheets = known?.hash === hash ? known.sheets : parseSheet(path, bytes);
    parsed.set(path, { hash, sheets });
    return sheets;
  } catch (error) {
    if (error instanceof InputError) return { rows: [], problems: [error.message] };
    throw error;
  }
}

function readFolder(folder: string): Sheets | undefined {
  const paths = sheetsIn(folder);
  const read = paths.map(readSheet);
  const labelled = paths.filter((_, at) => read[at]?.rows.some(({ label }) => label)).map((path) => parse(path).name);
  const foreign = filesIn(folder, IS_FOREIGN_SHEET).filter((path) => !labelled.includes(parse(path).name));
  const unread = foreign.map((path) => ({
    rows: [],
    problems: [`${path} is in a format that olympiq does not read. Save it as .xlsx or CSV, under the same name.`],
  }));
  return read.length + unread.length > 0 ? joined([...read, ...unread]) : undefined;
}

/** Undefined if no run of the model has a sheet. */
export function readSheets(folder: string, id: string): RunSheets | undefined {
  const own = readFolder(folder);
  const others = filesIn(join(folder, ".."), /^[^.]/)
    .filter((other) => basename(other) !== basename(resolve(folder)))
    .flatMap((other) => {
      const sheets = readFolder(other);
      return sheets ? { ...sheets, isTwin: readHeaderIfWhole(other)?.id === id } : [];
    });
  if (!own && others.length === 0) return undefined;
  return { ...joined(own ? [own] : []), hasOwn: own !== undefined, others };
}

const hashFileOf = (path: string): string => join(dirname(path), `.${basename(path)}.sha256`);

/** Writes to the first of review.csv, review-2.csv and so on that is free, or still just as it was written. */
export function saveSheet(folder: string, pieces: Generator<string>): string {
  const isAsWritten = (path: string): boolean =>
    existsSync(hashFileOf(path)) && readOwnText(hashFileOf(path)).trim() === hashOf(readBytes(path));
  const taken = [...sheetsIn(folder).filter((path) => !isAsWritten(path)), ...filesIn(folder, IS_FOREIGN_SHEET)].map(
    (path) => parse(path).name.toLowerCase(),
  );
  let name = "review";
  for (let number = 2; taken.includes(name); number++) name = `review-${number}`;
  const path = join(folder, `${name}.csv`);
  replaceFile(path, pieces);
  replaceFile(hashFileOf(path), `${hashOf(readBytes(path))}\n`);
  return path;
}
