/** Files of whole chats, as kept for fine-tuning. The assistant's last turn is the key. */

import * as z from "zod";
import type { KnownLayout } from "./known-layouts.js";
import type { FileRecord } from "./nesting.js";

const SPEAKERS: Record<string, string> = { human: "user", gpt: "assistant", model: "assistant", developer: "system" };

/** OpenAI's form, or ShareGPT's. */
const turnSchema = z
  .union([
    z.object({ role: z.string(), content: z.unknown().optional() }),
    z.object({ from: z.string(), value: z.unknown() }).transform(({ from, value }) => ({ role: from, content: value })),
  ])
  .transform(({ role, content }) => ({ role: SPEAKERS[role] ?? role, content }));
const chatSchema = z.array(turnSchema).min(2);

export const textParts = z
  .array(z.object({ text: z.string() }))
  .transform((parts) => parts.map(({ text }) => text).join("\n"));

const KEY = "last turn";

/** The column whose first record is a chat that the assistant ends. */
export function chatColumn([first]: FileRecord[]): string | undefined {
  return Object.entries(first?.value ?? {}).find(
    ([name, cell]) => !/rejected/i.test(name) && chatSchema.safeParse(cell).data?.at(-1)?.role === "assistant",
  )?.[0];
}

export function splitChats(records: FileRecord[], column: string): { records: FileRecord[]; known: KnownLayout } {
  const split = records.map(({ at, value }): FileRecord => {
    const turns = chatSchema.safeParse(value[column]).data;
    const last = turns?.at(-1)?.role === "assistant" ? turns.pop()?.content : undefined;
    return { at, value: { ...value, [column]: turns ?? value[column], [KEY]: textParts.safeParse(last).data ?? last } };
  });
  return { records: split, known: { name: "a chat", has: [], column: { question: [column], answer: [KEY] } } };
}
