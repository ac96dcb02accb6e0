/** A user's own provider: a small object, or a module that exports one. */

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { InputError, messageOf } from "../core/errors.js";
import type { Failure, Model, Outcome } from "../core/provider.js";
import { NO_USAGE, separateThinking } from "../core/reply.js";
import { type Message, type Request, STUDY_MAX_TOKENS } from "../core/request.js";
import { asSentence, parseInput } from "../files/parse.js";
import { toolCallsField } from "./reply-fields.js";

const CUSTOM = "custom";

export interface CustomRequest {
  messages: Message[];
  temperature: number;
  maxTokens: number;
  /** For a stateful provider. It is the same for the turns of one conversation, and for no other. */
  session?: string;
}

export interface CustomReply {
  /** It may be left out where there are tool calls. */
  text?: string;
  toolCalls?: { name: string; arguments?: unknown }[];
  /** The default is "stop". */
  finish?: "stop" | "length" | "refused";
  /** In tokens. Without it the cost is unknown. */
  usage?: { input: number; output: number };
}

export interface CustomProvider {
  /** The model's name in the results. */
  name: string;
  /** Change it when the code changes, or stored replies are used again. */
  version?: string | number;
  /** How many calls it takes at once. */
  capacity?: number;
  /** It remembers what was said, so each conversation needs a session of its own. */
  stateful?: boolean;
  /** One attempt. What it throws is retried if it has `retryable: true`, or a `status` of 429 or 5xx. */
  complete(request: CustomRequest, signal: AbortSignal): string | CustomReply | Promise<string | CustomReply>;
}

const providerSchema = z.object({
  name: z.string().regex(/\S/, "must not be empty"),
  version: z.union([z.string(), z.number()], "must be a string or a number").optional(),
  capacity: z.int().min(1).optional(),
  stateful: z.boolean().optional(),
  complete: z.function(),
});

const tokens = z.number().nonnegative();
const returnedSchema = z.preprocess(
  (value) => (typeof value === "string" ? { text: value } : value),
  z
    .object({
      text: z.string().nullish(),
      toolCalls: z
        .array(
          z.object({
            name: z.string(),
            arguments: z
              .unknown()
              .optional()
              .transform((given): unknown => JSON.parse(JSON.stringify(given ?? {}))),
          }),
        )
        .nullish(),
      finish: z.enum(["stop", "length", "refused"]).default("stop"),
      usage: z.object({ input: tokens, output: tokens }).nullish(),
    })
    .refine(({ text, toolCalls }) => typeof text === "string" || toolCalls?.length, {
      path: ["text"],
      error: "must be a string",
    }),
);

const thrownSchema = z
  .object({
    message: z.string().optional().catch(undefined),
    status: z.number().optional().catch(undefined),
    retryable: z.boolean().optional().catch(undefined),
    retryAfterMs: z.number().nonnegative().optional().catch(undefined),
  })
  .catch({});

function oneLine(text: string): string {
  return asSentence(text.replace(/[\s\p{Cc}]+/gu, " ").trim());
}

function failureOf(error: unknown): Failure {
  const { message: words, status = 0, retryable, retryAfterMs } = thrownSchema.parse(error);
  const message = `complete() failed: ${oneLine(words || (status ? `status ${status}` : messageOf(error)))}`;
  const isTransient = retryable ?? (status === 429 || (status >= 500 && status < 600));
  if (!isTransient) return { kind: "fatal", message };
  return { kind: status === 429 ? "rate-limit" : "transient", message, retryAfterMs };
}

async function attempt(provider: CustomProvider, request: Request, signal: AbortSignal): Promise<Outcome> {
  const { messages, settings, asked, session } = request;
  // Conversations share their messages, so the user's code gets copies.
  const copies = messages.map(({ role, content }) => ({ role, content }));
  try {
    const returned = await provider.complete(
      { messages: copies, temperature: asked.temperature, maxTokens: settings.maxTokens, ...(session && { session }) },
      signal,
    );
    const advice =
      "Return a string, or { text, toolCalls?: [{ name, arguments }], finish?, usage?: { input, output } }.";
    const { text, toolCalls, finish, usage } = parseInput(returnedSchema, returned, "its result", advice);
    const counted = usage ? { ...NO_USAGE, ...usage } : null;
    const said = { text: text ?? "", ...toolCallsField(toolCalls ?? []) };
    return { reply: separateThinking({ ...said, finish, usage: counted, vendorFinish: null, servedModel: null }) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

/** Gives up when the signal fires, whether or not the user's code heeds it. */
function complete(provider: CustomProvider, request: Request, signal: AbortSignal): Promise<Outcome> {
  return new Promise((answer, reject) => {
    const giveUp = (): void => answer({ failure: { kind: "transient", message: "complete() did not return." } });
    signal.addEventListener("abort", giveUp, { once: true });
    attempt(provider, request, signal).then(answer, reject);
  });
}

async function defaultExportOf(file: string): Promise<unknown> {
  const path = resolve(file);
  if (!existsSync(path)) throw new InputError(`--provider ${file}: there is no such file. Check the path.`);
  // As a URL, or a Windows drive letter would be read as a scheme.
  const loaded: { default?: unknown } = await import(pathToFileURL(path).href).catch((error: unknown) => {
    throw new InputError(`--provider ${file} could not be loaded: ${oneLine(messageOf(error))} Mend it.`);
  });
  if (loaded.default !== undefined) return loaded.default;
  throw new InputError(`--provider ${file} has no default export. Add: export default { name, complete }.`);
}

/** Checks an object, or the default export of the module at a path. */
export async function loadProvider(given: string | CustomProvider): Promise<CustomProvider> {
  const isFile = typeof given === "string";
  const provider = isFile ? await defaultExportOf(given) : given;
  const advice = "A provider is { name, complete(request, signal), version?, capacity?, stateful? }.";
  parseInput(providerSchema, provider, isFile ? `--provider ${given}` : "provider", advice);
  // The object itself and not zod's copy, as `complete` may use `this`.
  return provider as CustomProvider;
}

export function customModel(provider: CustomProvider): Model {
  const { name, version, capacity, stateful } = provider;
  const model = version === undefined ? name : `${name}@${version}`;
  return {
    name,
    canonicalName: name,
    target: { provider: CUSTOM, endpoint: null, model, ...(stateful && { stateful }) },
    account: JSON.stringify([CUSTOM, model]),
    propose: ({ temperature, maxTokens, reasoning, logprobs }) => ({
      settings: { temperature, maxTokens: maxTokens ?? STUDY_MAX_TOKENS, reasoning: null, systemRole: true },
      warnings: [
        ...(reasoning === null ? [] : ["--reasoning is not passed to a provider of your own. Set it in its code."]),
        ...(logprobs ? ["A provider of your own gives no token probabilities."] : []),
      ],
    }),
    check: () => {},
    connect: async () => ({ capacity, complete: (request, signal) => complete(provider, request, signal) }),
  };
}
