/** Finds a file's records and the role of each column. */

import { InputError } from "../../../core/errors.js";
import { HEADER_SEARCH_ROWS, headingKey, type Row } from "../../../files/table.js";
import type { Sheet } from "../../../files/workbook.js";
import { suggestColumns } from "./advice.js";
import type { Source } from "./bad-rows.js";
import { eachRow, RowError, refusal } from "./bad-rows.js";
import { chatColumn, withChatsSplit } from "./chats.js";
import type { Headings } from "./columns.js";
import { chooseRoles, guessRoles, isEmptyCell, type Named, namesIn, type Roles, valueAt } from "./columns.js";
import { withFamilies } from "./families.js";
import { settleFormattedKeys } from "./formatted-keys.js";
import type { KnownLayout } from "./known-layouts.js";
import { knownLayout } from "./known-layouts.js";
import type { FileRecord } from "./nesting.js";
import type { ContentsOptions } from "./records.js";
import { checkCount, readContents } from "./records.js";

export interface FileLayout {
  /** Such as "JSON Lines" or "a table with no header". */
  description: string;
  entries: FileRecord[];
  names: string[];
  roles: Roles;
  known?: KnownLayout;
  /** Its numbers were stored as numbers, so a point in one is a decimal point. */
  isWorkbook?: boolean;
  warnings?: string[];
}

const isNumber = (name: string): boolean => /^\d+$/.test(name);
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
const widthOf = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;

function byName(names: string[], name: string): string | undefined {
  const key = headingKey(name);
  return names.includes(name) ? name : names.find((other) => key && headingKey(other) === key);
}

function isHeader(row: Row, named: Named): boolean {
  const wanted = Object.values(named).flatMap((names) => names.filter((name) => !isNumber(name)));
  if (filled(row) < 2) return false;
  if (wanted.some((name) => byName(row.cells, name))) return true;
  const { question, answer } = guessRoles(row.cells);
  return (question.length > 0 && answer.length > 0) || knownLayout(row.cells) !== undefined;
}

/** A question, its options and a key, as in MMLU. */
function isChoiceRow(row: Row): boolean {
  const [question = "", ...options] = row.cells.slice(0, widthOf(row));
  const key = options.pop() ?? "";
  return (
    options.filter(Boolean).length > 1 && /\s/.test(question) && (/^([a-z]|\d\d?)$/i.test(key) || options.includes(key))
  );
}

function entriesOf(source: Source, rows: Row[], names: string[]): FileRecord[] {
  checkCount(source.path, rows.length);
  return eachRow(
    source,
    rows.map((row) => ({ at: `line ${row.line}`, row })),
    ({ at, row }) => {
      if (widthOf(row) > names.length) {
        throw new RowError(
          `has ${widthOf(row)} cells, not ${names.length}. Put quotation marks around any cell that holds the separator.`,
        );
      }
      return { at, value: Object.fromEntries(names.map((name, place) => [name, row.cells[place]])) };
    },
  );
}

/** The roles of named columns, with those of a known layout. */
function rolesOf(
  headings: Headings,
  entries: FileRecord[],
  named: Named,
  given?: KnownLayout,
): Pick<FileLayout, "roles" | "known"> {
  const isEmpty =
    (name: string) =>
    ({ value }: FileRecord): boolean =>
      isEmptyCell(valueAt(value, name));
  const { names } = headings;
  const known = given ?? knownLayout(names, (name) => entries.some(isEmpty(name)));
  const isFilled = (name: string): boolean => !entries.every(isEmpty(name));
  const roles = chooseRoles({ ...headings, isFilled, advice: suggestColumns(names) }, named, known?.column);
  return { known, roles };
}

function withHeader(source: Source, { cells, line }: Row, rows: Row[], named: Named): FileLayout {
  const { path } = source;
  const names = cells.map((cell, at) => (cell && cells.indexOf(cell) === at ? cell : `column ${at + 1}`));
  // Files that were joined end to end repeat their header.
  const body = rows.filter((row) => cells.some((cell, at) => cell !== (row.cells[at] ?? "")));
  const entries = entriesOf(source, body, names);
  const chosen = rolesOf(
    { path, names, find: (name) => byName(names, name) ?? names[Number(name) - 1] },
    entries,
    named,
  );
  const twice = Object.values(chosen.roles)
    .flat()
    .find((name) => cells.indexOf(name) !== cells.lastIndexOf(name));
  if (twice) throw new InputError(`${path} line ${line}: two columns are headed "${twice}". Rename one.`);
  return { description: `a table with its header on line ${line}`, entries, names, ...chosen };
}

function unknownColumns(path: string, { cells, line }: Row, rows: Row[]): InputError {
  for (const row of rows.slice(0, HEADER_SEARCH_ROWS).filter((each) => filled(each) > 1)) {
    const advice = suggestColumns(row.cells);
    if (advice)
      return new InputError(`${path} line ${row.line}: cannot tell the columns from their headings. ${advice}`);
  }
  const guessed = guessRoles(cells);
  const [only, other] = (["question", "answer"] as const).filter((role) => guessed[role].length === 0);
  const among = `among: ${cells.join(", ").slice(0, 200)}`;
  return new InputError(
    only && !other
      ? `${path} line ${line}: cannot tell which column holds the ${only} ${among}. ` +
          `Name it with --column ${only}=NAME, or both question and answer by number if there is no header. If it is missing, add it.`
      : `${path} line ${line}: cannot tell which columns hold the question and the answer ${among}. ` +
          "Name them with --column question=NAME --column answer=NAME, or by number if there is no header. If either is missing, add it.",
  );
}

