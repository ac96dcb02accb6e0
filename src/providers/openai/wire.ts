import * as z from "zod";
import type { Outcome } from "../../core/provider.js";
import type { Reply, Usage } from "../../core/reply.js";
import type { Request, SentMessage, Settings } from "../../core/request.js";
import type { Access } from "../access.js";
import { type Attempt, interruptedOutcome, malformedOutcome } from "../failures.js";
import {
  count,
  logprob,
  optionalText,
  orNull,
  replyFrom,
  toolCallsField,
  toolCallWith,
  withLogprobs,
} from "../reply-fields.js";
import { splitSystem } from "../settings.js";
import type { Vendor } from "../vendors.js";

function reasoningFields(vendor: Vendor, { reasoning, refusedField }: Settings): object {
  if (reasoning === null) return {};
  const fields = vendor.reasoningFields?.(reasoning) ?? { reasoning_effort: reasoning };
  return Object.fromEntries(Object.entries(fields).filter(([name]) => name !== refusedField));
}

export const BREAKPOINT = { prompt_cache_breakpoint: { mode: "explicit" } };

/** Otherwise the rest of each request would be written to the cache too, at a higher rate. */
export function cacheOptions({ messages }: Request): object {
  return messages.some(({ endsPrefix }) => endsPrefix) ? { prompt_cache_options: { mode: "explicit" } } : {};
}

export function sentMessages(request: Request): SentMessage[] {
  return request.settings.systemRole ? request.messages : splitSystem(request).turns;
}

export function chatBody(
  request: Request,
  { vendor, model }: Pick<Access, "vendor" | "model">,
): Record<string, unknown> {
  const { temperature, maxTokens, maxTokensField = "max_tokens", logprobs } = request.settings;
  return {
    model,
    messages: sentMessages(request).map(({ role, content, endsPrefix, echo }) => ({
      role,
      content: endsPrefix ? [{ type: "text", text: content, ...BREAKPOINT }] : content,
      ...(echo && JSON.parse(echo)),
    })),
    ...cacheOptions(request),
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

export const functionCallSchema = toolCallWith("arguments");

const choiceSchema = z.object({
  // Gemini's version of this format has no message when a filter blocks the reply.
  message: z
    .object({
      content: z.union([z.string(), parts]).nullish(),
      refusal: optionalText,
      reasoning: optionalText,
      reasoning_content: optionalText,
      reasoning_details: z.array(z.unknown()).optional().catch(undefined),
      tool_calls: z
        .array(z.object({ function: functionCallSchema.optional(), custom: toolCallWith("input").optional() }).loose())
        .default([])
        .catch([]),
      function_call: orNull(functionCallSchema),
    })
    .nullish(),
  finish_reason: optionalText,
  logprobs: orNull(z.object({ content: z.array(z.object({ token: z.string(), logprob })) })),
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

/** OpenRouter states each call's charge. With the user's own vendor key, that is only its fee. */
const chargeSchema = z
  .object({
    usage: z.object({
      cost: z.number().nonnegative(),
      is_byok: z.boolean().catch(false),
      cost_details: orNull(z.object({ upstream_inference_cost: count })),
    }),
  })
  .transform(({ usage }) => ({
    cost: usage.cost + ((usage.is_byok && usage.cost_details?.upstream_inference_cost) || 0),
  }));

const completionSchema = z.object({
  model: optionalText,
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: orNull(usageSchema),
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
  const called = (message?.tool_calls ?? []).map(
    (call) => call.function ?? call.custom ?? functionCallSchema.parse(call),
  );
  const calls = toolCallsField(called.length > 0 ? called : [message?.function_call]);
  if ((!text && !thinking && !calls.toolCalls && !reason) || (!message && finish !== "refused"))
    return malformedOutcome(body, attempt);
  // It goes back in the field that it came in.
  const field = message?.reasoning_content ? "reasoning_content" : "reasoning";
  const details = message?.reasoning_details;
  const echo = details?.length ? { reasoning_details: details } : thinking && { [field]: thinking };
  const reply = replyFrom(attempt, echo, {
    text,
    thinking: thinking ?? undefined,
    ...chargeSchema.safeParse(body).data,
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
