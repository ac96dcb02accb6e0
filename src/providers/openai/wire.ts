import * as z from "zod";
import type { Outcome } from "../../core/provider.js";
import { type Reply, separateThinking, type Usage } from "../../core/reply.js";
import type { Message, Request, Settings } from "../../core/request.js";
import type { Access } from "../access.js";
import { type Attempt, interruptedOutcome, malformedOutcome } from "../failures.js";
import {
  count,
  logprob,
  optionalText,
  toolCallsField,
  toolCallWith,
  usageOrNull,
  withLogprobs,
} from "../reply-fields.js";
import { splitSystem } from "../settings.js";
import type { Vendor } from "../vendors.js";

export interface ChatBody extends Record<string, unknown> {
  model: string;
  messages: Message[];
}

function reasoningFields(vendor: Vendor, { reasoning, refusedField }: Settings): object {
  if (reasoning === null) return {};
  const fields = vendor.reasoningFields?.(reasoning) ?? { reasoning_effort: reasoning };
  return Object.fromEntries(Object.entries(fields).filter(([name]) => name !== refusedField));
}

export function chatBody(request: Request, { vendor, model }: Pick<Access, "vendor" | "model">): ChatBody {
  const { temperature, maxTokens, maxTokensField = "max_tokens", systemRole, logprobs } = request.settings;
  return {
    model,
    messages: systemRole ? request.messages : splitSystem(request).turns,
    ...(temperature !== null && { temperature }),
    [maxTokensField]: maxTokens,
    ...reasoningFields(vendor, request.settings),
    ...(logprobs && { logprobs }),
    ...vendor.extraFields,
  };
}

const parts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((list) => list.map((part) => (part.type === "text" ? (part.text ?? "") : "")).join(""));

const choiceSchema = z.object({
  // Gemini's version of this format has no message when a filter blocks the reply.
  message: z
    .object({
      content: z.union([z.string(), parts]).nullish(),
      refusal: optionalText,
      reasoning: optionalText,
      reasoning_content: optionalText,
      tool_calls: z
        .array(z.object({ function: toolCallWith("arguments").optional(), custom: toolCallWith("input").optional() }))
        .catch([]),
      function_call: toolCallWith("arguments").nullable().catch(null),
    })
    .nullish(),
  finish_reason: optionalText,
  logprobs: z
    .object({ content: z.array(z.object({ token: z.string(), logprob })) })
    .nullable()
    .catch(null),
  error: z.unknown().optional(),
});

const usageSchema = z
  .object({
    prompt_tokens: z.number().nonnegative(),
    completion_tokens: z.number().nonnegative(),
    total_tokens: count,
    prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
  })
  .transform((usage): Usage => {
    // xAI and Gemini bill thinking as output, but count it only in the total.
    const unlisted = Math.max(0, usage.total_tokens - usage.prompt_tokens - usage.completion_tokens);
    return {
      input: usage.prompt_tokens,
      cacheRead: usage.prompt_tokens_details?.cached_tokens ?? 0,
      cacheWrite: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
      output: usage.completion_tokens + unlisted,
      thinking: usage.completion_tokens_details?.reasoning_tokens || unlisted,
    };
  });

const completionSchema = z.object({
  model: optionalText,
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: usageOrNull(usageSchema),
});

const BROKEN = ["error", "abort", "insufficient_system_resource"];

function finishOf(reason: string | null, refusal: string | null | undefined): Reply["finish"] {
  if (refusal || reason?.startsWith("content_filter")) return "refused";
  return reason === "length" || reason === "model_length" ? "length" : "stop";
}

export function chatOutcome(body: unknown, attempt: Attempt): Outcome {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) return malformedOutcome(body, attempt);
  const { model, choices, usage } = completion;
  const { message, finish_reason: reason, error, logprobs } = choices[0];
  if (error) return malformedOutcome({ error }, attempt);
  if (reason && BROKEN.includes(reason)) return interruptedOutcome(reason, attempt);
  const finish = finishOf(reason, message?.refusal);
  const text = message?.content || message?.refusal || "";
  const thinking = message?.reasoning_content || message?.reasoning;
  const called = (message?.tool_calls ?? []).map((call) => call.function ?? call.custom);
  const calls = toolCallsField(called.length > 0 ? called : [message?.function_call]);
  if ((!text && !thinking && !calls.toolCalls && !reason) || (!message && finish !== "refused"))
    return malformedOutcome(body, attempt);
  const reply = separateThinking({
    text,
    ...(thinking && { thinking }),
    ...calls,
    finish,
    vendorFinish: reason,
    // Text takes tokens, so a gateway that says otherwise has not counted them.
    usage: text && finish !== "refused" && usage?.output === 0 ? null : usage,
    servedModel: model,
  });
  return {
    reply: withLogprobs(
      reply,
      logprobs?.content.map((each) => [each.token, each.logprob]),
    ),
  };
}
