/** A workbook's cells, as its sheets show them. */

import { unzipSync } from "fflate";
import type { Cell, CellValue, RichTextRun, Sheet as Worksheet } from "hucre";
import { dateToSerial } from "hucre";
import { colToLetter, readXlsx } from "hucre/xlsx";
import { format, getFormatDateInfo, isValidFormat } from "numfmt";
import { showDate } from "../core/format.js";
import type { Row } from "./table.js";

export interface Sheet {
  name: string;
  isHidden: boolean;
  rows: Row[];
}

const SMALL = {
  plain: "0123456789+-−()",
  superscript: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾",
  subscript: "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎",
};

/** These are raised only for show. */
const ORNAMENT = /^\s*(?:st|nd|rd|th|e|er|re|ème|º|ª|TM|™|®)?\s*$/;

/** Without this, 10² would be 102. */
function runText({ text, font }: RichTextRun): string {
  if (!font?.vertAlign || ORNAMENT.test(text)) return text;
  const small = [...text].map((mark) =>
    mark === " " ? mark : SMALL[font.vertAlign ?? "subscript"][SMALL.plain.indexOf(mark)],
  );
  if (!small.includes(undefined)) return small.join("");
  return `${font.vertAlign === "superscript" ? "^" : "_"}${text.length > 1 ? `(${text})` : text}`;
}

/** A spreadsheet shows 15 digits, which hides the noise of 0.1 + 0.2. */
const digitsOf = (value: number): string => String(Number(value.toPrecision(15)));

/** A whole date is written in ISO form, since the sheet's own form depends on who opens it, and 1/2/03 is ambiguous. */
function dateText(date: Date, pattern: string, is1904: boolean): string {
  const { year, month, day, hours } = getFormatDateInfo(pattern);
  if (year && month && day) return hours ? showDate(date) : showDate(date).slice(0, 10);
  return format(pattern, dateToSerial(date, is1904 && !year && !day), { throws: false });
}

function shownText(value: CellValue, cell: Cell | undefined, is1904: boolean): string {
  const pattern = cell?.style?.numFmt;
  if (cell?.richText) return cell.richText.map(runText).join("");
  if (value instanceof Date) return dateText(value, pattern && isValidFormat(pattern) ? pattern : "yyyy-mm-dd", is1904);
  if (typeof value !== "number") return String(value ?? "");
  if (!pattern || /^(?:general|@)$/i.test(pattern) || !isValidFormat(pattern)) return digitsOf(value);
  // A currency's country, as in [$€-407], does not change the decimal point that a sheet shows.
  return format(pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, '"$1"'), value, { throws: false, nbsp: false });
}

function rowsOf({ rows: values, cells: details = new Map(), merges = [] }: Worksheet, is1904: boolean): Row[] {
  // A program that writes formulas and cannot work them out leaves them empty, or all 0.
  const formulas = [...details.values()].filter(({ formula }) => formula !== undefined);
  const areAllZero = formulas.length > 1 && formulas.every(({ value }) => value === 0);
  const isFailed = (cell: Cell): boolean =>
    cell.type === "error" || (cell.formula !== undefined && (areAllZero || cell.value === null));

  const rows = new Map<number, Row>();
  for (const [down, line] of values.entries()) {
    if (line.every((value) => value === null)) continue;
    const row: Row = { line: down + 1, cells: [] };
    for (const [across, value] of line.entries()) {
      const cell = details.get(`${down},${across}`);
      const hasFailed = cell !== undefined && isFailed(cell);
      const shown = hasFailed ? "" : shownText(value, cell, is1904).replace(/\r\n?/g, "\n").trim();
      row.cells.push(shown);
      if (hasFailed) row.failedFormulas = [...(row.failedFormulas ?? []), across];
      else if (typeof value === "number" && shown !== digitsOf(value))
        row.numbers = { ...row.numbers, [across]: digitsOf(value) };
    }
    row.cells.length = row.cells.findLastIndex(Boolean) + 1;
    if (row.cells.length > 0) rows.set(down, row);
  }
  for (const { startRow, endRow, startCol } of merges) {
    const top = rows.get(startRow);
    const [text, number] = [top?.cells[startCol], top?.numbers?.[startCol]];
    for (let down = startRow + 1; text && down <= Math.min(endRow, values.length); down++) {
      const row = rows.get(down);
      if (!row) continue;
      while (row.cells.length <= startCol) row.cells.push("");
      row.cells[startCol] = text;
      if (number !== undefined) row.numbers = { ...row.numbers, [startCol]: number };
    }
  }
  return [...rows.values()];
}

/** What a table's first rows fill says how wide it is. The least is room for a question, 26 options and a key. */
const WIDTH = { rows: 100, least: 30, most: 1000 };
const LAST_ROW = 2 ** 20;

/** The library fills the whole rectangle that it reads, so a stray cell far to the right must stay outside it. */
async function widthOf(bytes: Uint8Array): Promise<number> {
  const { sheets } = await readXlsx(bytes, { range: `A1:${colToLetter(WIDTH.most - 1)}${WIDTH.rows}` });
  const widths = sheets.flatMap(({ rows }) => rows.map((row) => row.findLastIndex((value) => value !== null) + 1));
  return widths.reduce((most, width) => Math.max(most, width), WIDTH.least);
}

export function unpackedSize(bytes: Uint8Array): number {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }): boolean {
      size += originalSize;
      return false;
    },
  });
  return size;
}

/** Leaves out empty rows and empty sheets. */
export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  const range = `A1:${colToLetter((await widthOf(bytes)) - 1)}${LAST_ROW}`;
  const { sheets, dateSystem } = await readXlsx(bytes, { range, readStyles: true });
  return sheets
    .map((sheet) => ({
      name: sheet.name,
      isHidden: Boolean(sheet.hidden || sheet.veryHidden),
      rows: rowsOf(sheet, dateSystem === "1904"),
    }))
    .filter(({ rows }) => rows.length > 0);
}
