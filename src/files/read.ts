import { closeSync, createReadStream, openSync, readFileSync, readSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve, sep } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { parseDocument, type Scalar, visit } from "yaml";
import type * as z from "zod";
import { codeOf, InputError, messageOf } from "../core/errors.js";
import { packagePath } from "./package.js";
import { parseInput } from "./parse.js";

/**
 * What editors and spreadsheets save: Unicode and the Windows code pages. With more candidates the detector misreads
 * more short files, and takes ASCII that holds `~{` or `+AAA-` for HZ or UTF-7. "utf-8" includes files with a BOM.
 */
const ENCODINGS = [
  ...["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be"],
  ...["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"],
  ...["cp874", "cp932", "cp949", "gb18030", "big5hkscs"],
];

/** The detector is slow to load, so only a command that reads a user's file loads it. */
const load = createRequire(import.meta.url);

function readFailure(path: string, error: unknown): InputError {
  if (codeOf(error) === "ENOENT") return new InputError(`${path}: no such file. Check the path.`);
  if (codeOf(error) === "EISDIR") return new InputError(`${path} is a folder. Name a file.`);
  return new InputError(`${path} cannot be read (${messageOf(error)}). Check its permissions.`);
}

function openToRead(path: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    throw readFailure(path, error);
  }
}

/** The most that a file read whole may hold, in bytes. YAML is far slower to parse than JSON. */
export const MOST_BYTES = { text: 200_000_000, yaml: 2_000_000 };

export function readBytes(path: string, maxBytes = MOST_BYTES.text): Buffer {
  try {
    if (statSync(path).size <= maxBytes) return readFileSync(path);
  } catch (error) {
    throw readFailure(path, error);
  }
  throw new InputError(
    `${path} is over ${maxBytes / 1e6} MB, the limit for such a file. Check the path, or split the file.`,
  );
}

export function notText(path: string): InputError {
  return new InputError(
    `${path} is not a text file. If it is a workbook, save it as .xlsx or CSV. ` +
      "If it is text, save it as UTF-8 with a byte order mark (BOM).",
  );
}

export function isEncoding(name: string): boolean {
  const iconv: typeof import("iconv-lite") = load("iconv-lite");
  return iconv.encodingExists(name);
}

function encodingOf(path: string, bytes: Buffer): string {
  const { chardet }: typeof import("jschardet") = load("jschardet");
  // By default it looks at the first 200 kB only, and would call a file ASCII whose first accent comes later.
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: Number.MAX_SAFE_INTEGER });
  if (encoding === null || !isEncoding(encoding)) throw notText(path);
  return encoding;
}

/** A user's text, in the encoding that they `named` or else in whichever it was saved. */
export function decode(path: string, bytes: Buffer, named?: string): { text: string; encoding: string } {
  const iconv: typeof import("iconv-lite") = load("iconv-lite");
  const encoding = named ?? encodingOf(path, bytes);
  const text = iconv.decode(bytes, encoding);
  if (named && text.includes("\ufffd")) {
    const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
    throw new InputError(`${path} line ${line} is not in ${named}. Name another --encoding, or leave it out.`);
  }
  return { text, encoding };
}

/** A user's file of any size, in the encoding of its first line that is more than ASCII: a later one may be cut inside a character. */
export async function* streamAsUtf8(path: string): AsyncGenerator<Buffer> {
  const iconv: typeof import("iconv-lite") = load("iconv-lite");
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
      const first = decoder ? -1 : chunk.findIndex((byte) => byte === 0 || byte >= 0x80);
      if (first >= 0) {
        const sample = chunk.subarray(
          0,
          chunk.indexOf("\n", first) + 1 || chunk.findLastIndex((byte) => byte < 0x80) + 1,
        );
        decoder = iconv.getDecoder(encodingOf(path, sample).replace(/^ascii$/i, "utf-8") as "utf-8");
      }
      yield decoder ? Buffer.from(decoder.write(chunk)) : chunk;
    }
  } catch (error) {
    throw error instanceof InputError ? error : readFailure(path, error);
  }
  yield Buffer.from(decoder?.end() ?? "");
}

