/** Tells what a reply adds from what it repeats of the question. */
import { once } from "../../../core/once.js";
import type { BaseQuestion } from "../../../core/question.js";
import { keysOf } from "./phrases.js";

/** Whether some words go beyond the question's own. */
export type IsNew = (words: string) => boolean;

export function newTo({ fields }: BaseQuestion): IsNew {
  // Most replies are a bare answer, and are read without the question's words.
  const asked = once(() => new Set(keysOf(String(fields.question ?? ""))));
  return (words) => keysOf(words).some((key) => !asked().has(key));
}
