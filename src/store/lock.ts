import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { InputError } from "../core/errors.js";
import type { ConnectOptions } from "../core/provider.js";
import { prepareFolder, removeIfEmpty, writeFailure } from "../files/write.js";
import { keepBeating } from "./heartbeat.js";
import { isRunning, isSuspended, pidSpace } from "./processes.js";

const PREFIX = ".lock-";
/** A lock that has not changed for this long is dead. Earlier releases rewrite theirs only every 5 s. */
const SILENCE_MS = 12_000;
const POLL_MS = 200;
const TRIES = 3;

const holderSchema = z.object({
  pid: z.int(),
  host: z.string(),
  /** Where `pid` holds. Earlier releases leave it out. */
  space: z.string().optional(),
  run: z.string().optional(),
  shard: z.tuple([z.int(), z.int()]).nullish(),
  beat: z.number(),
});
type Holder = z.infer<typeof holderSchema>;

interface Lock {
  path: string;
  holder: Holder;
}

const heldByThisProcess = new Set<string>();

function readHolder(path: string): Holder | undefined {
  try {
    return holderSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    // It has just gone, or its writer is only beginning and will see ours.
    return undefined;
  }
}

function hasExited({ pid, space }: Holder): boolean {
  return space !== undefined && space === pidSpace() && !isRunning(pid);
}

/** A process id may have gone to another program, and clocks disagree, so only a changing heartbeat shows that the holder is alive. */
async function isAlive({ path, holder }: Lock): Promise<boolean> {
  if (heldByThisProcess.has(basename(path))) return true;
  const isHere = holder.space === undefined ? holder.host === hostname() : holder.space === pidSpace();
  for (let waited = 0; waited < SILENCE_MS; waited += POLL_MS) {
    if (hasExited(holder) || !existsSync(path)) return false;
    if (isHere && isSuspended(holder.pid)) return true;
    await sleep(POLL_MS);
    if ((readHolder(path) ?? holder).beat !== holder.beat) return true;
  }
  return false;
}

function locksIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((file) => file.startsWith(PREFIX));
  } catch {
    // It is no folder, or has just gone.
    return [];
  }
}

/** The locks in the way of ours. Under another --name it is still the same run, whose calls would be paid for twice. */
function rivalsOf({ path: own, holder: { run, shard } }: Lock): Lock[] {
  const parent = dirname(dirname(own));
  return readdirSync(parent).flatMap((name) => {
    const folder = join(parent, name);
    return locksIn(folder).flatMap((file) => {
      const path = join(folder, file);
      const holder = file === basename(own) ? undefined : readHolder(path);
      if (!holder || (folder.toLowerCase() !== dirname(own).toLowerCase() && holder.run !== run)) return [];
      const otherShard = shard && holder.shard && shard[1] === holder.shard[1] && shard[0] !== holder.shard[0];
      return otherShard && !hasExited(holder) ? [] : { path, holder };
    });
  });
}

/** Removes the dead locks in the way, and gives a live one if there is one. */
async function findLiveRival(own: Lock): Promise<Lock | undefined> {
  const rivals = rivalsOf(own);
  const alive = await Promise.all(rivals.map(isAlive));
  for (const [at, { path }] of rivals.entries()) if (!alive[at]) rmSync(path, { force: true });
  return rivals[alive.indexOf(true)];
}

/** Writes a lock, and gives the function that removes it. */
function hold({ path, holder }: Lock): () => void {
  try {
    writeFileSync(path, JSON.stringify(holder), { flag: "wx" });
  } catch (error) {
    rmSync(path, { force: true });
    throw writeFailure(path, error);
  }
  const stopBeating = keepBeating(resolve(path), holder);
  heldByThisProcess.add(basename(path));
  return () => {
    stopBeating();
    heldByThisProcess.delete(basename(path));
    rmSync(path, { force: true });
  };
}

/** Each process writes a file of its own and then looks for others, so there is no race to take over a dead one's. */
async function tryLock(folder: string, run: string, shard: Holder["shard"]): Promise<(() => void) | Lock> {
  // A new name each time, so that a process which watches the last one sees it go.
  const own: Lock = {
    path: join(folder, `${PREFIX}${randomBytes(6).toString("hex")}`),
    holder: { pid: process.pid, host: hostname(), space: pidSpace(), run, shard, beat: Date.now() },
  };
  const free = hold(own);
  const rival = await findLiveRival(own).catch((error: unknown) => {
    free();
    throw error;
  });
  if (rival) free();
  return rival ?? free;
}

/** Claims a run's folder, and gives the function that frees it. Different shards of one run may work side by side. */
export async function lockRun(folder: string, run: string, shard: Holder["shard"]): Promise<() => void> {
  for (let tries = 1; ; tries++) {
    prepareFolder(folder);
    const outcome = await tryLock(folder, run, shard);
    if (typeof outcome === "function") return outcome;
    if (tries === TRIES) {
      const { path, holder } = outcome;
      const which = dirname(path) === join(folder) ? folder : `${dirname(path)}, which asks the very same,`;
      throw new InputError(
        `${which} is already being run by process ${holder.pid} on ${holder.host}, which holds ${path}. Wait for it, or stop it first.`,
      );
    }
    // Two that start together each see the other, and both step back.
    await sleep(Math.random() * 50);
  }
}

/** Lets one process at a time prepare `path` in the cache. The others wait. */
export async function withLock<Value>(
  path: string,
  { signal, onEvent }: ConnectOptions,
  work: () => Promise<Value>,
): Promise<Value> {
  const folder = `${path}.locks`;
  for (let tries = 1; ; tries++) {
    prepareFolder(folder, "OLYMPIQ_CACHE");
    const outcome = await tryLock(folder, basename(path), undefined);
    if (typeof outcome === "function") {
      return work().finally(() => {
        outcome();
        removeIfEmpty(folder);
      });
    }
    if (tries === TRIES) onEvent({ type: "notice", message: `Waiting for another run that is preparing ${path}` });
    await sleep(Math.random() * POLL_MS, undefined, { signal });
  }
}
