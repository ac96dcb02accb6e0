import { CsvError, type Options, parse } from "csv-parse/sync";
import { groupBy } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { MOST_BYTES, notText } from "./read.js";

export interface Row {
  /** Where the row begins in its file, from 1. */
  line: number;
  /** Trimmed, but otherwise as written. Rows may differ in length. */
  cells: string[];
  /** In a workbook, by column: the number behind a formatted cell, such as 0.25 behind "25%". */
  numbers?: Record<number, string>;
  /** In a workbook: the columns whose formula gave an error or was never worked out. Their cells are empty. */
  failedFormulas?: number[];
}

export const TABLE_LIMITS = { bytes: MOST_BYTES.text, lines: 2_000_000, rowLength: 1_000_000, columns: 1000 };

/** In a tie the earlier one wins. Tabs and semicolons come first, because commas also occur in ordinary text. */
const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE = { rows: 100, length: 200_000 };
/** How many title rows may stand above a header. */
export const HEADER_SEARCH_ROWS = 50;

function dialect(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: "\n",
    ltrim: delimiter !== "\t",
    relax_column_count: true,
    skip_empty_lines: true,
    max_record_size: TABLE_LIMITS.rowLength,
  };
}

function breaksIn(cell: string): number {
  return cell.includes("\n") ? cell.split("\n").length - 1 : 0;
}

/** The separator that puts the most lines into rows of one width, and among equals the widest. */
function chooseSeparator(text: string): string {
  const sample = text.slice(0, SAMPLE.length);
  const lenient = { relax_quotes: true, skip_records_with_error: true, to: SAMPLE.rows };
  const fits = SEPARATORS.flatMap((separator) => {
    const rows = parse(sample, { ...dialect(separator), ...lenient }).filter((cells) => cells.length > 1);
    return [...groupBy(rows, ({ length }) => length)].map(([width, alike]) => {
      const lines = alike.flat().reduce((sum, cell) => sum + breaksIn(cell), alike.length);
      return { separator, width, lines };
    });
  });
  return fits.sort((a, b) => b.lines - a.lines || b.width - a.width)[0]?.separator ?? ",";
}

function checkShape(path: string, text: string): void {
  // The encoding detector lets a few NULs pass, but no table holds one.
  if (text.includes("\0")) throw notText(path);
  for (let start = 0, line = 1; start < text.length; line++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (line > TABLE_LIMITS.lines) throw new InputError(`${path} has over ${TABLE_LIMITS.lines} lines. Split it.`);
    if (end - start > TABLE_LIMITS.rowLength) {
      throw new InputError(`${path} line ${line} has over ${TABLE_LIMITS.rowLength} characters. Shorten it.`);
    }
    start = end + 1;
  }
}

/** `line` is where the row with the quotation mark begins. */
class UnclosedQuote extends InputError {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

function parseRows(path: string, text: string, separator: string, looseQuotes = false): Row[] {
  const rows: Row[] = [];
  let last = { lines: 0, empty_lines: 0 };
  const unclosed = (line: number, more = ""): InputError =>
    new UnclosedQuote(
      `${path} line ${line}: a quotation mark is never closed${more}. Close it, or save as CSV again.`,
      line,
    );
  try {
    parse(text, {
      ...dialect(separator),
      relax_quotes: looseQuotes,
      on_record: (cells, info) => {
        last = info;
        const line = cells.reduce((at, cell) => at - breaksIn(cell), info.lines);
        if (cells.length > TABLE_LIMITS.columns) {
          throw new InputError(`${path} line ${line} has over ${TABLE_LIMITS.columns} columns. Remove unused ones.`);
        }
        // A stray quotation mark that pairs with one on a later line would swallow the rows between them.
        if (looseQuotes && cells.some((cell) => cell.startsWith('"') && cell.includes("\n"))) throw unclosed(line);
        const trimmed = cells.map((cell) => cell.trim());
        if (trimmed.some(Boolean)) rows.push({ line, cells: trimmed });
        return null;
      },
    });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // Hand-typed files have quotation marks inside unquoted cells, as in: a 12" record.
    if (!looseQuotes && error.code.startsWith("INVALID_OPENING")) return parseRows(path, text, separator, true);
    if (!looseQuotes && error.code.includes("CLOSING_QUOTE")) return parseRows(path, text, separator, true);
    const line = last.lines + 1 + Number(error.empty_lines) - last.empty_lines;
    const isLong = error.code === "CSV_MAX_RECORD_SIZE";
    throw unclosed(line, isLong ? `, or the row has over ${TABLE_LIMITS.rowLength} characters` : "");
  }
}

/** The rows of delimited text, without the empty ones. `path` is for messages. */
export function parseTable(path: string, contents: string): Row[] {
  const text = contents.replace(/\r\n?/g, "\n");
  checkShape(path, text);
  const [hint = "", declared] = /^"?sep=([^\n"])"?[,;\t ]*(?=\n)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  return parseRows(path, body, declared ?? chooseSeparator(body));
}

const MOST_BROKEN_LINES = 50;

/** As `parseTable`, but it goes on without the lines on which an unclosed quotation mark begins, and names the first. */
export function salvageTable(path: string, contents: string): { rows: Row[]; problem?: string } {
  const lines = contents.split(/\r\n?|\n/);
  let first: UnclosedQuote | undefined;
  for (let tries = 0; tries < MOST_BROKEN_LINES; tries++) {
    try {
      return { rows: parseTable(path, lines.join("\n")), problem: first?.message };
    } catch (error) {
      if (!(error instanceof UnclosedQuote)) throw error;
      first ??= error;
      lines[error.line - 1] = "";
    }
  }
  throw first;
}

/** A heading without its case, accents, spacing, punctuation and footnote marks. */
export function headingKey(heading: string): string {
  return heading
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=.)\[\w{1,3}\]/g, "")
    .replace(/[^\p{L}\d#\p{Extended_Pictographic}]/gu, "");
}

export type Columns<Name extends string> = Partial<Record<Name, number>>;

export interface Header<Name extends string> {
  /** Its place among the rows. Those before it are titles. */
  index: number;
  row: Row;
  columns: Columns<Name>;
}

/** If a row has two spellings of one column, the one listed first wins. */
export function matchColumns<Name extends string>(
  { cells }: Row,
  spellings: Record<Name, readonly string[]>,
): Columns<Name> {
  const keys = cells.map(headingKey);
  const columns: Columns<Name> = {};
  for (const name in spellings) {
    const at = spellings[name].map((spelling) => keys.indexOf(headingKey(spelling))).find((index) => index >= 0);
    if (at !== undefined) columns[name] = at;
  }
  return columns;
}

/** The first row near the top whose known columns are enough: by default, any two. */
export function findHeader<Name extends string>(
  rows: Row[],
  spellings: Record<Name, readonly string[]>,
  isEnough = (columns: Columns<Name>): boolean => Object.keys(columns).length >= 2,
): Header<Name> | undefined {
  return rows
    .slice(0, HEADER_SEARCH_ROWS)
    .map((row, index) => ({ index, row, columns: matchColumns(row, spellings) }))
    .find(({ columns }) => isEnough(columns));
}
