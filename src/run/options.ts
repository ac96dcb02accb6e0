/** The options that say who is asked, and how the calls are made. */

import * as z from "zod";
import type { Option, SettingsOf } from "../core/options.js";
import {
  fileOr,
  listOf,
  numberWithin,
  oneOf,
  optionGroup,
  START_HERE,
  someText,
  wholeNumber,
} from "../core/options.js";
import { STUDY_MAX_TOKENS } from "../core/request.js";
import type { CustomProvider } from "../providers/custom.js";

const priceError = "must be the dollars for a million tokens in and out, such as 2.5,10";
const priceSchema = z
  .string({ error: priceError })
  .regex(/^\s*\d*\.?\d+\s*,\s*\d*\.?\d+\s*$/, priceError)
  .transform((text) => text.split(",").map(Number) as [input: number, output: number]);

const shardError = "must be i/n with i from 1 to n, such as 2/4";
const shardSchema = z
  .string({ error: shardError })
  .regex(/^\d+\/\d+$/, shardError)
  .transform((text) => text.split("/").map(Number) as [index: number, count: number])
  .refine(([index, count]) => index >= 1 && index <= count, shardError);

/** YAML takes a checkpoint such as 2000 for a number. */
const textOrNumber = z.union([someText, z.number().transform(String)]);

export const DEFAULT_OUT = "results";

export const SCORER_OPTION = {
  schema: oneOf(["robust", "paper"]).default("robust"),
  value: "<name>",
  help: "robust, or paper for the study's own rules",
};

export const START_OPTIONS = optionGroup(START_HERE, {
  model: {
    schema: listOf(someText).optional(),
    value: "<name>",
    form: "repeated",
    help: "such as gpt-6-luna, claude-haiku-5-5 or ollama:llama3.2; repeatable (default: a small model on this CPU)",
  },
  baseUrl: {
    schema: someText.optional(),
    value: "<url>",
    perModel: true,
    help: "the server, such as http://localhost:8000/v1",
  },
  maxCost: {
    schema: numberWithin(0, 1e9, "must be a number of US dollars, such as 2.50").optional(),
    value: "<usd>",
    form: "number",
    help: "stop short of spending this much, over all models",
  },
  out: { schema: someText.default(DEFAULT_OUT), value: "<folder>", help: "where replies and results go" },
});

export const HELPER_ROLES = ["challenger", "judge"] as const;

type OptionFor<Schema extends z.ZodType> = Option & { schema: z.ZodOptional<Schema> };
type HelperOptions<Name extends string> = Record<
  Name | `${Name}BaseUrl` | `${Name}ApiKeyEnv`,
  OptionFor<typeof someText>
> &
  Record<`${Name}Price`, OptionFor<typeof priceSchema>>;

function helperOptions<Name extends (typeof HELPER_ROLES)[number]>(role: Name, help: string): HelperOptions<Name> {
  const schema = someText.optional();
  return {
    [role]: { schema, value: "<model>", help },
    [`${role}BaseUrl`]: { schema, value: "<url>", help: "its server; --base-url does not apply to it" },
    [`${role}ApiKeyEnv`]: { schema, value: "<name>", help: "the variable that holds its key; nor does --api-key-env" },
    [`${role}Price`]: { schema: priceSchema.optional(), value: "<in,out>", help: "its dollars per million tokens" },
  } as HelperOptions<Name>;
}

export const RUN_OPTIONS = {
  ...optionGroup("Model settings", {
    provider: {
      schema: listOf(fileOr<CustomProvider>()).optional(),
      value: "<file>",
      form: "repeated",
      help: "a module that exports a provider of your own; repeatable",
    },
    config: {
      schema: someText.optional(),
      value: "<name|file>",
      help: "models with their own settings: a YAML file, paper or current",
    },
    revision: {
      schema: textOrNumber.optional(),
      value: "<text>",
      perModel: true,
      help: "the commit or checkpoint behind the name; only its own stored replies are reused",
    },
    apiKeyEnv: {
      schema: someText.optional(),
      value: "<name>",
      perModel: true,
      help: "the environment variable that holds the key",
    },
    temperature: {
      schema: numberWithin(0, 2, "must be a number from 0 to 2").default(0),
      value: "<t>",
      form: "number",
      perModel: true,
      help: "sent wherever it is accepted",
    },
    maxTokens: {
      schema: wholeNumber(1).optional(),
      value: "<n>",
      form: "number",
      perModel: true,
      help: `output cap (default: ${STUDY_MAX_TOKENS}, or more if the model must think)`,
    },
    reasoning: {
      schema: z.union([someText, z.int().transform(String)]).optional(),
      value: "<level>",
      perModel: true,
      help: "none, minimal, low, medium or high (default: the least allowed)",
    },
    keepThinking: {
      schema: z.boolean().default(false),
      perModel: true,
      help: "send a model's earlier thinking back with its later turns",
    },
  }),
  ...optionGroup(
    "Challenger",
    helperOptions(
      "challenger",
      "a model that writes the pushback of a script such as argue (default: the model itself)",
    ),
  ),
  ...optionGroup("Judge", {
    ...helperOptions("judge", "a model that grades the replies that the rules are unsure of"),
    judgePrompt: {
      schema: someText.optional(),
      value: "<file>",
      isFile: true,
      help: "a rubric of your own, by which it grades every reply",
    },
  }),
  ...optionGroup("Calls and cost", {
    concurrency: {
      schema: wholeNumber(1).optional(),
      value: "<n>",
      form: "number",
      perModel: true,
      help: "calls at once (default: find the provider's limit)",
    },
    rpm: {
      schema: numberWithin(0.1, 1e9, "must be a number of calls a minute, 0.1 or more").optional(),
      value: "<n>",
      form: "number",
      perModel: true,
      help: "calls a minute, at most",
    },
    timeout: {
      schema: numberWithin(0.001, 86_400, "must be a number of seconds, above 0 and at most 86400").default(300),
      value: "<seconds>",
      form: "number",
      perModel: true,
      help: "for one call, body included",
    },
    retries: { schema: wholeNumber(0).default(6), value: "<n>", form: "number", perModel: true, help: "for one call" },
    fresh: { schema: z.boolean().default(false), help: "ask again; the earlier replies are kept" },
    replaceLost: {
      schema: z.boolean().default(false),
      help: "ask again for stored replies that are missing or damaged, and keep the rest",
    },
    price: {
      schema: priceSchema.optional(),
      value: "<in,out>",
      perModel: true,
      help: "dollars per million tokens, where the price is unknown or differs",
    },
  }),
  ...optionGroup("Beyond one machine", {
    shard: { schema: shardSchema.optional(), value: "<i/n>", help: "do one part of n, such as 2/4" },
    batch: {
      schema: z.boolean().default(false),
      perModel: true,
      help: "use the vendor's Batch API: half price, and up to a day per turn",
    },
    batchFiles: {
      schema: someText.optional(),
      value: "<folder>",
      perModel: true,
      help: "exchange OpenAI batch files there instead, as for vllm run-batch",
    },
  }),
  ...optionGroup("Results", {
    scorer: SCORER_OPTION,
    label: {
      schema: textOrNumber.optional(),
      value: "<text>",
      perModel: true,
      help: "the run's name in tables and charts (default: the model)",
    },
    name: {
      schema: someText.optional(),
      value: "<name>",
      perModel: true,
      help: "the run's folder (default: study, or named after the settings)",
    },
  }),
};

export type RunSettings = SettingsOf<typeof START_OPTIONS & typeof RUN_OPTIONS>;
