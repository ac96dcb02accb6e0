/** An option is declared once, and is then a flag, a config key, a library option and a line of help. */

import * as z from "zod";
import { InputError } from "./errors.js";
import { suggestion } from "./suggest.js";

export interface Option {
  /** Holds the default, which the help then shows. */
  schema: z.ZodType;
  /** What the flag takes, such as `<n>`. A switch has none. */
  value?: string;
  /** How a flag's text becomes a value: a number, a comma-separated list, or a list with an item for each use. */
  form?: "number" | "list" | "repeated";
  help: string;
  /** Its heading in the help. */
  group?: string;
  /** Each model of a config file may set it for itself. */
  perModel?: boolean;
  /** It may name an input file, which is looked for beside the config file first. */
  isFile?: boolean;
  /** For an option that shapes the conversations: its field of `selection` in run.json, and its place in a folder's name. */
  stored?: { field: string; schema: z.ZodType; placeInName: number };
}

/** By the library's name for each, which is the flag in camel case. */
export type Options = Record<string, Option>;

export type SchemaOf<Declared extends Options> = z.ZodObject<
  { [Name in keyof Declared]: Declared[Name]["schema"] },
  z.core.$strict
>;

/** The options' values once they are parsed, with the defaults filled in. */
export type SettingsOf<Declared extends Options> = z.output<SchemaOf<Declared>>;

export const START_HERE = "Start here";

/** Puts the options that have no heading of their own under this one. */
export function optionGroup<Declared extends Options>(group: string, options: Declared): Declared {
  return Object.fromEntries(Object.entries(options).map(([name, option]) => [name, { group, ...option }])) as Declared;
}

export function schemaOf<Declared extends Options>(options: Declared): SchemaOf<Declared> {
  const shape = Object.fromEntries(Object.entries(options).map(([name, { schema }]) => [name, schema]));
  return z.strictObject(shape) as SchemaOf<Declared>;
}

export function numberWithin(least: number, most: number, error: string): z.ZodNumber {
  return z.number({ error }).min(least, { error }).max(most, { error });
}

/** Some of these names, each once and in the order given here. */
export function subsetOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name[], Name | Name[]> {
  return listOf(oneOf(names)).transform((chosen) => names.filter((name) => chosen.includes(name)));
}

export function wholeNumber(least: number): z.ZodInt {
  const error = `must be a whole number, ${least} or more`;
  return z.int({ error }).min(least, { error });
}

export function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name, Name> {
  return z.enum(names, { error: ({ input }) => `has no "${input}". ${suggestion(String(input), names)}` });
}

export const someText = z.string().regex(/\S/, "must not be empty");

/** A path, or an object that its own reader will check. */
export function fileOr<Value extends object>(): z.ZodType<string | Value, string | Value> {
  const isEither = (value: unknown): boolean =>
    typeof value === "string" ? /\S/.test(value) : typeof value === "object" && value !== null;
  return z.custom<string | Value>(isEither, "must be a file's path or, in a config file or the library, an object");
}

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** The library's options are the command's flags in camel case, so one message serves both. */
export function parseOptions<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const issue = result.error.issues[0];
  if (issue?.code === "unrecognized_keys")
    throw new InputError(`Unknown option "${issue.keys[0]}". Check its spelling.`);
  throw new InputError(`${flagOf(String(issue?.path[0]))} ${issue?.message.replace(/(?<![.?])$/, ".")}`);
}

/** One value or several. */
export function listOf<Item extends z.ZodType>(
  item: Item,
): z.ZodType<z.output<Item>[], z.input<Item> | z.input<Item>[]> {
  const list = z.preprocess((value) => [value].flat(), z.array(item).min(1, "needs a value"));
  return list as z.ZodType<z.output<Item>[], z.input<Item> | z.input<Item>[]>;
}
