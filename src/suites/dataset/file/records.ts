/** A user's file as a list of records, whatever its format. */

import { InputError, messageOf } from "../../../core/errors.js";
import { chooseSheet, openFile } from "../../../files/open.js";
import { MOST_BYTES, parseYaml } from "../../../files/read.js";
import { parseTable, type Row } from "../../../files/table.js";
import type { Sheet } from "../../../files/workbook.js";
import type { Source } from "./bad-rows.js";
import { eachRow, RowError } from "./bad-rows.js";
import type { FileRecord, Root } from "./nesting.js";
import { findRecords } from "./nesting.js";

export const DATASET_LIMITS = { records: 1_000_000, depth: 64, options: 26 };

/** Refuses deep nesting, and quotes any number too long for JSON.parse to keep its digits. */
function guard(text: string): string {
  const number = /[\d.eE+-]+/y;
  const parts: string[] = [];
  let [depth, copied] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const mark = text.charAt(at);
    if (mark === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
    } else if (mark === "]" || mark === "}") depth--;
    else if ((mark === "[" || mark === "{") && ++depth > DATASET_LIMITS.depth) {
      throw new RowError(`is nested over ${DATASET_LIMITS.depth} levels deep. Flatten it.`);
    } else if (mark === "-" || (mark >= "0" && mark <= "9")) {
      number.lastIndex = at;
      const digits = number.exec(text)?.[0] ?? mark;
      if (digits.length > 15 && String(Number(digits)) !== digits) {
        parts.push(text.slice(copied, at), `"${digits}"`);
        copied = at + digits.length;
      }
      at += digits.length - 1;
    }
  }
  return parts.join("") + text.slice(copied);
}

function parseJson(text: string): unknown {
  const guarded = guard(text);
  try {
    return JSON.parse(guarded);
  } catch (error) {
    const reason = messageOf(error).replace(/\s+/g, " ");
    const position = /position (\d+)/.exec(reason)?.[1];
    const line =
      position && text.includes("\n") ? ` on line ${guarded.slice(0, Number(position)).split("\n").length}` : "";
    throw new RowError(`is not valid JSON${line} (${reason}). Mend it.`);
  }
}

function* linesOf(path: string, text: string, unit: string): Generator<{ at: string; text: string }> {
  let [line, count] = [1, 0];
  // Not `.` or `$`, which would end a line at U+2028.
  for (const [piece] of text.matchAll(/[^\r\n]+|\r\n?|\n/g)) {
    if (/^[\r\n]/.test(piece)) line++;
    else if (piece.trim()) {
      checkCount(path, ++count);
      yield { at: `${unit} ${line}`, text: piece.trim() };
    }
  }
}

export interface Contents {
  /** Such as "JSON Lines". A table's layout adds to it. */
  format: string;
  /** What else the user should know of how it was opened. */
  notes: string[];
  records: { rows: Row[]; isWorkbook: boolean } | FileRecord[];
}

export interface ContentsOptions {
  records?: string;
  encoding?: string;
  /** Whether some records, or some rows of a sheet, hold questions. */
  hasQuestions(records: FileRecord[] | Sheet): boolean;
}

export function checkCount(path: string, count: number): void {
  if (count > DATASET_LIMITS.records) {
    throw new InputError(`${path} has over ${DATASET_LIMITS.records} records. Split it.`);
  }
}

/** Text copied from a chat comes in a Markdown fence. Its lines are left empty, to keep the numbering. */
function withoutFence(text: string): string {
  return text.startsWith("```") ? text.trimEnd().replace(/^```\w*|```$/g, "") : text;
}

/** Numbers stay as they were typed, so that 02134 and 1.10 keep their zeros. */
function yamlAsJson(path: string, text: string): string {
  if (text.length > MOST_BYTES.yaml)
    throw new InputError(`${path} is over ${MOST_BYTES.yaml / 1e6} MB, the limit for YAML. Save it as JSON Lines.`);
  const document = parseYaml(path, text, (scalar) => {
    if (typeof scalar.value === "number" && String(scalar.value) !== scalar.source) scalar.value = scalar.source;
  });
  try {
    return JSON.stringify(document);
  } catch {
    throw new InputError(`${path} has an alias inside its own anchor. Write that part out.`);
  }
}

export function readContents(source: Source, options: ContentsOptions): Contents {
  const { path } = source;
  const opened = openFile(path, options.encoding);
  if (opened.format === "workbook") {
    const named = opened.sheets.filter(({ name }) => name.toLowerCase() === options.records?.toLowerCase());
    if (options.records !== undefined && named.length === 0) {
      throw new InputError(
        `${path} has no sheet "${options.records}" for --records. It has: ${opened.sheets.map(({ name }) => name).join(", ")}.`,
      );
    }
    const { name, isHidden, rows } = chooseSheet(
      path,
      named.length > 0 ? named : opened.sheets,
      options.hasQuestions,
      "Choose one with --records NAME.",
    );
    return {
      format: "a table",
      notes: [`from the ${isHidden ? "hidden " : ""}sheet "${name}"`],
      records: { rows, isWorkbook: true },
    };
  }
  const found = (format: string, root: Root, notes: string[]): Contents => {
    const { records, place } = findRecords(source, root, options);
    checkCount(path, records.length);
    return { format, notes: place ? [...notes, `with its records at ${place}`] : notes, records };
  };
  const fromLines = (text: string, unit: string): Root => ({
    lines: eachRow(source, linesOf(path, text, unit), (line) => ({ at: line.at, value: parseJson(line.text) })),
  });
  if (opened.format === "Parquet") return found("Parquet", fromLines(opened.text, "record"), []);

  const { extension, notes } = opened;
  const text = withoutFence(opened.text);
  const start = text.trimStart();
  if (!start) throw new InputError(`${path} is empty. Add questions to it.`);
  if (start.startsWith("version https://git-lfs"))
    throw new InputError(`${path} is a Git LFS pointer. Fetch the file with "git lfs pull".`);
  const fromDocument = (format: string, json: string): Contents => {
    try {
      return found(format, { document: parseJson(json), text: json }, notes);
    } catch (error) {
      throw error instanceof RowError ? new InputError(`${path} ${error.message}`) : error;
    }
  };
  const opensAsJson = /^(\[\s*)?\{\s*"/.test(start);
  if (/^\.ya?ml$/.test(extension) && !opensAsJson) return fromDocument("YAML", yamlAsJson(path, text));
  if (!extension.includes("json") && !opensAsJson) {
    if (options.records !== undefined)
      throw new InputError(`${path} is one table, so --records has nothing to choose. Leave it out.`);
    return { format: "a table", notes, records: { rows: parseTable(path, text), isWorkbook: false } };
  }
  // Extensions are unreliable: a first line that is a whole object, with more after it, means JSON Lines.
  if (
    /^\{[^\r\n]*\}[ \t]*[\r\n]\s*[^\s,\]}]/.test(start) ||
    (/^\.(jsonl|ndjson)$/.test(extension) && !/^(\[|\{[ \t]*[\r\n])/.test(start))
  ) {
    return found("JSON Lines", fromLines(text, "line"), notes);
  }
  return fromDocument("JSON", text);
}
