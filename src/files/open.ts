/** Opens a user's data file, whatever it is packed in. Its first bytes decide, since extensions are unreliable. */

import { spawnSync } from "node:child_process";
import { extname } from "node:path";
import { gunzipSync } from "node:zlib";
import { codeOf, InputError, messageOf } from "../core/errors.js";
import { singleLine } from "../core/format.js";
import { packagePath } from "./package.js";
import { decode, readBytes } from "./read.js";
import type { Row } from "./table.js";
import { parseTable, TABLE_LIMITS } from "./table.js";
import type { Sheet } from "./workbook.js";

export type Opened =
  /** `notes` say what was not plain UTF-8 about it. */
  | { format: "text"; text: string; extension: string; notes: string[] }
  /** As JSON Lines. */
  | { format: "Parquet"; text: string }
  /** Without the empty sheets. */
  | { format: "workbook"; sheets: Sheet[] };

function tooLarge(path: string): InputError {
  return new InputError(`${path} unpacks to over ${TABLE_LIMITS.bytes / 1e6} MB. Split it.`);
}

function unpack(path: string, format: "workbook" | "Parquet"): string {
  const args = [
    "--max-old-space-size=2048",
    packagePath("dist", "files", "unpack-main.js"),
    format,
    path,
    String(TABLE_LIMITS.bytes),
  ];
  const { status, stdout, stderr, error } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    maxBuffer: TABLE_LIMITS.bytes,
  });
  if (status === 0 && !error) return stdout;
  if (codeOf(error) === "ENOBUFS" || /^too large|heap out of memory/.test(stderr)) throw tooLarge(path);
  const [, sheet] = /^Sheet "(.*)" spans/.exec(stderr) ?? [];
  if (sheet)
    throw new InputError(`${path}: the sheet "${sheet}" reaches too far down. Delete the rows below its table.`);
  const reason = singleLine(error?.message ?? stderr).slice(0, 200);
  const advice =
    format === "workbook"
      ? "If it is an archive, unpack it; else save it as .xlsx or CSV."
      : "Fetch it again, or export it as JSON Lines.";
  throw new InputError(
    `${path} cannot be read as ${format === "workbook" ? "a workbook" : format} (${reason}). ${advice}`,
  );
}

/** Our own child process wrote these, so they need no checking. */
function linesIn<Line>(text: string): Line[] {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

function gunzip(path: string, bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: TABLE_LIMITS.bytes });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(path);
    throw new InputError(`${path} cannot be unpacked (${messageOf(error)}). Fetch it again.`);
  }
}

export function openFile(path: string, named?: string, bytes = readBytes(path, TABLE_LIMITS.bytes)): Opened {
  const magic = bytes.toString("latin1", 0, 4);
  if (magic === "PAR1") return { format: "Parquet", text: unpack(path, "Parquet") };
  if (magic === "PK\x03\x04") return { format: "workbook", sheets: linesIn(unpack(path, "workbook")) };
  const isPacked = magic.startsWith("\x1f\x8b");
  const { text, encoding } = decode(path, isPacked ? gunzip(path, bytes) : bytes, named);
  const notes = [isPacked && "gzipped", !/^(?:ascii|utf-?8(?:-sig)?)$/i.test(encoding) && `encoded in ${encoding}`];
  const extension = extname(path.replace(/\.gz$/i, "")).toLowerCase();
  return { format: "text", text, extension, notes: notes.filter((note) => note !== false) };
}

/** The one sheet that is wanted, or the only sheet. `advice` says how to choose among several. */
export function chooseSheet(path: string, sheets: Sheet[], isWanted: (sheet: Sheet) => boolean, advice: string): Sheet {
  const [only, other] = sheets.length > 1 ? sheets.filter(isWanted) : sheets;
  if (only && !other) return only;
  if (sheets.length === 0) throw new InputError(`${path} is empty. Add rows to it.`);
  throw new InputError(`${path} has several sheets (${sheets.map(({ name }) => name).join(", ")}). ${advice}`);
}

/** Reads a table as spreadsheets and people save it. Every cell stays text. */
export function readTable(path: string, encoding?: string): { rows: Row[]; notes: string[] } {
  const opened = openFile(path, encoding);
  if (opened.format === "text") return { rows: parseTable(path, opened.text), notes: opened.notes };
  if (opened.format === "workbook") {
    const isTable = ({ rows }: Sheet): boolean => rows.some(({ cells }) => cells.filter(Boolean).length > 2);
    return { rows: chooseSheet(path, opened.sheets, isTable, "Keep one, or save it as CSV.").rows, notes: [] };
  }
  const records = linesIn<object>(opened.text);
  const lines = [Object.keys(records[0] ?? {}), ...records.map(Object.values)];
  return {
    rows: lines.map((cells, at) => ({ line: at + 1, cells: cells.map((cell) => String(cell ?? "").trim()) })),
    notes: [],
  };
}
