import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { codeOf, InputError, messageOf, StopError } from "../core/errors.js";

const REASONS: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is at its size limit",
  EACCES: "permission denied",
  EPERM: "permission denied, or another program has it open",
  EBUSY: "another program has it open",
  EROFS: "the disk is read-only",
  EEXIST: "a file is in the way",
  ENOTDIR: "a file is in the way",
  EISDIR: "a folder is in the way",
};

export function whyUnwritable(error: unknown): string {
  return REASONS[codeOf(error) ?? ""] ?? messageOf(error);
}

export function writeFailure(path: string, error: unknown): StopError {
  return new StopError(`Cannot write ${path}: ${whyUnwritable(error)}. Mend that, then run the same command again.`);
}

/** Checks that a folder can be written, before any paid work depends on it. */
export function prepareFolder(folder: string, option = "--out"): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write in ${folder}: ${whyUnwritable(error)}. Choose another place with ${option}.`);
  }
}

export function prepareFile(path: string, option: string): void {
  prepareFolder(dirname(path), option);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${option} ${path} is a folder. Name a file.`);
  }
}

export function appendToFile(path: string, contents: string): void {
  try {
    appendFileSync(path, contents);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

function writeWhole(path: string, pieces: Iterable<string | Uint8Array>): void {
  const file = openSync(path, "w");
  try {
    for (const piece of pieces) writeFileSync(file, piece);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Replaces a file atomically, so that no reader sees half of it. Large contents can be given as a generator. */
export function replaceFile(path: string, contents: string | Uint8Array | Generator<string>): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeWhole(draft, typeof contents === "string" || contents instanceof Uint8Array ? [contents] : contents);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw writeFailure(path, error);
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It is not empty.
  }
}
