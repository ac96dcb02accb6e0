/**
 * What a log file holds and where, so that a run need not read the replies of other runs. It is derived from that
 * file, and is used only while the file's size and time are as they were. Deleting it loses nothing.
 */
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { askedSettingsSchema, settingsSchema, targetSchema } from "../core/request.js";

const INDEX_FOLDER = ".index";
/** Part of the checksum, so that an index of another layout is made again. */
const LAYOUT = 1;
/** A smaller log file is as quick to read as its index. */
const LEAST_BYTES = 100_000;

/** Who gave a reply, and under which settings. */
export const sourceSchema = z.object({
  target: targetSchema,
  asked: askedSettingsSchema,
  settings: settingsSchema,
  take: z.int(),
});
export type ReplySource = z.infer<typeof sourceSchema>;

const indexSchema = z.object({
  /** The ids of the runs that paid for its replies. */
  runs: z.array(z.string()),
  /** Each way in which the model was asked, with its number of replies. */
  sources: z.array(sourceSchema.extend({ count: z.int() })),
  /** For each reply in use: a number made from its key, and where its line lies. */
  keys: z.array(z.number()),
  offsets: z.array(z.number()),
  lengths: z.array(z.number()),
  /** The numbers of lines that are not records. */
  damaged: z.array(z.int()),
});
export type FileIndex = z.infer<typeof indexSchema>;
export type CountedSource = FileIndex["sources"][number];

export function emptyIndex(): FileIndex {
  return { runs: [], sources: [], keys: [], offsets: [], lengths: [], damaged: [] };
}

/** Keys are hashes, so their first digits tell nearly all of them apart. */
export function keyNumber(key: string): number {
  return Number.parseInt(key.slice(0, 7), 16) || 0;
}

/** For objects of plain values. It runs for every record, where `isDeepStrictEqual` would take most of the time. */
function isSame(a: Record<string, unknown>, b: Record<string, unknown>): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  for (const name in b) if (a[name] !== b[name]) return false;
  return true;
}

export function countSource(sources: CountedSource[], { target, asked, settings, take }: ReplySource, count = 1): void {
  const known = sources.findLast(
    (each) =>
      each.take === take && isSame(each.target, target) && isSame(each.asked, asked) && isSame(each.settings, settings),
  );
  if (known) known.count += count;
  else sources.push({ target, asked, settings, take, count });
}

export function addToIndex(
  index: FileIndex,
  record: ReplySource & { key: string; run: string; discarded?: string },
  { offset, length }: { offset: number; length: number },
): void {
  if (record.discarded) return;
  if (!index.runs.includes(record.run)) index.runs.push(record.run);
  countSource(index.sources, record);
  index.keys.push(keyNumber(record.key));
  index.offsets.push(offset);
  index.lengths.push(length);
}

/** The state of a log file that an index describes. */
export interface Stamp {
  size: number;
  mtimeMs: number;
}

export function stampOf(logPath: string): Stamp | undefined {
  return statSync(logPath, { throwIfNoEntry: false });
}

function indexPath(logPath: string): string {
  return join(dirname(dirname(logPath)), INDEX_FOLDER, `${basename(logPath, ".jsonl")}.index`);
}

function checksum({ size, mtimeMs }: Stamp, json: string): string {
  return createHash("sha256").update(`${LAYOUT} ${size} ${mtimeMs} `).update(json).digest("hex");
}

/** Undefined if there is none, or it is stale or damaged. */
export function readIndex(logPath: string, stamp: Stamp): FileIndex | undefined {
  try {
    const [sum, json = ""] = readFileSync(indexPath(logPath), "utf8").split("\n");
    return sum === checksum(stamp, json) ? indexSchema.parse(JSON.parse(json)) : undefined;
  } catch {
    return undefined;
  }
}

export function saveIndex(logPath: string, stamp: Stamp, index: FileIndex): void {
  if (stamp.size < LEAST_BYTES) return;
  const [path, json] = [indexPath(logPath), JSON.stringify(index)];
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${checksum(stamp, json)}\n${json}`);
  } catch {
    // Without it, the next command reads the log file instead.
  }
}