export function readText(path: string, maxBytes?: number): string {
  return decode(path, readBytes(path, maxBytes)).text;
}

/** Reads a file that is known to be UTF-8, such as one that olympiq ships or wrote. */
export function readOwnText(path: string): string {
  return new TextDecoder().decode(readBytes(path));
}

export function parseJson(path: string, text: string, advice: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not valid JSON (${messageOf(error).replace(/\s+/g, " ")}). ${advice}`);
  }
}

/** Reads JSON that olympiq wrote. */
export function readJson(path: string, advice: string): unknown {
  return parseJson(path, readOwnText(path), advice);
}

/** Not the whole package: someone who works in a clone keeps files of their own in it. */
export function isBuiltIn(path: string): boolean {
  return ["prompts", "configs"].some((folder) => resolve(path).startsWith(packagePath(folder) + sep));
}

/** `reviewScalar` may change each value before the document becomes data. */
export function parseYaml(path: string, text: string, reviewScalar?: (scalar: Scalar) => void): unknown {
  try {
    const document = parseDocument(text.replace(/\r\n?/g, "\n"), { logLevel: "error" });
    if (document.errors[0]) throw document.errors[0];
    if (reviewScalar) visit(document, { Scalar: (_, scalar) => reviewScalar(scalar) });
    return document.toJS();
  } catch (error) {
    const reason = messageOf(error).split("\n")[0]?.replace(/:$/, "");
    throw new InputError(
      `${path}: ${reason}. Mend the YAML there; text that holds ": " or starts with "{" needs quotes.`,
    );
  }
}

/** Reads YAML, or JSON, which is YAML too. */
export function readYaml(path: string): unknown {
  return parseYaml(path, isBuiltIn(path) ? readOwnText(path) : readText(path, MOST_BYTES.yaml));
}

/** Reads and validates one of our own tables under data/. */
export function readData<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema>[] {
  const rows = parseCsv(readOwnText(packagePath("data", file)), { columns: true });
  return rows.map((row, index) =>
    parseInput(schema, row, `data/${file} line ${index + 2}`, "Mend that row, or reinstall olympiq."),
  );
}

export interface Line {
  text: string;
  number: number;
  /** False for a last line that has no line feed. */
  ended: boolean;
  /** Where it lies in the file, in bytes. */
  offset: number;
  length: number;
}

const LINE_FEED = 0x0a;

/** Reads a UTF-8 file of any size. Only a line feed ends a line: U+2028 and its kin are text. */
export function* readLines(path: string): Generator<Line> {
  const file = openToRead(path);
  try {
    let buffer = Buffer.allocUnsafe(1 << 20);
    let [filled, offset, number] = [0, 0, 0];
    for (;;) {
      if (filled === buffer.length) buffer = Buffer.concat([buffer], 2 * filled);
      const size = readSync(file, buffer, filled, buffer.length - filled, null);
      if (size === 0) break;
      const bytes = buffer.subarray(0, filled + size);
      let start = 0;
      for (let end = bytes.indexOf(LINE_FEED, filled); end >= 0; end = bytes.indexOf(LINE_FEED, start)) {
        const text = bytes.toString("utf8", start, end);
        yield { text, number: ++number, ended: true, offset: offset + start, length: end - start };
        start = end + 1;
      }
      filled = bytes.copy(buffer, 0, start);
      offset += start;
    }
    if (filled > 0)
      yield { text: buffer.toString("utf8", 0, filled), number: number + 1, ended: false, offset, length: filled };
  } finally {
    closeSync(file);
  }
}

/** Reads a line again, from where `readLines` found it. */
export function readLineAt(path: string, { offset, length }: Pick<Line, "offset" | "length">): string {
  const file = openToRead(path);
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString("utf8", 0, readSync(file, bytes, 0, length, offset));
  } finally {
    closeSync(file);
  }
}
