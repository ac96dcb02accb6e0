/** What the wire formats share in reading a reply. */

import * as z from "zod";
import type { Reply, ToolCall } from "../core/reply.js";
import { separateThinking } from "../core/reply.js";
import type { Attempt } from "./failures.js";
import { HIDDEN, withoutSecrets } from "./secrets.js";

/** A reply has been paid for, so a missing or malformed optional field is passed over. `catch` alone is slow for a missing one. */
export function orNull<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | null> {
  return schema.nullable().default(null).catch(null);
}

export const count = z.number().nonnegative().default(0).catch(0);

export const optionalText = orNull(z.string());

/** For a call whose arguments are in this field. OpenAI's format sends them as JSON in a string. */
export function toolCallWith(field: string): z.ZodType<ToolCall> {
  return z.looseObject({ name: z.string().catch("") }).transform(({ name, [field]: given = {} }) => {
    try {
      // A long id would be rounded as a number.
      return {
        name,
        arguments: typeof given === "string" && !/\d{16}/.test(given) ? JSON.parse(given || "{}") : given,
      };
    } catch {
      return { name, arguments: given };
    }
  });
}

export function toolCallsField(found: (ToolCall | null | undefined)[]): Pick<Reply, "toolCalls"> {
  const toolCalls = found.flatMap((call) => call ?? []);
  return toolCalls.length > 0 ? { toolCalls } : {};
}

/** `echo` is what the vendor wants back of the reply's thinking, or something falsy. */
export function replyFrom({ access, request }: Attempt, echo: unknown, { thinking, ...fields }: Reply): Reply {
  const kept = request.settings.keepThinking && echo ? { echo: JSON.stringify(echo) } : {};
  return withoutSecrets(separateThinking({ ...fields, ...(thinking && { thinking }), ...kept }), access);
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
  // Nor do those that spell a secret which the text no longer has.
  if (start < 0) return reply.thinking || visible.includes(HIDDEN) ? reply : { ...reply, logprobs: generated };
  let end = 0;
  const logprobs = generated.filter(([token]) => {
    end += token.length;
    // An empty token is the first part of the character that follows.
    const from = end - token.length;
    return (end > start || from === start) && from < start + visible.length;
  });
  return { ...reply, logprobs };
}
