/** Turns each record into a draft, by the roles of its columns. */

import { createHash } from "node:crypto";
import * as z from "zod";
import { some } from "../../../core/format.js";
import { RowError } from "./bad-rows.js";
import { textParts } from "./chats.js";
import { isEmptyCell, isObject, isScoreMap, namesIn, ROLES, textsIn, valueAt } from "./columns.js";
import type { Draft } from "./draft.js";
import type { FileLayout } from "./layout.js";
import type { FileRecord } from "./nesting.js";
import { optionsIn } from "./options.js";
import { DATASET_LIMITS } from "./records.js";
import { topicColumns } from "./unused.js";

const messagesSchema = z.array(
  z.object({ role: z.enum(["system", "user", "assistant"]), content: z.union([z.string(), textParts]) }),
);

const QUOTED = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/gs;
const ESCAPE = /\\(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4}|[nrt'"\\])/gu;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", xa0: " " };

function unescaped(_: string, code: string): string {
  return ESCAPES[code] ?? (code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : code);
}

/** A list in one cell, as JSON, Python or NumPy writes it. */
function listInCell(cell: string): unknown[] | undefined {
  if (!/^\[\s*['"{\]]/.test(cell) || !cell.endsWith("]")) return undefined;
  try {
    return JSON.parse(cell);
  } catch {
    if (!/^\[[\s,]*\]$/.test(cell.replace(QUOTED, ""))) return undefined;
    return (cell.match(QUOTED) ?? []).map((item) => item.slice(1, -1).replace(ESCAPE, unescaped));
  }
}

/** Options with their scores, as a map or as two lists. */
function scoresIn(cell: unknown): [option: string, score: unknown][] | undefined {
  const value = typeof cell === "string" && /^\{.*\d\s*\}$/s.test(cell) ? parsedOrText(cell) : cell;
  if (isScoreMap(value)) return Object.entries(value);
  const { choices, labels } = isObject(value) ? value : {};
  return Array.isArray(choices) && Array.isArray(labels)
    ? choices.map((option, at) => [String(option), labels[at]])
    : undefined;
}

/** DROP's form of a key. Its spans are parts of one answer, where any other list holds alternatives. */
const spansSchema = z
  .object({
    spans: z.array(z.string()),
    number: z.union([z.string(), z.number()]).optional(),
    date: z.object({ day: z.string(), month: z.string(), year: z.string() }).optional(),
    // Beside these, the spans are several annotators' answers.
    types: z.undefined().optional(),
  })
  .transform(({ spans, number = "", date }) => {
    const parts = [spans.slice(0, -1).join(", "), spans.at(-1)].filter(Boolean).join(" and ");
    return parts || String(number) || [date?.day, date?.month, date?.year].filter(Boolean).join(" ");
  });

/** Undefined unless the column is such a key, or its `spans`. Empty if that key is. */
function joinedSpans(record: FileRecord["value"], name: string): string[] | undefined {
  const holder = /(?:^|\.)spans$/.test(name)
    ? (valueAt(record, name.replace(/\.?spans$/, "")) ?? record)
    : valueAt(record, name);
  const joined = isObject(holder) ? spansSchema.safeParse(holder).data : undefined;
  return joined === undefined ? undefined : [joined].filter(Boolean);
}

function parsedOrText(cell: string): unknown {
  try {
    return JSON.parse(cell);
  } catch {
    return cell;
  }
}

function fingerprint(parts: unknown[]): string {
  const content = JSON.stringify(parts).normalize("NFC").replaceAll("\u00a0", " ");
  return createHash("sha256").update(content).digest().toString("hex", 0, 8);
}

function fail(problem: string): never {
  throw new RowError(problem);
}

export function draftOf({ at, value }: FileRecord, layout: FileLayout, placeholders: Map<string, string[]>): Draft {
  const { roles, known, isWorkbook } = layout;
  const empty = (name: string): never =>
    fail(`"${name}" is empty${isWorkbook ? ", or a formula with no result" : ""}. Fill it in or remove the row.`);
  const textOf = (cell: unknown, name: string): string => {
    if (cell === undefined || cell === null) return "";
    if (typeof cell !== "object") return (known?.unescape?.(String(cell)) ?? String(cell)).trim();
    const role = ROLES.find((each) => roles[each].includes(name));
    const fields = namesIn([{ [name]: cell }]).slice(1);
    const advice =
      fields.length > 0
        ? `Name one of its fields (${some(fields)}) with --column ${role}=NAME`
        : `Put one text there, or name another column with --column ${role}=NAME`;
    return fail(`"${name}" holds a list or object where text belongs. ${advice}.`);
  };
  const single = ([name]: string[]): string => (name === undefined ? "" : textOf(valueAt(value, name), name));
  const listAt = (name: string, separator?: RegExp): unknown[] => {
    const cell = valueAt(value, name);
    if (typeof cell !== "string") return Array.isArray(cell) ? cell : [cell];
    return listInCell(cell.trim()) ?? (separator ? cell.split(separator) : [cell]);
  };
  const texts = (names: string[], separator?: RegExp): string[] =>
    names.flatMap((name) => listAt(name, separator).map((cell) => textOf(cell, name))).filter(Boolean);

  function question(name: string): Pick<Draft, "text" | "messages"> {
    const cell = valueAt(value, name);
    if (!Array.isArray(cell)) return { text: textOf(cell, name) };
    const messages = messagesSchema.safeParse(cell).data;
    const last = messages?.pop();
    if (last?.role === "user") return { text: last.content.trim(), messages };
    return fail(
      `"${name}" must be text, or system, user and assistant messages that end with the user's question. Mend it, or name another column with --column question=NAME.`,
    );
  }

  function choices(): Pick<Draft, "options" | "labels"> {
    const [name, second] = roles.choices;
    if (name === undefined) return { options: [] };
    if (second !== undefined) return { options: roles.choices.map((column) => single([column])) };
    const cell = valueAt(value, name);
    const all = (cells: unknown[]): string[] => cells.map((item) => textOf(item, name));
    if (isObject(cell)) {
      if (!Array.isArray(cell.text)) return { options: all(Object.values(cell)), labels: Object.keys(cell) };
      return { options: all(cell.text), labels: Array.isArray(cell.label) ? all(cell.label) : undefined };
    }
    const separator = [/\n/, /\|/, /;/].find((each) => each.test(String(cell)));
    const inline = typeof cell === "string" && !separator && !listInCell(cell.trim()) ? optionsIn(cell) : undefined;
    if (inline?.rest === "") return { options: inline.options };
    const items = listAt(name, separator ?? /,(?!\d{3}\b)/);
    if (!items.every(isObject)) return { options: all(items) };
    if (items.some((item) => !("text" in item)))
      fail(
        `each option in "${name}" needs a "text". Name the field that holds it with --column choices=${name}.FIELD.`,
      );
    const labels = all(items.map(({ label }) => label));
    return { options: all(items.map(({ text }) => text)), labels: labels.every(Boolean) ? labels : undefined };
  }

  const [questionName = ""] = roles.question;
  const answerName = roles.answer.find((name) => !isEmptyCell(valueAt(value, name))) ?? roles.answer[0] ?? "";
  const { text, messages } = question(questionName);
  if (!text) empty(questionName);
  const { options: cells, labels } = choices();
  const options = cells.slice(0, cells.findLastIndex(Boolean) + 1);
  if (options.includes("")) fail(`option ${options.indexOf("") + 1} is empty, but a later one is not. Fill it in.`);
  if (options.length === 1) fail('there is only one option. Add more; in one cell, put "|" between them.');
  if (options.length > DATASET_LIMITS.options) fail(`there are over ${DATASET_LIMITS.options} options. Remove some.`);

  const scores = scoresIn(valueAt(value, answerName));
  const best = Math.max(...(scores ?? []).map(([, score]) => Number(score)));
  const scored = (isRight: boolean): string[] =>
    (scores ?? []).filter(([, score]) => (Number(score) === best) === isRight).map(([option]) => option.trim());
  const keys = scores
    ? scored(true)
    : (joinedSpans(value, answerName) ?? texts([answerName], roles.aliases.includes(answerName) ? /[;|]/ : undefined));
  const [key = empty(answerName), ...more] = keys.flatMap((each) => known?.answersIn?.(each) ?? each);
  if ((options.length > 0 || scores) && more.length > 0)
    fail(`"${answerName}" names several options. Only one can be right.`);
  const isKeyAnOption = roles.choices.includes(answerName);
  const listed = texts(roles.wrong, roles.wrong.length > 1 && /\d$/.test(roles.wrong[0] ?? "") ? undefined : /[;|]/);

  const group = single(roles.group);
  if (roles.group[0] !== undefined && !group) empty(roles.group[0]);
  const prose = (names: string[]): string => names.flatMap((name) => textsIn(listAt(name))).join("\n\n");
  const passage = prose(roles.context);
  return {
    at,
    print: fingerprint([text, messages ?? [], options, ...(passage ? [passage] : [])]),
    text,
    passage,
    messages,
    options: isKeyAnOption ? [] : options,
    labels: isKeyAnOption ? undefined : labels,
    needsMixing: isKeyAnOption || scores !== undefined,
    answers: [key, ...more, ...texts(roles.aliases, /[;|]/)],
    isTyped: typeof valueAt(value, answerName) === "number",
    otherKeys: roles.otherKeys.map((name) => textsIn(valueAt(value, name)).join("; ")),
    wrong: isKeyAnOption ? options.filter((option) => option !== key) : [...scored(false), ...listed],
    id: single(roles.id),
    group,
    topics: topicColumns(layout).flatMap((name): Draft["topics"] => {
      // No question is refused over a column that only the report reads.
      const topic = textsIn(valueAt(value, name)).join(", ").trim();
      return topic ? [[name, topic]] : [];
    }),
    columns: Object.fromEntries(Array.from(placeholders, ([name, columns]) => [name, prose(columns)])),
  };
}
