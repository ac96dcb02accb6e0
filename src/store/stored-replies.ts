/** A model's log, opened for some of its runs. Memory follows the number of their replies, not their length. */
import { relative } from "node:path";
import type { Reply } from "../core/reply.js";
import type { Place, ReplyRecord } from "./log.js";
import { logFiles, recordAt, scanLogFile } from "./log.js";
import type { CountedSource, FileIndex } from "./log-index.js";
import { countSource, keyNumber, readIndex, saveIndex, stampOf } from "./log-index.js";

export interface StoredReply {
  key: string;
  reply: Reply;
  /** The id of the run that paid for it. */
  run: string;
  /** In milliseconds since 1970. */
  time: number;
}

export interface StoredReplies {
  /** All the replies to a request, in the order of the log. */
  find(key: string): StoredReply[];
  sources: CountedSource[];
  /** Names every damaged line, if there is one. */
  damage: string | undefined;
  /** Stores the indexes that were missing. Commands that only read leave the folder as it is. */
  saveIndexes(): void;
}

/** A longer field stays on disk, and is read each time that it is used. Thinking is used only to be shown. */
const LONGEST_IN_MEMORY = { text: 8000, thinking: 200, echo: 200, logprobs: 1000 } as const;
const LONG_FIELDS = Object.keys(LONGEST_IN_MEMORY) as (keyof typeof LONGEST_IN_MEMORY)[];

/** Replies are used a conversation at a time, so the last few are kept at hand. */
const recent = new Map<Place, Reply>();
const MOST_RECENT = 16;

function replyAt(place: Place, key: string): Reply {
  const known = recent.get(place);
  if (known) return known;
  const record = recordAt(place, key);
  const [oldest] = recent.keys();
  if (oldest && recent.size >= MOST_RECENT) recent.delete(oldest);
  recent.set(place, record.reply);
  return record.reply;
}

/** A function of its own, so that the getter holds on to nothing of the reply. */
function onDisk(name: (typeof LONG_FIELDS)[number], key: string, place: Place): PropertyDescriptor {
  return {
    get: () => replyAt(place, key)[name],
    set(this: Reply, value: unknown) {
      Object.defineProperty(this, name, { value, writable: true });
    },
  };
}

export function storedReply({ key, reply, run, time }: ReplyRecord, place: Place): StoredReply {
  const long = LONG_FIELDS.filter((name) => (reply[name]?.length ?? 0) > LONGEST_IN_MEMORY[name]);
  const kept = long.length > 0 ? { ...reply } : reply;
  for (const name of long) Object.defineProperty(kept, name, onDisk(name, key, place));
  return { key, reply: kept, run, time: Date.parse(time) };
}

interface IndexedFile {
  path: string;
  index: FileIndex;
  /** The replies that have been read, by their position in the index. */
  read: StoredReply[];
}

/** A hash table in typed arrays, since an old folder may hold millions of replies that this command never uses. */
function lookupOf(files: IndexedFile[]): (key: string) => [file: IndexedFile, position: number][] {
  const total = files.reduce((sum, { index }) => sum + index.keys.length, 0);
  const heads = new Int32Array(total + 1).fill(-1);
  const [next, fileOf, positionOf] = [new Int32Array(total), new Int32Array(total), new Int32Array(total)];
  let entry = 0;
  for (const [at, { index }] of files.entries()) {
    index.keys.forEach((number, position) => {
      next[entry] = heads[number % heads.length] ?? -1;
      fileOf[entry] = at;
      positionOf[entry] = position;
      heads[number % heads.length] = entry++;
    });
  }
  return (key) => {
    const number = keyNumber(key);
    const found: [IndexedFile, number][] = [];
    for (let at = heads[number % heads.length] ?? -1; at >= 0; at = next[at] ?? -1) {
      const [file, position] = [files[fileOf[at] ?? 0], positionOf[at] ?? 0];
      if (file?.index.keys[position] === number) found.unshift([file, position]);
    }
    return found;
  };
}

/** Such as "3, 7-9". */
function lineRanges(numbers: number[]): string {
  const all = new Set(numbers);
  const ends = numbers.filter((number) => !all.has(number + 1));
  const starts = numbers.filter((number) => !all.has(number - 1));
  return starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`)).join(", ");
}

function describeDamage(files: IndexedFile[]): string | undefined {
  const sentences = files.flatMap(({ path, index: { damaged } }) =>
    damaged.length === 0
      ? []
      : `${relative("", path)} ${damaged.length === 1 ? `line ${damaged[0]} is` : `lines ${lineRanges(damaged)} are`} damaged.`,
  );
  return sentences.join(" ") || undefined;
}

/** Reads the files that hold these runs' own replies. Of the others it reads the index, and a reply if it is asked for. */
export function openReplies(modelFolder: string, runs: string[]): StoredReplies {
  const savings: (() => void)[] = [];
  const files = logFiles(modelFolder).flatMap((path): IndexedFile[] => {
    // Taken first, so that the index of a file that grows meanwhile is stale.
    const stamp = stampOf(path);
    if (!stamp) return [];
    const saved = readIndex(path, stamp);
    const read: StoredReply[] = [];
    let position = 0;
    const index = saved?.runs.every((run) => !runs.includes(run))
      ? saved
      : scanLogFile(path, (record, place) => {
          if (record.discarded) return;
          if (runs.includes(record.run)) read[position] = storedReply(record, place);
          position++;
        });
    if (!saved) savings.push(() => saveIndex(path, stamp, index));
    return [{ path, index, read }];
  });

  const sources: CountedSource[] = [];
  for (const source of files.flatMap(({ index }) => index.sources)) countSource(sources, source, source.count);
  const lookup = lookupOf(files);

  function readAt({ path, index }: IndexedFile, position: number): StoredReply {
    const place = { path, offset: index.offsets[position] ?? 0, length: index.lengths[position] ?? 0 };
    return storedReply(recordAt(place), place);
  }

  return {
    find: (key) =>
      lookup(key)
        .map(([file, position]) => (file.read[position] ??= readAt(file, position)))
        .filter((stored) => stored.key === key),
    sources,
    damage: describeDamage(files),
    saveIndexes: () => {
      for (const save of savings.splice(0)) save();
    },
  };
}

/** Gives a function that opens each model's log once, for all of these runs. */
export function sharedLogs(runs: string[]): (modelFolder: string) => StoredReplies {
  const logs = new Map<string, StoredReplies>();
  return (modelFolder) => {
    const log = logs.get(modelFolder) ?? openReplies(modelFolder, runs);
    logs.set(modelFolder, log);
    return log;
  };
}
