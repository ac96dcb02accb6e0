import * as z from "zod";
import type { Outcome } from "../../core/provider.js";
import type { Reply } from "../../core/reply.js";
import type { Request, SentMessage, Settings } from "../../core/request.js";
import type { Access } from "../access.js";
import { type Attempt, malformedOutcome } from "../failures.js";
import { count, optionalText, orNull, replyFrom, toolCallsField, toolCallWith } from "../reply-fields.js";
import { budgetOf, type Reasoning, splitSystem } from "../settings.js";

function thinkingFields(reasoning: Reasoning): object {
  if (reasoning === null) return {};
  const budget = budgetOf(reasoning);
  if (reasoning === "none" || budget === 0) return { thinking: { type: "disabled" } };
  if (reasoning === "between_tools") return { thinking: { type: reasoning } };
  if (budget !== undefined) return { thinking: { type: "enabled", budget_tokens: budget } };
  return { thinking: { type: "adaptive" }, output_config: { effort: reasoning } };
}

function contentOf({ content, endsPrefix, echo }: SentMessage): unknown {
  if (!endsPrefix && !echo) return content;
  const text = { type: "text", text: content, ...(endsPrefix && { cache_control: { type: "ephemeral" } }) };
  return [...JSON.parse(echo ?? "[]"), text];
}

export function messagesBody(request: Request, { model }: Pick<Access, "model">): Record<string, unknown> {
  const { temperature, maxTokens, reasoning } = request.settings;
  const { system, turns } = splitSystem(request);
  const endsPrefix = request.messages.findLast(({ role }) => role === "system")?.endsPrefix;
  return {
    model,
    ...(system !== undefined && { system: contentOf({ role: "system", content: system, endsPrefix }) }),
    messages: turns.map((turn) => ({ role: turn.role, content: contentOf(turn) })),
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
  .looseObject({ type: z.string(), text: z.string().optional(), thinking: z.string().optional().catch(undefined) })
  .refine(({ type, text }) => type !== "text" || text !== undefined);

const toolUseSchema = toolCallWith("input");

const messageSchema = z.object({
  model: optionalText,
  content: z.array(blockSchema),
  stop_reason: optionalText,
  stop_details: orNull(z.object({ category: optionalText })),
  usage: orNull(
    z.object({
      input_tokens: z.number().nonnegative(),
      output_tokens: z.number().nonnegative(),
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
      output_tokens_details: z.object({ thinking_tokens: count }).nullish(),
    }),
  ),
});

/** Anthropic does not bill a refusal in these categories that comes before any output. */
const FREE_REFUSALS = ["cyber", "cryptanalysis", "general_harms", null];

function finishOf(reason: string | null): Reply["finish"] {
  if (reason === "refusal") return "refused";
  return reason === "max_tokens" || reason === "model_context_window_exceeded" ? "length" : "stop";
}

export function messagesOutcome(body: unknown, attempt: Attempt): Outcome {
  const message = messageSchema.safeParse(body).data;
  if (!message || (message.content.length === 0 && !message.stop_reason)) return malformedOutcome(body, attempt);
  const { model, content, stop_reason: reason, usage } = message;
  const thinking = content.map((block) => block.thinking ?? "").join("");
  const thoughts = content.filter(({ type }) => type === "thinking" || type === "redacted_thinking");
  const isFree =
    reason === "refusal" && content.length === 0 && FREE_REFUSALS.includes(message.stop_details?.category ?? null);
  const reply = replyFrom(attempt, thoughts.length > 0 && thoughts, {
    ...(isFree && { cost: 0 }),
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    thinking,
    ...toolCallsField(content.map((block) => (block.type === "tool_use" ? toolUseSchema.parse(block) : null))),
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
