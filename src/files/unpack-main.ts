/**
 * Unpacks a workbook or a Parquet file to JSON Lines on standard output. It is a process of its own because the libraries
 * are asynchronous while `listQuestions` is not, and so that a file which blows up takes only this process with it.
 */

import { readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { showDate } from "../core/format.js";

const [format, path = "", limit] = process.argv.slice(2);

function checkSize(bytes: number): void {
  if (bytes > Number(limit)) throw new RangeError("too large");
}

function plain(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const original = this[name];
  if (original instanceof Date) return showDate(original);
  if (original instanceof Uint8Array) return "(binary)";
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value;
}

async function* workbookLines(): AsyncGenerator<string> {
  const { readWorkbook, unpackedSize } = await import("./workbook.js");
  const bytes = readFileSync(path);
  checkSize(unpackedSize(bytes));
  for (const sheet of await readWorkbook(bytes)) yield `${JSON.stringify(sheet)}\n`;
}

/** The shortest decimal that gives this 32-bit float: 0.1, and not 0.10000000149. */
function asTyped(single: number): number {
  const decimals = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digits) => Number(single.toPrecision(digits)));
  return decimals.find((decimal) => Math.fround(decimal) === single) ?? single;
}

async function* parquetLines(): AsyncGenerator<string> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  checkSize(metadata.row_groups.reduce((sum, { total_byte_size }) => sum + Number(total_byte_size), 0));
  // A record takes at least this many bytes as JSON, however well it was packed.
  checkSize(24 * Number(metadata.num_rows));
  const singles = metadata.schema.filter(({ type }) => type === "FLOAT").map(({ name }) => name);
  let rowStart = 0;
  for (const { num_rows } of metadata.row_groups) {
    const rowEnd = rowStart + Number(num_rows);
    for (const row of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
      for (const name of singles) if (typeof row[name] === "number") row[name] = asTyped(row[name]);
      yield `${JSON.stringify(row, plain)}\n`;
    }
    rowStart = rowEnd;
  }
}

await pipeline(format === "workbook" ? workbookLines : parquetLines, process.stdout).catch((error: Error) => {
  process.stderr.write(error.message);
  process.exitCode = 1;
});
