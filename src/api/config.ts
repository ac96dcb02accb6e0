/** The options of `eval`, and how a config file and flags combine. */

import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import * as z from "zod";
import { InputError } from "../core/errors.js";
import type { Option, Options } from "../core/options.js";
import { optionGroup, parseOptions, START_HERE, schemaOf, someText } from "../core/options.js";
import { packagePath } from "../files/package.js";
import { parseInput } from "../files/parse.js";
import { readYaml } from "../files/read.js";
import { checkEarlyGates } from "../outputs/early-gates.js";
import { gateOption } from "../outputs/gates.js";
import type { CustomProvider } from "../providers/custom.js";
import { RUN_OPTIONS, START_OPTIONS } from "../run/options.js";
import { SELECTION_OPTIONS } from "./selection.js";

export const EVAL_OPTIONS = {
  ...START_OPTIONS,
  ...SELECTION_OPTIONS,
  ...RUN_OPTIONS,
  details: { schema: z.boolean().default(false), group: START_HERE, help: "print every table, not only the main ones" },
  ...optionGroup("CI", {
    gate: { ...gateOption("each model"), group: START_HERE },
    stopEarly: {
      schema: z.boolean().default(false),
      help: "ask the questions in random order, and stop once every gate is decided",
    },
    junit: { schema: someText.optional(), value: "<file>", help: "write the gates as JUnit XML" },
    summary: {
      schema: someText.optional(),
      value: "<file>",
      help: "append a Markdown summary (default: $GITHUB_STEP_SUMMARY)",
    },
  }),
};

const evaluateSchema = schemaOf(EVAL_OPTIONS);

export type EvaluateOptions = z.input<typeof evaluateSchema>;
export type EvaluateSettings = z.output<typeof evaluateSchema>;

function optionsWhere(test: (option: Option) => unknown): Options {
  return Object.fromEntries(Object.entries(EVAL_OPTIONS).filter(([, option]) => test(option)));
}

const modelSchema = schemaOf(optionsWhere(({ perModel }) => perModel));
const INPUT_FILES = Object.keys(optionsWhere(({ isFile }) => isFile));
const COMMA_LISTS = Object.keys(optionsWhere(({ form }) => form === "list"));

const NUMBERS = Object.keys(optionsWhere(({ form }) => form === "number"));

type Fields = Record<string, unknown>;

const BUILT_IN = ["paper", "current"];
const ADVICE = "Its fields are the flags of eval, with a list of models; docs/ci.md has an example.";

/** Fields are spelt as flags are, or with underscores, or in camel case. */
function asOptions(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([field, value]) => {
    const name = field.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
    if (typeof value !== "string") return [name, value];
    if (NUMBERS.includes(name) && value.trim() !== "") return [name, Number(value)];
    return [name, COMMA_LISTS.includes(name) ? value.split(/\s*,\s*/) : value];
  });
  return Object.fromEntries(entries);
}

const fields = z.record(z.string(), z.unknown()).transform(asOptions);
const fileSchema = z.looseObject({
  models: z
    .array(z.union([someText.transform((model): Fields => ({ model })), fields]))
    .min(1)
    .optional(),
});

function readConfig(nameOrPath: string): { shared: Fields; models: Fields[] } {
  const path = BUILT_IN.includes(nameOrPath) ? packagePath("configs", `${nameOrPath}.yaml`) : nameOrPath;
  const { models = [], ...rest } = parseInput(fileSchema, readYaml(path), path, ADVICE);
  const shared = asOptions(rest);
  // Checked here for the sake of messages that name the file; the values are parsed once they are merged.
  parseInput(evaluateSchema.omit({ model: true, provider: true, config: true }), shared, path, ADVICE);
  for (const [index, model] of models.entries()) {
    const schema = modelSchema.extend("provider" in model ? { provider: someText } : { model: someText });
    parseInput(schema, model, `${path}, model ${index + 1}`, ADVICE);
    if ("provider" in model) model.provider = resolve(dirname(path), String(model.provider));
  }
  const beside = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(beside);
    // Prompts that are given in place may extend a file.
    if (typeof value === "object" && value !== null)
      return "extends" in value ? { ...value, extends: beside(value.extends) } : value;
    const file = resolve(dirname(path), String(value));
    return /[./\\]/.test(String(value)) && existsSync(file) ? file : value;
  };
  for (const entry of [shared, ...models]) {
    for (const name of INPUT_FILES.filter((option) => option in entry)) {
      entry[name] = beside(entry[name]);
    }
  }
  return { shared, models: models.length > 0 ? models : [{}] };
}

function checkTogether({ shard, fresh, gate, stopEarly, batch, batchFiles }: EvaluateSettings): void {
  if (shard && gate.length > 0) {
    throw new InputError("A shard has only a part of the figures. Give --gate to the run that joins the shards.");
  }
  if (stopEarly && (shard || batch || batchFiles !== undefined)) {
    throw new InputError("--stop-early reads replies as they come, which a batch or a shard cannot do. Choose one.");
  }
  if (stopEarly) checkEarlyGates(gate);
  if (shard && fresh) throw new InputError("--fresh cannot be split into shards. Give the shards an empty --out.");
}

/** Some gateways do put a comma in a name, so a config file's entry may have one, and so may a file's path. */
function checkOneName(name: string): void {
  const [first = "", ...others] = name.split(",").map((part) => part.trim());
  if (others.length === 0 || existsSync(name.replace(/^local:/, ""))) return;
  const flags = [first, ...others].filter(Boolean).map((each) => `--model ${each}`);
  throw new InputError(
    `--model takes one name. Repeat it: ${flags.join(" ")}. If the comma is part of the name, list it under "models" in a --config file.`,
  );
}

/** Later layers win. --system and --system-file are one setting. */
function layered(...layers: Fields[]): Fields {
  const { system, systemFile } = layers.findLast((layer) => "system" in layer || "systemFile" in layer) ?? {};
  return Object.assign({}, ...layers, { system, systemFile });
}

export interface Resolved {
  shared: EvaluateSettings;
  /** Neither a name nor a provider means the default local model. */
  models: { name?: string; provider?: string | CustomProvider; options: EvaluateSettings }[];
}

/** A flag beats a model's own setting, which beats the top of the file. `model` and `provider` pick among the file's models. */
export function resolveOptions(options: EvaluateOptions): Resolved {
  const { config, model: names = [], provider: providers = [] } = parseOptions(evaluateSchema, options);
  const file = config === undefined ? { shared: {}, models: [{}] } : readConfig(config);
  const flags = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const pick = (field: "model" | "provider", value: unknown, listedAs = value): Fields[] => {
    const listed = file.models.filter((entry: Fields) => entry[field] === listedAs);
    if (listed.length === 0 && field === "model") checkOneName(String(value));
    return listed.length > 0 ? listed : [{ [field]: value }];
  };
  const chosen = [
    ...names.flatMap((name) => pick("model", name)),
    ...providers.flatMap((each) => pick("provider", each, typeof each === "string" ? resolve(each) : each)),
  ];
  const entries: Fields[] = chosen.length > 0 ? chosen : file.models;

  // One file serves the shards and the run that joins them, to which its gates belong.
  const ungated = "shard" in flags && { gate: undefined, stopEarly: undefined };

  const models = entries.map((entry) => {
    const { model, provider } = entry;
    const merged = parseOptions(evaluateSchema, layered(file.shared, entry, { ...ungated, ...flags, model, provider }));
    checkTogether(merged);
    return { name: merged.model?.[0], provider: merged.provider?.[0], options: merged };
  });
  return { shared: parseOptions(evaluateSchema, layered(file.shared, flags)), models };
}
