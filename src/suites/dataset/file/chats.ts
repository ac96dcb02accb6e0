/** Files of whole chats, as kept for fine-tuning. The assistant's last turn is the key. */

import * as z from "zod";
import { guessRoles, type Named, namesIn } from "./columns.js";
import type { KnownLayout } from "./known-layouts.js";
import { knownLayout } from "./known-layouts.js";
import type { FileRecord } from "./nesting.js";

const SPEAKERS: Record<string, string> = { human: "user", gpt: "assistant", model: "assistant", developer: "system" };

/** OpenAI's form, or ShareGPT's. */
const turnSchema = z
  .union([
    z.object({ role: z.string(), content: z.unknown().optional() }),
    z.object({ from: z.string(), value: z.unknown() }).transform(({ from, value }) => ({ role: from, content: value })),
  ])
  .transform(({ role, content }) => ({ role: SPEAKERS[role.toLowerCase()] ?? role.toLowerCase(), content }));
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

/** Leaves alone a file that has a question and a key apart from its chats. */
export function withChatsSplit(records: FileRecord[], named: Named): { records: FileRecord[]; known?: KnownLayout } {
  const column = chatColumn(records);
  const names = namesIn(records.slice(0, 1).map(({ value }) => value));
  // Beside a chat, a "label" says whether its last turn is a good one.
  const { question, answer } = guessRoles(names.filter((name) => name !== "label"));
  const hasOwn = knownLayout(names) || (answer.length > 0 && (question[0] ?? column) !== column);
  if (column === undefined || (named.question ? named.question[0] !== column : hasOwn)) return { records };
  const split = records.map(({ at, value }): FileRecord => {
    const turns = chatSchema.safeParse(value[column]).data;
    const last = turns?.at(-1)?.role === "assistant" ? turns.pop()?.content : undefined;
    return { at, value: { ...value, [column]: turns ?? value[column], [KEY]: textParts.safeParse(last).data ?? last } };
  });
  return {
    records: split,
    known: { name: "a chat", has: [], column: { question: [column], answer: answer.length > 0 ? answer : [KEY] } },
  };
}
