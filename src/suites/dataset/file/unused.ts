/** Tells the user which of a file's columns are used, and what is lost with the others. */

import { countOf, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { oncePer } from "../../../core/once.js";
import { headingKey } from "../../../files/table.js";
import { counted, some } from "../../../render/format.js";
import { isSameMaths } from "../reading/latex.js";
import type { Keyed } from "./answers.js";
import type { Role } from "./columns.js";
import { guessRoles, IS_GOLD, ROLES, type Roles, textsIn, valueAt } from "./columns.js";
import type { FileLayout } from "./layout.js";
import { finalAnswer } from "./numbers.js";

const MAY_BE_NEEDED = /^(instructions?|system|systemprompt|input|image|text|document|background|premise|ctx)$/;
/** To send one of these would give the answer away. */
const EXPLAINS =
  /explanation|rationale|reasoning|solution|justification|longanswer|cot|hallucinatedanswer|response|completion|prediction/;

const TOPIC = /^(metadata)?(sub)?(subject|category|topic|group|domain|discipline)$/;

const inUse = ({ otherKeys, ...roles }: Roles): Record<Role, string[]> => ({ ...roles, "answer-text": [] });

const asArgument = (name: string): string => (/\s/.test(name) ? `"${name}"` : name);

function unusedColumns({ names, roles }: FileLayout): string[] {
  const used = Object.values(inUse(roles)).flat();
  return names.filter(
    (name) => !used.some((other) => `${name}.`.startsWith(`${other}.`) || other.startsWith(`${name}.`)),
  );
}

/** Enough rows to tell what a column holds. */
const SAMPLE = 500;

function isProse(text: string): boolean {
  return (
    !/^[[{]|^\w+:\/\//.test(text) &&
    /(?:\p{L}+[^\p{L}]{0,12} [^\p{L}]{0,12}){4}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{8}/u.test(text.slice(0, 300))
  );
}

/** A warning about the columns that the questions may need: prose that differs by row, or one with a telling name. */
export function unsentWarnings(path: string, layout: FileLayout): string[] {
  const { entries, roles, names } = layout;
  const step = Math.ceil(entries.length / SAMPLE);
  const sample = entries.filter((_, at) => at % step === 0);
  const passages = guessRoles(names).context;
  const textsOf = (name: string): string[][] => sample.map(({ value }) => textsIn(valueAt(value, name)));
  const asked = textsOf(roles.question[0] ?? "").map((texts) => texts.at(-1) ?? "");
  const isAboutKey = (name: string): boolean =>
    EXPLAINS.test(headingKey(name)) || guessRoles(name.split(".")).answer.length > 0;
  const needed = unusedColumns(layout).filter((name) => {
    if (isAboutKey(name) || names.some((other) => other.startsWith(`${name}.`))) return false;
    // A copy of the question is sent already.
    const cells = textsOf(name).filter((texts, at) => texts.length > 0 && texts.join() !== asked[at]);
    if (MAY_BE_NEEDED.test(headingKey(name)) || passages.includes(name)) return cells.length > 0;
    const differs = unique(cells.map(String)).length > 1 || cells.length < sample.length || sample.length === 1;
    return differs && countOf(cells, (texts) => texts.some(isProse)) > cells.length / 4;
  });
  if (needed.length === 0) return [];
  const columns = [...roles.context, needed[0] ?? ""].join();
  const subject = needed.length === 1 ? `"${needed[0]}" is` : `${some(needed.map((name) => `"${name}"`))} are`;
  return [
    `${path}: ${subject} not sent to the model. If the questions need it, give --column ${asArgument(`context=${columns}`)}.`,
  ];
}

const loosely = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

/** Stops or warns if a second column that could be the key disagrees with the first. Keys to options are checked as they are read. */
export function checkOtherKeys(path: string, { roles }: FileLayout, rows: Keyed[]): string[] {
  const [chosen = ""] = roles.answer;
  return roles.otherKeys.flatMap((name, at) => {
    const isGold = /^answers?$/.test(headingKey(chosen)) && IS_GOLD.test(headingKey(name));
    const clashes = rows.filter(({ draft: { answers, otherKeys }, key }) => {
      const other = otherKeys[at] ?? "";
      if (key.kind === "choice" || other === "" || name.startsWith(`${chosen}.`) || chosen.startsWith(`${name}.`))
        return false;
      // A worked solution agrees if it holds the answer.
      const holds = (answer: string): boolean =>
        ` ${loosely(other)} `.includes(` ${loosely(answer)} `) || isSameMaths(finalAnswer(other), answer);
      return ![...answers, String(key.expected)].some(holds);
    });
    const [first] = clashes;
    if (!first) return [];
    const values = `"${first.draft.answers[0].slice(0, 40)}" against "${first.draft.otherKeys[at]?.slice(0, 40)}"`;
    const problem = `${path}: "${chosen}" and "${name}" could each be the key, and disagree in ${counted(clashes.length, "row")}, such as ${first.draft.at} (${values}).`;
    const [keep, swap] = [chosen, name].map((column) => `--column ${asArgument(`answer=${column}`)}`);
    if (isGold) throw new InputError(`${problem} Choose with ${swap} or ${keep}.`);
    return `${problem} The key is "${chosen}"; ${swap} takes the other.`;
  });
}

/** The columns that the report breaks accuracy down by, without clustering on them. */
export const topicColumns = oncePer((layout: FileLayout): string[] =>
  unusedColumns(layout).filter((name) => TOPIC.test(headingKey(name))),
);

export function describeColumns(layout: FileLayout): string[] {
  const roles = inUse(layout.roles);
  const quoted = (columns: string[]): string => columns.map((name) => `"${name}"`).join(", ");
  const taken = ROLES.filter((role) => roles[role].length > 0).map((role) => `${role} = ${quoted(roles[role])}`);
  const topics = topicColumns(layout);
  const unused = unusedColumns(layout).filter((name) => !topics.includes(name));
  const columns = `Columns: ${taken.join("; ")}.${unused.length > 0 ? ` Not used: ${some(unused)}.` : ""}`;
  if (topics[0] === undefined) return [columns];
  const clustering = `Intervals treat the questions as independent. --column group=${asArgument(topics[0])} would cluster them.`;
  return [
    columns,
    `The report breaks accuracy down by ${quoted(topics)}.`,
    ...(roles.group.length === 0 ? [clustering] : []),
  ];
}
