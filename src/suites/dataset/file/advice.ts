/** Flags to suggest for a file whose columns could not be told. Followed as written, they must read it right. */

import { headingKey } from "../../../files/table.js";
import type { Role } from "./columns.js";
import { guessRoles } from "./columns.js";
import { familiesIn, holdsAnswers } from "./families.js";

/** Quoted so that any shell passes it on. Punctuation in a heading does not matter, so what a shell would expand can go. */
export function columnFlag(role: Role | "ROLE", names: string[]): string {
  const value = `${role}=${names.map((name) => (/["$`!%\\\n]/.test(name) ? headingKey(name) : name)).join()}`;
  return /^[\p{L}\d_=.,/-]+$/u.test(value) ? `--column ${value}` : `--column "${value}"`;
}

/** Templates explain their headings, as in "Question - max 120 characters". */
const bareHeading = (name: string): string => name.replace(/(?: [-–—] | ?[(:\n[]).*$/s, "");

/** Undefined unless the headings point to both a question and a key. */
export function suggestColumns(names: string[]): string | undefined {
  const bare = names.map(bareHeading);
  const guessed = guessRoles(bare);
  const [question, answer] = [guessed.question, guessed.answer].map(([name = "\0"]) => names[bare.indexOf(name)]);
  if (question === undefined) return undefined;
  const asked = columnFlag("question", [question]);
  // A question that is named is sent without its passage, unless that is named too.
  const passage = guessed.context.map((name) => columnFlag("context", [names[bare.indexOf(name)] ?? name]));
  if (answer !== undefined) return `Give ${[asked, columnFlag("answer", [answer]), ...passage].join(" ")}`;
  const [first, ...others] = familiesIn(names).find(holdsAnswers)?.names ?? [];
  if (first === undefined) return undefined;
  const flags = [columnFlag("answer", [first]), columnFlag("aliases", others)];
  const all = bare.includes(question) ? flags : [asked, ...flags, ...passage];
  return `If the numbered answers are options, add a column that says which is right. If they are all right, give ${all.join(" ")}`;
}
