/** Tells the user which of a file's columns are used, and what is lost with the others. */

import { countOf, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { counted, some } from "../../../core/format.js";
import { oncePer } from "../../../core/once.js";
import { contentOf } from "../../../core/question.js";
import { headingKey } from "../../../files/table.js";
import { isSameMaths } from "../reading/latex.js";
import { columnFlag } from "./advice.js";
import type { Keyed } from "./answers.js";
import type { Role } from "./columns.js";
import { guessRoles, IS_GOLD, ROLES, type Roles, textsIn, valueAt } from "./columns.js";
import { familiesIn } from "./families.js";
import type { FileLayout } from "./layout.js";
import type { FileRecord } from "./nesting.js";
import { finalAnswer } from "./numbers.js";

const MAY_BE_NEEDED =
  /^(instructions?|system|systemprompt|input|image|text|document|background|premise|ctx|scenario|situation|contract|knowledge)$/;
/** To send one of these would give the answer away. */
const EXPLAINS = /explanation|rationale|reasoning|solution|justification|answer|cot|response|completion|prediction/;
/** A file with one of these holds dialogues. */
const TURNS = /^(?:followup|turn(?:id|no|num|number|index|idx)?|(?:dialog|dialogue)(?:id|no)|conversationno)$/;

const TOPIC = /^(metadata)?(sub)?(subject|category|topic|group|domain|discipline)$/;

const inUse = ({ otherKeys, ...roles }: Roles): Record<Role, string[]> => ({ ...roles, "answer-text": [] });

const quoted = (columns: string[]): string[] => columns.map((name) => `"${name}"`);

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

export function sampleOf(entries: FileRecord[]): FileRecord[] {
  const step = Math.ceil(entries.length / SAMPLE);
  return entries.filter((_, at) => at % step === 0);
}

const loosely = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

const STATES_A_KEY = /\b(?:answer is|correct (?:answer|option|choice)|is (?:the )?correct)\b/;

/** How a column stands to the key in most rows: it is a copy of it, or holds it among other words. */
function keyIn(cells: string[], keys: string[]): "copy" | "among" | undefined {
  const pairs = cells
    .map((cell, at) => ({ cell: loosely(cell.replace(/<\/?\w[^<>]*>/g, " ")), key: loosely(keys[at] ?? "") }))
    .filter(({ cell, key }) => cell && key);
  const holding = pairs.filter(({ cell, key }) => ` ${cell} `.includes(` ${key} `) || STATES_A_KEY.test(cell));
  if (countOf(holding, ({ cell, key }) => cell.length < 2 * key.length) > pairs.length / 2) return "copy";
  return holding.length > pairs.length / 2 ? "among" : undefined;
}

/** Warns of the columns that the questions may need. `layout.entries` is a sample, and `rows` have their keys. */
export function unsentWarnings(path: string, layout: FileLayout, rows: Keyed[]): string[] {
  const { entries, roles, names } = layout;
  const unused = unusedColumns(layout);
  if (unused.length === 0) return [];
  const textsOf = (name: string): string[][] => entries.map(({ value }) => textsIn(valueAt(value, name)));
  const asked = textsOf(roles.question[0] ?? "").map((texts) => texts.at(-1) ?? "");
  const keyAt = new Map(rows.map(({ draft, key }) => [draft.at, key]));
  const keys = entries.map(({ at }) => {
    const found = keyAt.get(at);
    return found ? String(contentOf(found, found.expected)) : "";
  });
  const passages = guessRoles(names).context;
  const isPassage = (name: string): boolean => MAY_BE_NEEDED.test(headingKey(name)) || passages.includes(name);
  const holds = (name: string): ReturnType<typeof keyIn> =>
    keyIn(
      textsOf(name).map((texts) => texts.join(" ")),
      keys,
    );

  const needed = unused.filter((name) => {
    const isAboutKey = EXPLAINS.test(headingKey(name)) || guessRoles(name.split(".")).answer.length > 0;
    if (isAboutKey || names.some((other) => other.startsWith(`${name}.`)) || holds(name) === "copy") return false;
    // A copy of the question is sent already.
    const cells = textsOf(name).filter((texts, at) => texts.length > 0 && texts.join() !== asked[at]);
    if (isPassage(name)) return cells.length > 0;
    const differs = unique(cells.map(String)).length > 1 || cells.length < entries.length || entries.length === 1;
    return differs && countOf(cells, (texts) => texts.some(isProse)) > cells.length / 4;
  });
  const quotesQuestion = (name: string): boolean =>
    textsOf(name).some((texts, at) => texts.join().includes(asked[at] || "\0"));
  const telling = needed.filter((name) => (!isPassage(name) || quotesQuestion(name)) && holds(name) === "among");
  const safe = needed.filter((name) => !telling.includes(name));
  const families = familiesIn(names)
    .map((family) => family.names.filter((name) => unused.includes(name) && textsOf(name).flat().length > 0))
    .filter(([name]) => name !== undefined && !(name.includes(".") && roles.choices.length > 0));
  const first = families.find((family) => family.includes(safe[0] ?? "")) ?? safe.slice(0, 1);
  const subject = (columns: string[]): string =>
    `${path}: ${some(quoted(columns))} ${columns.length > 1 ? "are" : "is"}`;
  const [key = ""] = roles.answer;
  const turns = unused.find((name) => TURNS.test(headingKey(name)));
  return [
    safe.length > 0 &&
      `${subject(safe)} not sent to the model. If the questions need it, give ${columnFlag("context", [...roles.context, ...first.filter((name) => safe.includes(name))])}.`,
    telling.length > 0 &&
      `${subject(telling)} not sent to the model, and would give the key away. If it is a passage that the model is meant to read, give it the role context with --column.`,
    ...families
      .filter((family) => !family.some((name) => needed.includes(name)))
      .map(
        (family) =>
          `${subject(family)} numbered, but not used. For options, other right answers or wrong ones, give ${columnFlag("ROLE", family)} with choices, aliases or wrong as ROLE.`,
      ),
    /\.spans$/.test(key) &&
      names.includes(key.replace(/spans$/, "types")) &&
      `${path}: any one of "${key}" counts as right, though some may be parts of one answer. Join those with "and".`,
    turns !== undefined &&
      `${path}: "${turns}" suggests a dialogue, but each question is asked alone, without the turns that it may lean on. To send those, give each question as a list of messages.`,
  ].filter((warning) => warning !== false);
}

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
    const [keep, swap] = [chosen, name].map((column) => columnFlag("answer", [column]));
    if (isGold) throw new InputError(`${problem} Choose with ${swap} or ${keep}.`);
    return `${problem} The key is "${chosen}"; ${swap} takes the other.`;
  });
}

/** The columns that the report breaks accuracy down by, without clustering on them. */
export const topicColumns = oncePer((layout: FileLayout): string[] =>
  unusedColumns(layout).filter((name) => TOPIC.test(headingKey(name))),
);

export function describeColumns(layout: FileLayout, isClustered: boolean): string[] {
  const roles = inUse(layout.roles);
  const taken = ROLES.filter((role) => roles[role].length > 0).map(
    (role) => `${role} = ${quoted(roles[role]).join(", ")}`,
  );
  const topics = topicColumns(layout);
  const unused = unusedColumns(layout).filter((name) => !topics.includes(name));
  const columns = `Columns: ${taken.join("; ")}.${unused.length > 0 ? ` Not used: ${some(unused)}.` : ""}`;
  if (topics[0] === undefined) return [columns];
  const clustering = `Intervals treat the questions as independent. ${columnFlag("group", topics.slice(0, 1))} would cluster them.`;
  return [
    columns,
    `The report breaks accuracy down by ${quoted(topics).join(", ")}.`,
    ...(isClustered ? [] : [clustering]),
  ];
}
