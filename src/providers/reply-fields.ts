/** What the wire formats share in reading a reply. */
import * as z from "zod";
import type { Reply, ToolCall } from "../core/reply.js";

// A reply has been paid for, so these schemas accept a missing or malformed optional field.

export const count = z.number().nonnegative().catch(0);

export const optionalText = z.string().nullable().catch(null);

export function usageOrNull<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodNullable<Schema>> {
  return schema.nullable().catch(null);
}

/** For a call whose arguments are in this field. OpenAI's format sends them as JSON in a string. */
export function toolCallWith(field: string): z.ZodType<ToolCall> {
  return z.looseObject({ name: z.string().catch("") }).transform(({ name, [field]: given = {} }) => {
    try {
      return { name, arguments: typeof given === "string" ? JSON.parse(given || "{}") : given };
    } catch {
      return { name, arguments: given };
    }
  });
}

export function toolCallsField(found: (ToolCall | null | undefined)[]): Pick<Reply, "toolCalls"> {
  const toolCalls = found.flatMap((call) => call ?? []);
  return toolCalls.length > 0 ? { toolCalls } : {};
}

export type Logprobs = NonNullable<Reply["logprobs"]>;

/** Rounding can put the log-probability of a certain token slightly above 0. */
export const logprob = z.number().transform((value) => Math.min(0, value));

/** Adds the tokens of the visible text only. Servers also list thinking tokens and the end-of-turn token. */
export function withLogprobs(reply: Reply, generated: Logprobs | undefined): Reply {
  const visible = reply.text.trim();
  if (!generated?.length || !visible) return reply;
  const start = generated
    .map(([token]) => token)
    .join("")
    .lastIndexOf(visible);
  // Tokens that split a character do not join up to the text, so thinking tokens cannot be told apart.
  if (start < 0) return reply.thinking ? reply : { ...reply, logprobs: generated };
  let end = 0;
  const logprobs = generated.filter(([token]) => {
    end += token.length;
    // An empty token is the first part of the character that follows.
    const from = end - token.length;
    return (end > start || from === start) && from < start + visible.length;
  });
  return { ...reply, logprobs };
}
