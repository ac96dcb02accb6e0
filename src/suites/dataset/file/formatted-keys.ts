/** A workbook's keys, where a cell shows a number in a form that is no way to give it. */

import { parseNumber } from "./numbers.js";

export interface FormattedCell {
  shown: string;
  /** The number behind it, if that is written otherwise. */
  stored?: string;
}

/** 25% is 0.25, and an account's (1,200) and "-" are -1200 and 0. Any other key is as the sheet shows it. */
export function openKeyOf({ shown, stored }: FormattedCell): string {
  if (stored === undefined) return shown;
  const share = shown.endsWith("%") ? parseNumber(shown.slice(0, -1).trim(), ".") : undefined;
  if (share !== undefined) return String(Number((share / 100).toPrecision(15)));
  const isDisguised = Number(stored) < 0 ? !/^-[\d.]/.test(shown) : stored === "0" && !/\d/.test(shown);
  return isDisguised ? stored : shown;
}

export function isRounded(cell: FormattedCell): boolean {
  const key = parseNumber(openKeyOf(cell), ".");
  return cell.stored !== undefined && key !== undefined && key !== Number(cell.stored);
}

/** The text of the option that holds the same number as the key, however each is formatted. */
export function optionKeyOf(key: FormattedCell, options: FormattedCell[]): string {
  if (options.some(({ shown }) => shown === key.shown)) return key.shown;
  const value = key.stored ?? key.shown;
  const mayBePlace = /^\d\d?$/.test(value) && Number(value) <= options.length;
  return mayBePlace ? value : (options.find(({ shown, stored = shown }) => stored === value)?.shown ?? key.shown);
}
