import { stringify } from "csv-stringify/sync";
import type { Column } from "./table.js";

/** A spreadsheet would run text that starts with one of these as a formula. */
const FORMULA_START = /^[=+\-@\t\r]/;

/** With CRLF between records, the library would leave a lone line feed unquoted. */
const DIALECT = { record_delimiter: "windows", quoted_match: /[\r\n]/ };

function csvCell<Row>({ value: valueIn, format, places = 2 }: Column<Row>, row: Row): string {
  const value = valueIn(row);
  if (typeof value === "string") return FORMULA_START.test(value) ? `'${value}` : value;
  if (value === null) return "";
  return format === "percent" || format === "change" ? value.toFixed(places) : String(value);
}

const PIECE_CHARACTERS = 100_000;

/** In pieces, so that a large table is never one string. */
export function* csvPieces<Row>(columns: Column<Row>[], rows: Row[]): Generator<string> {
  yield stringify([columns.map(({ head }) => head)], DIALECT);
  let [records, size]: [string[][], number] = [[], 0];
  for (const row of rows) {
    const cells = columns.map((each) => csvCell(each, row));
    records.push(cells);
    size += cells.reduce((sum, { length }) => sum + length, 0);
    if (size < PIECE_CHARACTERS) continue;
    yield stringify(records, DIALECT);
    [records, size] = [[], 0];
  }
  yield stringify(records, DIALECT);
}

export function toCsv<Row>(columns: Column<Row>[], rows: Row[]): string {
  return [...csvPieces(columns, rows)].join("");
}
