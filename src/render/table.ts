/** A table is defined once. CSV, the terminal, Markdown, LaTeX, the page and the gates all read its columns. */

import type { Conversation } from "../conversation/transcript.js";
import { showChange, showCount, showInterval, showP, showPercent } from "../core/format.js";
import type { Counted } from "./page/counted.js";
import type { Content } from "./page/html.js";

export type Value = string | number | null;

/** `percent` and `change` have fixed places, and `change` shows its sign. `count` groups its thousands. */
export type Format = "text" | "number" | "count" | "percent" | "change" | "p";

export interface Column<Row> {
  /** In a `Table`, the name that CSV files and gates use. */
  head: string;
  format: Format;
  /** Null where it is undefined. */
  value(row: Row): Value;
  places?: number;
  interval?(row: Row): [low: number | null, high: number | null];
  /** What people read, if it is not simply the formatted value. */
  text?(row: Row): string;
  /** Small print beside the value, on the page. */
  note?(row: Row): string | false;
  /** Replaces the whole cell, on the page. */
  html?(row: Row): Content;
  /** On the page, the conversations that the value counts. */
  link?(row: Row): Counted | undefined;
  /** On the page, whether the value is marked as beyond chance. */
  isSignificant?(row: Row): boolean;
  /** The rows already descend by this column. */
  sorted?: boolean;
  /** A heading over neighbouring columns, in LaTeX. */
  group?: string;
}

/** A CSV file of an analysis. */
export interface Table<Result, Row = unknown> {
  file: string;
  /** Released columns keep their names and places. Append new ones. */
  columns: Column<Row>[];
  rows(result: Result): Row[];
  /** By default a report has the file even with no rows. A run's folder never has an empty one. */
  inReports?: "if it has rows" | "never";
  gate?: Gating<Result, Row>;
}

export const NO_CASES: Cases = { cases: 0, used: 0 };

/** The conversations that a rate could have counted, and those that it did. */
export interface Cases {
  cases: number;
  used: number;
}

/** Lets `--gate NAME.COLUMN>=N` test a table's numeric columns. NAME begins with a metric. */
export interface Gating<Result, Row> {
  /** The form of NAME that this table answers to. */
  pattern: RegExp;
  /** Where they are not those of the file. */
  rows?(result: Result): Row[];
  /** If two rows share a name, the later one has it. */
  namesOf(row: Row): string[];
  /** Why this value must not pass a gate, if so. */
  objection?(row: Row, column: string): string | false;
  /** For a column whose value is objected to if it leaves out too many. */
  cases?(row: Row | undefined, column: string): Cases | undefined;
  /** Why the gate may not test what was meant, if so. `passes` tries its bound on another value. */
  warning?(row: Row, column: string, result: Result, passes: (value: number) => boolean): string | false;
  /** Why these conversations could never give that value, if so. */
  problem?(name: string, column: string, conversations: Conversation[]): string | false;
}

/** Rows as they are shown to people, in any format. */
export interface View<Row = unknown> {
  columns: Column<Row>[];
  rows: Row[];
  /** How many leading columns name the row. The default is 1. */
  labels?: number;
  /** Lines just above and just below it. */
  title?: string;
  note?: string;
}

/** A paragraph or a table. */
export type Block = string | View;

type FieldOf<Row, Type> = { [Name in keyof Row & string]: Row[Name] extends Type ? Name : never }[keyof Row & string];
type FieldColumns<Row, Type> = (...names: FieldOf<Row, Type>[]) => Column<Row>[];

interface ColumnMakers<Row>
  extends Record<"numbers" | "percents" | "changes" | "pValues", FieldColumns<Row, number | null>> {
  texts: FieldColumns<Row, Value>;
  /** Five columns for each: its count, its cases, the percentage and the two ends of its interval. */
  rates: FieldColumns<Row, number>;
}

/** Makes columns from the row's fields of the same names. */
export function columnsOf<Row>(): ColumnMakers<Row> {
  const maker =
    (format: Format) =>
    (...names: string[]): Column<Row>[] =>
      names.map((head) => ({ head, format, value: (row) => row[head as keyof Row] as Value }));
  const [numbers, percents] = [maker("number"), maker("percent")];
  return {
    texts: maker("text"),
    numbers,
    percents,
    changes: maker("change"),
    pValues: maker("p"),
    rates: (...names) =>
      names.flatMap((name) => [
        ...numbers(name, `${name}_of`),
        ...percents(`${name}_rate`, `${name}_low`, `${name}_high`),
      ]),
  };
}

export function column<Row>(
  head: string,
  format: Format,
  value: (row: Row) => Value,
  rest?: Partial<Column<Row>>,
): Column<Row> {
  return { head, format, value, ...rest };
}

type Picker<Row> = (name: keyof Row & string, head: string, changes?: Partial<Column<Row>>) => Column<Row>;

/**
 * Picks a table's columns for a view, under headings for people. `estimate` adds the interval from the columns named
 * after it: `gave_up_low` and `gave_up_high` for `gave_up_rate`, or `low` and `high` for `accuracy`.
 */
export function pickFrom<Row>(columns: Column<Row>[]): Record<"show" | "estimate", Picker<Row>> {
  const named = (name: string): Column<Row> => {
    const found = columns.find(({ head }) => head === name);
    if (!found) throw new Error(`The table has no column "${name}"`);
    return found;
  };
  const show: Picker<Row> = (name, head, changes) => ({ ...named(name), head, ...changes });
  const estimate: Picker<Row> = (name, head, changes) => {
    const stem = `${name}_`.replace(/(accuracy|rate)_$/, "");
    const [low, high] = [named(`${stem}low`), named(`${stem}high`)];
    return show(name, head, {
      interval: (row) => [low.value(row) as number | null, high.value(row) as number | null],
      ...changes,
    });
  };
  return { show, estimate };
}

/** An estimate as two columns: its value, and its interval. */
export function splitInterval<Row>(estimate: Column<Row>): Column<Row>[] {
  return [{ ...estimate, interval: undefined }, column("95%", "text", (row) => intervalText(estimate, row))];
}

export function valueText<Row>({ value: valueIn, format, places, text }: Column<Row>, row: Row): string {
  if (text) return text(row);
  const value = valueIn(row);
  if (typeof value === "string") return value;
  if (format === "percent") return showPercent(value, places);
  if (format === "change") return showChange(value, places);
  if (format === "p") return showP(value);
  if (value === null) return "";
  return format === "count" ? showCount(value) : String(value);
}

export function intervalText<Row>({ interval }: Column<Row>, row: Row): string {
  return interval ? showInterval(...interval(row)) : "";
}

/** The value, with its interval if it has one. */
export function cellText<Row>(shown: Column<Row>, row: Row): string {
  const interval = intervalText(shown, row);
  return interval ? `${valueText(shown, row)} ${interval}` : valueText(shown, row);
}

export function bullets(sentences: string[]): string {
  return sentences.map((sentence) => `- ${sentence}`).join("\n");
}