/** Without a header, only two layouts are evident: a question and its answer, or MMLU's question, options and key. */
function withoutHeader(source: Source, all: Row[], named: Named): FileLayout {
  const { path } = source;
  const rows = all.slice(
    Math.max(
      0,
      all.findIndex((row) => filled(row) > 1),
    ),
  );
  const [first = { line: 1, cells: [] }] = rows;
  const width = widthOf(first);
  const isNumbered = named.question && (named.answer ?? named["answer-text"]);
  const count = isNumbered ? rows.reduce((most, row) => Math.max(most, widthOf(row)), 0) : width;
  const names = Array.from({ length: count }, (_, at) => `column ${at + 1}`);
  const hasOptions = isChoiceRow(first);
  const isEvident = hasOptions || (width === 2 && /[?？]$/.test(first.cells[0] ?? ""));
  if (!(isNumbered || isEvident) || !Object.values(named).flat().join().split(",").filter(Boolean).every(isNumber)) {
    throw unknownColumns(path, first, rows);
  }
  const usual: Named = {
    question: ["1"],
    ...(named["answer-text"] ? {} : { answer: [String(width)] }),
    ...(hasOptions ? { choices: names.slice(2, width).map((_, at) => String(at + 2)) } : {}),
  };
  const roles = chooseRoles(
    { path, names, find: (name) => names[Number(name) - 1] },
    isNumbered ? named : { ...usual, ...named },
  );
  return {
    description: `a table with no header, from line ${first.line}`,
    entries: entriesOf(source, rows, names),
    names,
    roles,
  };
}

function headerAt(rows: Row[], named: Named): number {
  const at = rows.slice(0, HEADER_SEARCH_ROWS).findIndex((row) => isHeader(row, named));
  // Below a question, a row with options such as "input" and "output" is no header.
  if (at < 0 || rows.slice(0, at).some(isChoiceRow)) return -1;
  // Headings that are merged over two rows stand in both, and the lower row has the finer ones.
  const [upper = [], lower = []] = [rows[at]?.cells, rows[at + 1]?.cells];
  const [question = "\0"] = guessRoles(upper).question;
  return lower.includes(question) &&
    lower.indexOf(question) === upper.indexOf(question) &&
    isHeader(rows[at + 1] as Row, named)
    ? at + 1
    : at;
}

/** No cell of a workbook can have slipped sideways, so one to the right of what most rows fill is a note. */
function withoutNotes(rows: Row[], at: number): Row[] {
  const widths = rows
    .slice(at + 1)
    .map(widthOf)
    .sort((a, b) => a - b);
  const width = Math.max(widthOf(rows[at] as Row), widths.length > 2 ? (widths[widths.length >> 1] ?? 0) : 0);
  return rows
    .slice(at)
    .map((row) => ({ ...row, cells: Array.from({ length: width }, (_, place) => row.cells[place] ?? "") }))
    .filter((row) => filled(row) > 0);
}

function hasQuestions(records: FileRecord[] | Sheet, named: Named): boolean {
  if (!Array.isArray(records)) return headerAt(records.rows, named) >= 0;
  const values = records.map(({ value }) => value);
  const names = namesIn(values);
  const [wanted = ""] = named.question ?? knownLayout(names)?.column?.question ?? guessRoles(names).question;
  const isQuestion = (cell: unknown): boolean =>
    typeof cell === "string" || (Array.isArray(cell) && valueAt(cell[0], "content") !== undefined);
  return (
    chatColumn(records) !== undefined ||
    values.some((value) => isQuestion(valueAt(value, byName(names, wanted) ?? wanted)))
  );
}

export function readLayout(
  source: Source,
  named: Named,
  options: Omit<ContentsOptions, "hasQuestions"> & { answerKind?: string },
): FileLayout {
  const { path, badRows } = source;
  const { format, notes, records } = readContents(source, {
    ...options,
    hasQuestions: (each) => hasQuestions(each, named),
  });
  const described = (layout: FileLayout): FileLayout => {
    const parts = [layout.description, ...notes, ...(layout.known ? [`in the layout of ${layout.known.name}`] : [])];
    const roles = withFamilies(layout, named, (options.answerKind ?? "choice") === "choice");
    return { ...layout, roles, description: parts.join(", ") };
  };
  if (!Array.isArray(records)) {
    const { rows, isWorkbook } = records;
    const at = headerAt(rows, named);
    const [header, ...body] = at < 0 ? [] : isWorkbook ? withoutNotes(rows, at) : rows.slice(at);
    const layout = described(header ? withHeader(source, header, body, named) : withoutHeader(source, rows, named));
    return isWorkbook ? { ...layout, isWorkbook, warnings: settleFormattedKeys(path, layout, rows) } : layout;
  }
  if (records.length === 0)
    throw badRows.length > 0 ? refusal(badRows, false) : new InputError(`${path} holds no questions. Add some.`);
  const { records: entries, known } = withChatsSplit(records, named);
  const names = namesIn(entries.map(({ value }) => value));
  const find = (name: string): string | undefined =>
    entries.some(({ value }) => valueAt(value, name) !== undefined) ? name : byName(names, name);
  return described({ description: format, entries, names, ...rolesOf({ path, names, find }, entries, named, known) });
}
