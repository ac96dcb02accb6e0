/** Which of a file's columns plays which role. */
import { groupBy, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { headingKey } from "../../../files/table.js";

export const ROLES = [
  "question",
  "context",
  "answer",
  "answer-text",
  "choices",
  "aliases",
  "wrong",
  "evidence",
  "id",
  "group",
] as const;
export type Role = (typeof ROLES)[number];
export type Named = Partial<Record<Role, string[]>>;
/** Of several columns for `answer`, a row takes the first that it fills. `otherKeys` look like keys too, and check it. */
export type Roles = Record<Role | "otherKeys", string[]>;

const words = (text: string): string[] => text.split(" ");

/** As `headingKey` writes them, the likeliest first. */
const SPELLINGS = {
  question: words(
    "questionstem question questiontext questions problem prompt query input messages stem q userinput instruction",
  ),
  context: words("contextcontexts context contexts passage passages article paragraph story body"),
  answer: words(
    "answerkey correctanswer rightanswer bestanswer finalanswer answervalue answerstext answer answers correctoption correctchoice correctletter " +
      "answeridx answerindex ideal expectedanswer expectedoutput expected goldanswer gold groundtruth groundtruths " +
      "target correct key label solution output referenceanswer reference",
  ),
  choices: words("questionchoices choices options answerchoices answeroptions endings"),
  aliases: words("aliases answeraliases alias correctanswers acceptedanswers alternativeanswers"),
  id: words("id questionid qid uid uuid"),
};
/** Beside one of these, a column that is simply called "answer" may hold a model's output. */
export const IS_GOLD = /^(?:groundtruths?|gold(?:answer)?|expected(?:answer|output)?|ideal|referenceanswer)$/;
const OPTION = /^(option|choice|answer|opt|op|ending|)([a-z]|\d{1,2})$/;
const WRONG = /^(best)?(wrong|incorrect|distractor)(answer)?s?\d*$/;

export function parseNamed(column: string[]): Named {
  const named: Named = {};
  for (const text of column) {
    const [, word = "", name] = /^([^=]*)=(.+)$/s.exec(text) ?? [];
    const role = ROLES.find((known) => known === word.trim().toLowerCase());
    if (!role || !name)
      throw new InputError(`--column ${text}: write ROLE=NAME, with a role among ${ROLES.join(", ")}.`);
    named[role] = [...(named[role] ?? []), name.trim()];
  }
  if (named.answer && named["answer-text"]) throw new InputError("Give --column answer or answer-text, not both.");
  return named;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Options, each with its score: `{"Yes": 1, "No": 0}`. */
export function isScoreMap(value: unknown): value is Record<string, number> {
  const scores = isObject(value) ? Object.values(value) : [];
  return (
    scores.length > 1 &&
    scores.every((score) => typeof score === "number" && score >= 0 && score <= 1) &&
    scores.some(Boolean)
  );
}

export function isEmptyCell(value: unknown): boolean {
  return (
    value === undefined ||
    value === null ||
    (typeof value === "string" ? value.trim() === "" : Array.isArray(value) && value.length === 0)
  );
}

/** A key as it stands, or else a dotted path. A path through a list gives a list. */
export function valueAt(value: unknown, path: string): unknown {
  if (typeof value !== "object" || value === null) return undefined;
  if (Object.hasOwn(value, path)) return Reflect.get(value, path);
  if (Array.isArray(value)) return value.map((item) => valueAt(item, path));
  const dot = path.indexOf(".");
  return dot < 0 ? undefined : valueAt(valueAt(value, path.slice(0, dot)), path.slice(dot + 1));
}

/** The keys of the records, and those one level down. */
export function namesIn(records: Record<string, unknown>[]): string[] {
  const names = new Set<string>();
  for (const record of records) {
    for (const [name, value] of Object.entries(record)) {
      names.add(name);
      const inner: unknown = Array.isArray(value) ? value[0] : value;
      if (isObject(inner) && !isScoreMap(inner)) for (const key of Object.keys(inner)) names.add(`${name}.${key}`);
    }
  }
  return [...names];
}

/** The longest run of headings such as A, B, C or "Option 1", "Option 2". */
function optionColumns(names: string[]): string[] {
  const found = names.flatMap((name) => {
    const [, stem, mark] = OPTION.exec(headingKey(name)) ?? [];
    if (!mark) return [];
    const isNumber = /\d/.test(mark);
    return [{ name, family: `${stem}/${isNumber}`, place: isNumber ? Number(mark) : mark.charCodeAt(0) - 96 }];
  });
  const runs = [...groupBy(found, ({ family }) => family).values()].map((family) =>
    family
      .sort((a, b) => a.place - b.place)
      .filter(({ place }, index, [first]) => first && first.place <= 1 && place === first.place + index),
  );
  const longest = runs.sort((a, b) => b.length - a.length)[0] ?? [];
  return longest.length > 1 ? longest.map(({ name }) => name) : [];
}

/** The roles that these names suggest. A column that no row fills has a role only for want of another. */
export function guessRoles(names: string[], isFilled: (name: string) => boolean = () => true): Roles {
  const byKey = groupBy(names, headingKey);
  const spelled = (spellings: string[]): string[] => {
    const all = spellings.flatMap((key) => byKey.get(key) ?? []);
    return all.some(isFilled) ? all.filter(isFilled) : all;
  };
  const list = spelled(SPELLINGS.choices).slice(0, 1);
  const choices = list.length > 0 ? list : optionColumns(names);
  const keys = spelled(SPELLINGS.answer);
  const [answer, ...otherKeys] =
    keys.length > 0 ? keys : spelled(choices.length > 0 ? ["correctanswers"] : ["correctanswers", "a"]);
  return {
    question: spelled(SPELLINGS.question).slice(0, 1),
    context: spelled(SPELLINGS.context).filter(isFilled).slice(0, 1),
    answer: answer === undefined ? [] : [answer],
    otherKeys,
    "answer-text": [],
    choices,
    aliases: spelled(SPELLINGS.aliases),
    wrong: names.filter((name) => WRONG.test(headingKey(name))),
    evidence: spelled(["evidence"]).filter(isFilled).slice(0, 1),
    id: spelled(SPELLINGS.id).slice(0, 1),
    group: [],
  };
}

export interface Headings {
  path: string;
  names: string[];
  /** The file's own name for a column that was named. */
  find(name: string): string | undefined;
  isFilled?(name: string): boolean;
  /** What to do if the question or the key cannot be told. */
  advice?: string;
}

const TAKES_ONE: Role[] = ["question", "id", "group", "answer-text"];

/** The user's columns come first, then those of a known layout, and then the usual headings. */
export function chooseRoles({ path, names, find, isFilled, advice }: Headings, named: Named, usual: Named = {}): Roles {
  const known = `Its columns are: ${names.slice(0, 30).join(", ")}.`;
  const given: Named = {};
  for (const role of ROLES) {
    const columns = named[role]
      ?.flatMap((name) => (find(name) === undefined ? name.split(",") : [name]))
      .map((name) => {
        const column = find(name.trim());
        if (column === undefined)
          throw new InputError(`${path} has no column "${name}" for --column ${role}. ${known}`);
        return column;
      });
    if (!columns) continue;
    if (columns.length > 1 && TAKES_ONE.includes(role))
      throw new InputError(`--column ${role} takes one column, not ${columns.join(" and ")}.`);
    given[role] = unique(columns);
  }
  // A layout describes the file as a whole, so it is set aside once the user has chosen another question.
  const fitting =
    !given.question || !usual.question || find(usual.question[0] ?? "") === given.question[0] ? usual : {};
  const preset = Object.entries(fitting).map(([role, columns]) => [role, columns.flatMap((name) => find(name) ?? [])]);
  const chosen: Named = { ...Object.fromEntries(preset), ...given };
  // The right option may be listed among the choices, and still be the key.
  const { group = [], id = [], choices = [], evidence, ...exclusive } = chosen;
  const taken = [
    ...Object.values(exclusive).flat(),
    ...choices.filter((name) => !/^(?:correct|right|best)answer$/.test(headingKey(name))),
  ];
  const roles = {
    ...guessRoles(
      names.filter((name) => !taken.includes(name)),
      isFilled,
    ),
    ...chosen,
  };
  if (given["answer-text"]) roles.answer = given["answer-text"];
  const isFree = (name: string): boolean => ![...group, ...id].includes(name);
  if (chosen.answer ?? given["answer-text"]) roles.otherKeys = [];
  else {
    const keys = [...roles.answer, ...roles.otherKeys].filter(isFree);
    Object.assign(roles, { answer: keys.slice(0, 1), otherKeys: keys.slice(1) });
  }
  // Whoever names the question's column has said what is to be sent.
  if (given.question && !given.context) roles.context = [];
  for (const role of ["question", "answer"] as const) {
    if (roles[role].length > 0) continue;
    const what = advice ?? `If one holds it, give --column ${role}=NAME; if none does, add one.`;
    throw new InputError(
      `${path}: no column looks like the ${role}. ${advice ? `${known} ${what}` : `${what} ${known}`}`,
    );
  }
  return roles;
}

/** Every text in a value, however it is nested. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  return isEmptyCell(value) ? [] : [String(value).trim()];
}
