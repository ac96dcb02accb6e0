/** Numbered families of columns, such as ans0, ans1 and ans2. What the key holds says what they are. */

import { countOf, groupBy, sortBy, unique } from "../../../core/collections.js";
import { headingKey } from "../../../files/table.js";
import type { Named, Roles } from "./columns.js";
import { guessRoles, textsIn, valueAt } from "./columns.js";
import type { FileRecord } from "./nesting.js";

export interface Family {
  /** What the headings have before their number. */
  stem: string;
  names: string[];
}

const NUMBERED = /^(\D+)(\d{1,2})(?!\d)(.*)$/s;
const LETTERED = /^(.+(?:[ _-]|[a-z](?=[A-Z])))([A-Za-z])()$/;

interface Member {
  name: string;
  stem: string;
  place: number;
  rest: string;
}

function runOf(members: [Member, ...Member[]]): Family | undefined {
  const sorted = sortBy(members, ({ place }) => place);
  const first = sorted[0]?.place ?? 0;
  const isRun = sorted.length > 1 && first <= 1 && sorted.every(({ place }, at) => place === first + at);
  return isRun ? { stem: members[0].stem, names: sorted.map(({ name }) => name) } : undefined;
}

export function familiesIn(names: string[]): Family[] {
  // "column 3" is our own name for a column with no heading.
  const members = names.flatMap((name): Member[] => {
    const [, stem, mark = "", rest = ""] = NUMBERED.exec(name) ?? LETTERED.exec(name) ?? [];
    if (stem === undefined || stem === "column " || rest.includes(".")) return [];
    const place = /\d/.test(mark) ? Number(mark) : mark.toUpperCase().charCodeAt(0) - 64;
    return [{ name, stem: headingKey(stem), place, rest: headingKey(rest) }];
  });
  // What follows the number, such as "(optional)", parts families only where numbers repeat.
  return [...groupBy(members, ({ stem }) => stem).values()].flatMap(
    (kin) => runOf(kin) ?? [...groupBy(kin, ({ rest }) => rest).values()].flatMap((each) => runOf(each) ?? []),
  );
}

/** These are not options, though a key that is a small number would index them. */
const NOT_OPTIONS =
  /^(?:hint|clue|step|note|tag|source|turn|rater|annotator|worker|model|score|num|number|operand|sentence)s?$/;

export function holdsAnswers({ stem }: Family): boolean {
  return stem === "ans" || guessRoles([stem]).answer.length > 0;
}

const textAt = ({ value }: FileRecord, name: string): string => textsIn(valueAt(value, name)).join();

/** Most rows are enough, since the rest are then named as bad rows. Texts must fit all, or a model's outputs would. */
function isIndexed({ stem, names }: Family, key: string, entries: FileRecord[]): boolean {
  const { question, context, evidence, aliases } = guessRoles([stem]);
  if ([question, context, evidence, aliases].some(({ length }) => length > 0) || NOT_OPTIONS.test(stem)) return false;
  const isPlace = (entry: FileRecord): boolean => {
    const [, number, letter = ""] = /^\(?(?:(\d\d?)(?:\.0)?|([a-z]))\)?$/i.exec(textAt(entry, key)) ?? [];
    return (number ? Number(number) : letter.toUpperCase().charCodeAt(0) - 64) <= names.length;
  };
  const isText = (entry: FileRecord): boolean => {
    const options = names.map((name) => textAt(entry, name)).filter(Boolean);
    return options.length > 1 && unique(options).length === options.length && options.includes(textAt(entry, key));
  };
  return countOf(entries, isPlace) >= 0.8 * entries.length || entries.every(isText);
}

/** Gives a role to a family that has none, where the file shows which. */
export function withFamilies(
  { roles: guessed, names, entries }: { roles: Roles; names: string[]; entries: FileRecord[] },
  named: Named,
  mayHaveOptions: boolean,
): Roles {
  const [key = ""] = guessed.answer;
  const families = familiesIn(names);
  // The usual headings may have found only the first of a family.
  const whole = (role: "choices" | "wrong"): string[] => {
    const family = families.find((each) => !named[role] && each.names[0] === guessed[role][0]);
    return unique([...guessed[role], ...(family?.names ?? [])]);
  };
  const roles = { ...guessed, choices: whole("choices"), wrong: whole("wrong") };
  const own = families.find((family) => family.names.includes(key));
  const siblings = own?.names.filter((name) => !roles.answer.includes(name)) ?? [];
  if (own && holdsAnswers(own) && !named.choices) {
    const choices = roles.choices.filter((name) => !siblings.includes(name));
    // A row with the key alone shows that the others are not options, nor wrong answers.
    const areAliases = entries.some((entry) => siblings.every((name) => !textAt(entry, name)));
    const spare = siblings.filter((name) => ![...roles.aliases, ...roles.wrong].includes(name));
    return { ...roles, choices, aliases: areAliases && !named.aliases ? [...roles.aliases, ...spare] : roles.aliases };
  }
  if (roles.choices.length > 0 || entries.length === 0 || !mayHaveOptions) return roles;
  const used = Object.values(roles).flat();
  const isFree = (name: string): boolean => !used.some((other) => `${name}.`.startsWith(`${other}.`));
  const indexed = families.filter((each) => each.names.every(isFree) && isIndexed(each, key, entries));
  const outer = indexed.filter((each) => !each.names[0]?.includes("."));
  const [only, other] = outer.length > 0 ? outer : indexed;
  return only && !other ? { ...roles, choices: only.names } : roles;
}
