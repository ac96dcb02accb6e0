/** A workbook's keys, where a cell shows a number in a form that is no way to give it. */

import { unique } from "../../../core/collections.js";
import { some } from "../../../core/format.js";
import type { Row } from "../../../files/table.js";
import type { Roles } from "./columns.js";
import type { FileRecord } from "./nesting.js";
import { parseNumber } from "./numbers.js";

interface FormattedCell {
  shown: string;
  /** The number behind it, if that is written otherwise. */
  stored?: string;
}

/** 25% is 0.25, and an account's (1,200) and "-" are -1200 and 0. Any other key is as the sheet shows it. */
function openKeyOf({ shown, stored }: FormattedCell): string {
  if (stored === undefined) return shown;
  const share = shown.endsWith("%") ? parseNumber(shown.slice(0, -1).trim(), ".") : undefined;
  if (share !== undefined) return String(Number((share / 100).toPrecision(15)));
  const isDisguised = Number(stored) < 0 ? !/^-[\d.]/.test(shown) : stored === "0" && !/\d/.test(shown);
  return isDisguised ? stored : shown;
}

function isRounded(cell: FormattedCell): boolean {
  const key = parseNumber(openKeyOf(cell), ".");
  return cell.stored !== undefined && key !== undefined && key !== Number(cell.stored);
}

/** The text of the option that holds the same number as the key, however each is formatted. */
function optionKeyOf(key: FormattedCell, options: FormattedCell[]): string {
  if (options.some(({ shown }) => shown === key.shown)) return key.shown;
  const value = key.stored ?? key.shown;
  const mayBePlace = /^\d\d?$/.test(value) && Number(value) <= options.length;
  return mayBePlace ? value : (options.find(({ shown, stored = shown }) => stored === value)?.shown ?? key.shown);
}

/** Rewrites the entries' keys, and gives any warnings. */
export function settleFormattedKeys(
  path: string,
  { roles, names, entries }: { roles: Roles; names: string[]; entries: FileRecord[] },
  rows: Row[],
): string[] {
  const numbersAt = new Map(rows.flatMap(({ line, numbers }) => (numbers ? [[`line ${line}`, numbers]] : [])));
  const rounded: string[] = [];
  for (const { at, value } of entries.filter((entry) => numbersAt.has(entry.at))) {
    const cell = (name: string): FormattedCell => ({
      shown: String(value[name] ?? ""),
      stored: numbersAt.get(at)?.[names.indexOf(name)],
    });
    const options = roles.choices.map(cell);
    if (options.length === 0 && roles.answer.map(cell).some(isRounded)) rounded.push(at);
    for (const name of unique([...roles.answer, ...roles.otherKeys, ...roles.aliases, ...roles.wrong]))
      value[name] = options.length > 0 ? optionKeyOf(cell(name), options) : openKeyOf(cell(name));
  }
  if (rounded.length === 0) return [];
  return [
    `${path} ${some(rounded)}: the sheet shows the answer rounded, and that is the key. Show more digits if they count.`,
  ];
}
