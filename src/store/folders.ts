/** Naming, choosing and finding the folders under `results/`. */

import { copyFileSync, existsSync, readdirSync, realpathSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { groupBy } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { digest } from "../core/request.js";
import { writeFailure } from "../files/write.js";
import { BATCHES_FOLDER } from "./batch-notes.js";
import { IS_SHEET } from "./labels.js";
import { REPLIES_FOLDER } from "./log.js";
import type { Plan, RunHeader } from "./run-file.js";
import { RUN_FILE, readHeader, readHeaderIfWhole, writePlan } from "./run-file.js";

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const LONGEST = 80;

/** A name that every file system takes. One that had to change gets a hash, so that no two names meet. */
export function portableName(name: string, mustDiffer = false): string {
  let safe = name.replace(/[^\w.-]|^[.-]/g, "_").slice(0, LONGEST);
  safe = safe.replace(/\.$/, "_");
  if (WINDOWS_DEVICE.test(safe)) safe = `_${safe}`;
  // "@" is never in an unchanged name.
  return safe === name && !mustDiffer ? name : `${safe}@${digest(name).slice(0, 8)}`;
}

/** Capitals count as a change, because Windows and macOS ignore case. The two names are our own folders. */
export function modelFolderName(model: string): string {
  return portableName(model, model !== model.toLowerCase() || model === "report" || model === "paper");
}

export const PUBLISHED = "published";

export interface RunFolder {
  folder: string;
  /** What the same command left there. */
  previous: RunHeader | undefined;
}

/** The folder for a run. A derived name that other settings hold gets a suffix; a chosen one is an error. */
export function chooseFolder(
  modelFolder: string,
  id: string,
  name: string,
  chosen: boolean,
  taken: Set<string>,
): RunFolder {
  const reserved = [REPLIES_FOLDER, BATCHES_FOLDER, PUBLISHED].includes(name.toLowerCase());
  if (chosen && reserved) {
    throw new InputError(`--name "${name}" is taken by olympiq's own files. Choose another.`);
  }
  const names = chosen ? [name] : [name, `${name}_${id.slice(0, 6)}`, `${name}_${id}`].slice(reserved ? 1 : 0);
  const places = names.map((candidate) => {
    const folder = join(modelFolder, portableName(candidate));
    return { folder, previous: readHeader(folder) };
  });
  const place =
    places.find(({ previous }) => previous?.id === id) ??
    places.find(({ folder, previous }) => !previous && !taken.has(folder));
  if (place) return place;
  throw new InputError(
    `${places[0]?.folder} holds a run with other questions or settings. Choose another --name; each --revision needs its own.`,
  );
}

/** A count and not a time, so that repeating a command changes nothing. File times do not survive git. */
function orderOf(folder: string, previous: RunHeader | undefined): number {
  const others = runsUnder(dirname(folder)).filter((other) => basename(other) !== basename(folder));
  const orders = others.map((other) => readHeaderIfWhole(other)?.order ?? 0);
  return Math.max(previous?.order ?? 0, ...orders.map((order) => order + 1));
}

/** Writes run.json. The files of an earlier attempt stay beside it, as `accuracy.take-0.csv` and so on. */
export function savePlan({ folder, previous }: RunFolder, plan: Plan): void {
  if (previous && previous.take !== plan.take && readHeader(folder)?.take === previous.take) {
    try {
      for (const file of readdirSync(folder).filter(
        (name) => name === RUN_FILE || (/^\w+\.csv$/.test(name) && !IS_SHEET.test(name)),
      )) {
        const keep = file === RUN_FILE ? copyFileSync : renameSync;
        keep(join(folder, file), join(folder, file.replace(".", `.take-${previous.take}.`)));
      }
    } catch (error) {
      throw writeFailure(folder, error);
    }
  }
  const order = orderOf(folder, previous);
  writePlan(folder, order > 0 ? { ...plan, order } : plan);
}

/** Enough for a folder that holds several results folders. */
const DEEPEST = 4;

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function search(folder: string, depth: number): string[] {
  if (existsSync(join(folder, RUN_FILE))) return [folder];
  if (depth === DEEPEST) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules" && isFolder(join(folder, name)))
    .sort()
    .flatMap((name) => search(join(folder, name), depth + 1));
}

/** Empty if there is no such folder. */
export function runsUnder(folder: string): string[] {
  return isFolder(folder) ? search(folder, 0) : [];
}

/** The folders of all runs at or under these paths, each once. */
export function findRuns(paths: string[]): string[] {
  const folders = paths.flatMap((path) => {
    const folder = basename(path) === RUN_FILE ? dirname(path) : path;
    const found = runsUnder(folder);
    if (found.length > 0) return found;
    throw new InputError(`No runs in ${path}. Name a folder that "olympiq eval" or "olympiq import" wrote to.`);
  });
  return Array.from(groupBy(folders, (folder) => realpathSync(folder)).values(), ([first]) => first);
}
