import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { previewQuestions } from "../../src/api/questions.js";
import { scratch } from "./cli.js";

export const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");

export function save(name, contents, folder = scratch()) {
  const path = join(folder, name);
  writeFileSync(
    path,
    typeof contents === "string" || contents instanceof Uint8Array ? contents : JSON.stringify(contents),
  );
  return path;
}

export const preview = (name, contents, options = {}) =>
  previewQuestions({ dataset: save(name, contents), ...options });
export const ask = (...args) => preview(...args).questions;

/** The text of the right option, or else the key. */
export const rightOf = ({ kind, question, expected }) =>
  kind === "choice" ? new RegExp(`^${expected}\\. (.*)$`, "m").exec(question)[1] : expected;

/** What a message tells the user to give as --column, as a shell would pass it on. */
export const advisedColumns = (message) =>
  Array.from(message.matchAll(/--column (?:"([^"]+)"|(\S*[^\s.]))/g), ([, quoted, bare]) => quoted ?? bare);

export function errorOf(read) {
  try {
    read();
  } catch (error) {
    return error.message;
  }
  throw new Error("The file was read.");
}
