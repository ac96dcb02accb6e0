/** A workbook's cells, as its sheets show them. */

import { unzipSync } from "fflate";
import type { Cell, CellValue, RichTextRun, Sheet as Worksheet } from "hucre";
import { dateToSerial } from "hucre";
import { colToLetter, readXlsx } from "hucre/xlsx";
import { format, getFormatDateInfo, getFormatInfo, isValidFormat } from "numfmt";
import type { Row } from "./table.js";

export interface Sheet {
  name: string;
  rows: Row[];
}

const SMALL = {
  plain: "0123456789+-−()",
  superscript: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾",
  subscript: "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎",
};

/** Without this, 10² would be 102. */
function runText({ text, font }: RichTextRun): string {
  const small = font?.vertAlign && SMALL[font.vertAlign];
  return small ? text.replace(/./g, (mark) => small[SMALL.plain.indexOf(mark)] ?? mark) : text;
}

/** A spreadsheet shows 15 digits, which hides the noise of 0.1 + 0.2. */
const digitsOf = (value: number): string => String(Number(value.toPrecision(15)));

/** A whole date is written in ISO form, since the sheet's own form depends on who opens it, and 1/2/03 is ambiguous. */
function dateText(date: Date, pattern: string, is1904: boolean): string {
  const { year, month, day, hours } = getFormatDateInfo(pattern);
  if (year && month && day) {
    const iso = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString();
    return hours ? iso.replace(/T00:00:00.000Z$|\.000Z$/, "") : iso.slice(0, 10);
  }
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

/** The number that a cell stands for, where its text is no way to write it: 25%, or an account's (1,200) and "-". */
function numberBehind(value: CellValue, pattern: string | undefined, shown: string): string | undefined {
  if (typeof value !== "number" || !pattern || !isValidFormat(pattern)) return undefined;
  const { isPercent, maxDecimals } = getFormatInfo(pattern);
  if (isPercent) return digitsOf(Number(value.toFixed(maxDecimals + 2)));
  const isDisguised = value < 0 ? !/^-[\d.]/.test(shown) : value === 0 && !/\d/.test(shown);
  return isDisguised ? digitsOf(value) : undefined;
}

function rowsOf({ rows: values, cells: details, merges = [] }: Worksheet, is1904: boolean): Row[] {
  const rows = new Map<number, Row>();
  for (const [down, line] of values.entries()) {
    if (line.every((value) => value === null)) continue;
    const row: Row = { line: down + 1, cells: [] };
    for (const [across, value] of line.slice(0, line.findLastIndex((each) => each !== null) + 1).entries()) {
      const cell = details?.get(`${down},${across}`);
      const shown = shownText(value, cell, is1904).replace(/\r\n?/g, "\n").trim();
      const number = numberBehind(value, cell?.style?.numFmt, shown);
      row.cells.push(shown);
      if (number !== undefined) row.numbers = { ...row.numbers, [across]: number };
    }
    if (row.cells.some(Boolean)) rows.set(down, row);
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
async function widthOf(bytes: Buffer): Promise<number> {
  const { sheets } = await readXlsx(bytes, { range: `A1:${colToLetter(WIDTH.most - 1)}${WIDTH.rows}` });
  const widths = sheets.flatMap(({ rows }) => rows.map((row) => row.findLastIndex((value) => value !== null) + 1));
  return widths.reduce((most, width) => Math.max(most, width), WIDTH.least);
}

export function unpackedSize(bytes: Buffer): number {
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
export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  const range = `A1:${colToLetter((await widthOf(bytes)) - 1)}${LAST_ROW}`;
  const { sheets, dateSystem } = await readXlsx(bytes, { range, readStyles: true });
  return sheets
    .map((sheet) => ({ name: sheet.name, rows: rowsOf(sheet, dateSystem === "1904") }))
    .filter(({ rows }) => rows.length > 0);
}
