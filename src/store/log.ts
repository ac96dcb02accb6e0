/** The append-only log of a model's replies: a folder of JSON Lines files, one for each process. */

import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  existsSync,
  fdatasync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { InputError, StopError } from "../core/errors.js";
import { replySchema } from "../core/reply.js";
import { readLineAt, readLines } from "../files/read.js";
import { prepareFolder, replaceFile, writeFailure } from "../files/write.js";
import type { FileIndex } from "./log-index.js";
import { addToIndex, emptyIndex, saveIndex, sourceSchema, stampOf } from "./log-index.js";

export const REPLIES_FOLDER = "replies";

const recordSchema = z.object({
  key: z.string(),
  time: z.string(),
  /** The id of the run that paid for it. */
  run: z.string(),
  question: z.string(),
  turn: z.int(),
  reply: replySchema,
  /** Why a reply that was paid for is not used: the cap was then raised, or it was empty and asked for again. */
  discarded: z.enum(["cap", "empty"]).optional(),
  ...sourceSchema.shape,
});
export type ReplyRecord = z.infer<typeof recordSchema>;

export type { ReplySource } from "./log-index.js";

/** Where a record lies, in bytes. */
export interface Place {
  path: string;
  offset: number;
  length: number;
}

/** The paths of a model's log files, oldest first. */
export function logFiles(modelFolder: string): string[] {
  const folder = resolve(modelFolder, REPLIES_FOLDER);
  // macOS leaves "._" companions in archives.
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => /^[^.].*\.jsonl$/.test(file)) : [];
  return files.sort().map((file) => join(folder, file));
}

function parseRecord(line: string): ReplyRecord | undefined {
  try {
    return recordSchema.parse(JSON.parse(line.trim()));
  } catch {
    return undefined;
  }
}

/** Goes through a log file, and gives its index. Only one record is in memory at a time. */
export function scanLogFile(path: string, onRecord: (record: ReplyRecord, place: Place) => void): FileIndex {
  const index = emptyIndex();
  for (const { text, number, ended, offset, length } of readLines(path)) {
    const record = parseRecord(text);
    if (record) {
      addToIndex(index, record, { offset, length });
      onRecord(record, { path, offset, length });
    } else if (ended && text.trim() !== "") {
      // An unended line is no damage: its process died while writing it, so that reply was never used.
      index.damaged.push(number);
    }
  }
  return index;
}

/** Reads a record that was found earlier. */
export function recordAt(place: Place, key?: string): ReplyRecord {
  const record = parseRecord(readLineAt(place.path, place));
  if (record && (key === undefined || record.key === key)) return record;
  throw new InputError(`${place.path} changed while it was in use. Run the command again.`);
}

const SYNC_INTERVAL_MS = 1000;

/** This process's own file in a model's log. It is opened before any call, to prove that replies can be kept. */
export class LogFile {
  readonly #path: string;
  #descriptor: number;
  readonly #syncTimer: NodeJS.Timeout;
  readonly #index = emptyIndex();
  #size = 0;

  constructor(modelFolder: string) {
    const folder = join(modelFolder, REPLIES_FOLDER);
    prepareFolder(folder);
    const started = new Date().toISOString().replace(/[-:.]/g, "");
    this.#path = resolve(folder, `${started}-${randomBytes(4).toString("hex")}.jsonl`);
    try {
      this.#descriptor = openSync(this.#path, "ax+");
    } catch (error) {
      throw writeFailure(this.#path, error);
    }
    // A finished write outlives this process; only a power cut needs the sync, so it runs in the background.
    this.#syncTimer = setInterval(() => fdatasync(this.#descriptor, () => {}), SYNC_INTERVAL_MS).unref();
  }

  append(record: ReplyRecord): Place {
    const line = `${JSON.stringify(record)}\n`;
    const place = { path: this.#path, offset: this.#size, length: Buffer.byteLength(line) - 1 };
    try {
      appendFileSync(this.#descriptor, line);
    } catch (error) {
      // A later write that succeeds must not land behind half a line.
      truncateSync(this.#path, this.#size);
      throw writeFailure(this.#path, error);
    }
    this.#size += place.length + 1;
    addToIndex(this.#index, record, place);
    this.#restoreIfReplaced();
    return place;
  }

  /** A sync tool may swap the file for an older copy. The replies since then are only in the one that is still open. */
  #restoreIfReplaced(): void {
    const [own, named] = [fstatSync(this.#descriptor), statSync(this.#path, { throwIfNoEntry: false })];
    if (own.size !== this.#size)
      throw new StopError(
        `${this.#path} was overwritten during the run, which lost replies. Stop whatever changes that folder, and run the command again.`,
      );
    if (named?.ino === own.ino || own.size === 0) return;
    const bytes = Buffer.alloc(own.size);
    readSync(this.#descriptor, bytes, 0, own.size, 0);
    prepareFolder(dirname(this.#path));
    replaceFile(this.#path, bytes);
    const replaced = this.#descriptor;
    this.#descriptor = openSync(this.#path, "a+");
    closeSync(replaced);
  }

  close(): void {
    clearInterval(this.#syncTimer);
    try {
      this.#restoreIfReplaced();
      fdatasyncSync(this.#descriptor);
    } catch (error) {
      throw error instanceof StopError ? error : writeFailure(this.#path, error);
    } finally {
      closeSync(this.#descriptor);
      if (this.#size === 0) rmSync(this.#path, { force: true });
    }
    const stamp = stampOf(this.#path);
    if (stamp?.size === this.#size) saveIndex(this.#path, stamp, this.#index);
  }
}

/** Forces the log to disk. Call it before a batch's note is removed, or a power cut could lose both. */
export function flushReplies(modelFolder: string): void {
  const folder = join(modelFolder, REPLIES_FOLDER);
  for (const file of readdirSync(folder)) {
    let descriptor: number;
    try {
      descriptor = openSync(join(folder, file), "r+");
    } catch {
      // What cannot be opened for writing is not this process's log.
      continue;
    }
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }
}
