import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.js";
import { splitLines } from "../core/lines.js";
import type { BatchFormat } from "../core/provider.js";
import { digest } from "../core/request.js";
import { streamAsUtf8 } from "../files/read.js";

export const INPUT_ENDING = ".input.jsonl";
export const OUTPUT_ENDING = ".output.jsonl";

export type BatchResult = NonNullable<ReturnType<BatchFormat["read"]>> & {
  /** The same for a line that stands in several files. */
  hash(): string;
};

async function* linesOf(path: string): AsyncGenerator<string> {
  for await (const line of splitLines(streamAsUtf8(path))) yield* line.toString().split(/(?<=\r)(?!\n)/);
}

function isRequest(value: unknown): boolean {
  return typeof value === "object" && value !== null && "custom_id" in value && "body" in value && "url" in value;
}

/**
 * Reads the results in a folder's .jsonl files, whatever they are called, a line at a time. `onTorn` is told of a last
 * line that a runner did not finish writing.
 */
export async function* readBatchFolder(
  folder: string,
  format: BatchFormat,
  onTorn: (where: string) => void,
): AsyncGenerator<BatchResult> {
  const files = readdirSync(folder).filter((file) => /^[^.].*\.jsonl$/i.test(file) && !file.endsWith(INPUT_ENDING));
  for (const file of files.sort()) {
    const path = join(folder, file);
    let number = 0;
    for await (const line of linesOf(path)) {
      const where = `${path} line ${++number}`;
      const json = line.trim();
      if (json === "") continue;
      let value: unknown;
      try {
        value = JSON.parse(json);
      } catch {
        if (/[\r\n]$/.test(line) || !json.startsWith("{")) {
          throw new InputError(`${where} is not valid JSON. Copy the file again, or delete that line to ask again.`);
        }
        onTorn(where);
        continue;
      }
      if (isRequest(value)) continue;
      const result = format.read(value);
      if (!result) {
        throw new InputError(
          `${where} is not a batch result, which has "custom_id" and "response" or "error". Delete the line, or move the file away.`,
        );
      }
      yield { ...result, hash: () => digest(value) };
    }
  }
}
