/** OpenAI's Responses API, which alone serves some models. */

import * as z from "zod";
import type { Outcome } from "../../core/provider.js";
import type { Request } from "../../core/request.js";
import type { Access } from "../access.js";
import { type Attempt, interruptedOutcome, malformedOutcome } from "../failures.js";
import { count, optionalText, orNull, replyFrom, toolCallsField } from "../reply-fields.js";
import { BREAKPOINT, cacheOptions, functionCallSchema, sentMessages } from "./wire.js";

/** What goes back under --keep-thinking: a turn's reasoning items, and its message's phase. */
interface Echo {
  items?: object[];
  phase?: string;
}

export function responsesBody(request: Request, { model }: Pick<Access, "model">): Record<string, unknown> {
  const { temperature, maxTokens, reasoning, keepThinking } = request.settings;
  const input = sentMessages(request).flatMap(({ role, content, endsPrefix, echo }) => {
    const { items = [], phase }: Echo = JSON.parse(echo ?? "{}");
    const isMarked = endsPrefix && role !== "assistant";
    return [
      ...items,
      { role, content: isMarked ? [{ type: "input_text", text: content, ...BREAKPOINT }] : content, phase },
    ];
  });
  return {
    model,
    input,
    store: false,
    max_output_tokens: maxTokens,
    ...(temperature !== null && { temperature }),
    ...(reasoning !== null && { reasoning: { effort: reasoning } }),
    ...(keepThinking && { include: ["reasoning.encrypted_content"] }),
    ...cacheOptions(request),
  };
}

const partsSchema = z.array(z.object({ text: optionalText, refusal: optionalText })).catch([]);
const itemSchema = z.looseObject({ type: z.string() });

const responseSchema = z.object({
  model: optionalText,
  status: optionalText,
  error: z.unknown().optional(),
  incomplete_details: orNull(z.object({ reason: optionalText })),
  output: z.array(itemSchema),
  usage: orNull(
    z.object({
      input_tokens: z.number().nonnegative(),
      output_tokens: z.number().nonnegative(),
      input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
      output_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
    }),
  ),
});

export function responsesOutcome(body: unknown, attempt: Attempt): Outcome {
  const response = responseSchema.safeParse(body).data;
  if (!response || response.error) return malformedOutcome(body, attempt);
  const { model, status, output, usage, incomplete_details: incomplete } = response;
  if (status && status !== "completed" && status !== "incomplete") return interruptedOutcome(status, attempt);
  const [messages = [], items = [], calls = []] = ["message", "reasoning", "function_call"].map((wanted) =>
    output.filter(({ type }) => type === wanted),
  );
  const said = messages.map(({ content }) => partsSchema.parse(content));
  const isRefused = incomplete?.reason === "content_filter" || said.flat().some(({ refusal }) => refusal);
  const thoughts = items.flatMap(({ summary, content }) =>
    [summary, content].flatMap((each) => partsSchema.parse(each)),
  );
  const phase = messages.at(-1)?.phase ?? undefined;
  const reply = replyFrom(attempt, (items.length > 0 || phase) && { items, phase }, {
    text: said.map((parts) => parts.map(({ text, refusal }) => text ?? refusal).join("")).join("\n\n"),
    thinking: thoughts.map(({ text }) => text).join("\n"),
    ...toolCallsField(calls.map((call) => functionCallSchema.parse(call))),
    finish: isRefused ? "refused" : status === "incomplete" ? "length" : "stop",
    vendorFinish: incomplete?.reason ?? status,
    usage: usage && {
      input: usage.input_tokens,
      cacheRead: usage.input_tokens_details?.cached_tokens ?? 0,
      cacheWrite: usage.input_tokens_details?.cache_write_tokens ?? 0,
      output: usage.output_tokens,
      thinking: usage.output_tokens_details?.reasoning_tokens ?? 0,
    },
    servedModel: model,
  });
  return { reply };
}
