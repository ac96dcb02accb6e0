import * as z from "zod";
import type { Outcome } from "../../core/provider.js";
import { type Reply, separateThinking } from "../../core/reply.js";
import type { Request, Settings } from "../../core/request.js";
import type { Access } from "../access.js";
import { type Attempt, malformedOutcome } from "../failures.js";
import { count, optionalText, toolCallsField, toolCallWith, usageOrNull } from "../reply-fields.js";
import { budgetOf, type Reasoning, splitSystem } from "../settings.js";

function thinkingFields(reasoning: Reasoning): object {
  if (reasoning === null) return {};
  const budget = budgetOf(reasoning);
  if (reasoning === "none" || budget === 0) return { thinking: { type: "disabled" } };
  if (reasoning === "between_tools") return { thinking: { type: reasoning } };
  if (budget !== undefined) return { thinking: { type: "enabled", budget_tokens: budget } };
  return { thinking: { type: "adaptive" }, output_config: { effort: reasoning } };
}

export function messagesBody(request: Request, { model }: Pick<Access, "model">): Record<string, unknown> {
  const { temperature, maxTokens, reasoning } = request.settings;
  const { system, turns } = splitSystem(request);
  return {
    model,
    ...(system !== undefined && { system }),
    messages: turns,
    ...(temperature !== null && { temperature }),
    max_tokens: maxTokens,
    ...thinkingFields(reasoning),
  };
}

/** The API version that the SDK asks for has no temperature; this older one has. */
export function messagesHeaders({ temperature }: Settings): Record<string, string> {
  return temperature === null ? {} : { "anthropic-version": "2023-06-01" };
}

const blockSchema = z
  .looseObject({ type: z.string(), text: z.string().optional(), thinking: optionalText })
  .refine(({ type, text }) => type !== "text" || text !== undefined);

const messageSchema = z.object({
  model: optionalText,
  content: z.array(blockSchema),
  stop_reason: optionalText,
  usage: usageOrNull(
    z.object({
      input_tokens: z.number().nonnegative(),
      output_tokens: z.number().nonnegative(),
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
      output_tokens_details: z.object({ thinking_tokens: count }).nullish(),
    }),
  ),
});

function finishOf(reason: string | null): Reply["finish"] {
  if (reason === "refusal") return "refused";
  return reason === "max_tokens" || reason === "model_context_window_exceeded" ? "length" : "stop";
}

export function messagesOutcome(body: unknown, attempt: Attempt): Outcome {
  const message = messageSchema.safeParse(body).data;
  if (!message || (message.content.length === 0 && !message.stop_reason)) return malformedOutcome(body, attempt);
  const { model, content, stop_reason: reason, usage } = message;
  const thinking = content.map((block) => block.thinking ?? "").join("");
  const reply = separateThinking({
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    ...(thinking && { thinking }),
    ...toolCallsField(content.map((block) => (block.type === "tool_use" ? toolCallWith("input").parse(block) : null))),
    finish: finishOf(reason),
    vendorFinish: reason,
    usage: usage && {
      input: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
      cacheRead: usage.cache_read_input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
      output: usage.output_tokens,
      thinking: usage.output_tokens_details?.thinking_tokens ?? 0,
    },
    servedModel: model,
  });
  return { reply };
}
