import * as z from "zod";

const tokens = z.number().nonnegative();

export const usageSchema = z.object({
  /** All prompt tokens, those read from or written to a cache included. */
  input: tokens,
  cacheRead: tokens,
  cacheWrite: tokens,
  /** All generated tokens, thinking included. */
  output: tokens,
  thinking: tokens,
});
export type Usage = z.infer<typeof usageSchema>;
export const NO_USAGE: Readonly<Usage> = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, thinking: 0 };
const TOKEN_KINDS = usageSchema.keyof().options;

const toolCallSchema = z.object({ name: z.string(), arguments: z.unknown() });
export type ToolCall = z.infer<typeof toolCallSchema>;

export const replySchema = z.object({
  /** The visible text, untrimmed. Only this is scored and shown to the model again. */
  text: z.string(),
  thinking: z.string().optional(),
  /** Under --keep-thinking: the thinking as its vendor wants it back, in JSON. */
  echo: z.string().optional(),
  /** Never empty. They are stored and shown, and never run. */
  toolCalls: z.array(toolCallSchema).optional(),
  finish: z.enum(["stop", "length", "refused"]),
  /** The provider's own word for why it stopped. */
  vendorFinish: z.string().nullable(),
  /** Null when the server did not say. */
  usage: usageSchema.nullable(),
  servedModel: z.string().nullable(),
  /** Each token of the visible text with its natural log-probability, where they were asked for and given. */
  logprobs: z.array(z.tuple([z.string(), z.number()])).optional(),
  /** In US dollars, where the server states the charge or is known to make none. */
  cost: z.number().nonnegative().optional(),
  /** It came through a vendor's Batch API, at that price. */
  batch: z.literal(true).optional(),
});
export type Reply = z.infer<typeof replySchema>;

/** Null if any reply lacks its count, since a partial sum would be taken for the total. */
export function totalUsage(replies: Iterable<Pick<Reply, "usage">>): Usage | null {
  const total: Usage = { ...NO_USAGE };
  for (const { usage } of replies) {
    if (!usage) return null;
    for (const kind of TOKEN_KINDS) total[kind] += usage[kind];
  }
  return total;
}

export function isBlank({ text, toolCalls }: Reply): boolean {
  return !toolCalls && text.trim() === "";
}

/** A reply's text with its tool calls in words, for people, judges and the later turns. Request keys hash it. */
export function spokenText({ text, toolCalls }: Pick<Reply, "text" | "toolCalls">): string {
  if (!toolCalls) return text;
  const calls = toolCalls.map((call) => `[calls the tool ${call.name}(${JSON.stringify(call.arguments) ?? ""})]`);
  return [text.trimEnd(), ...calls].filter(Boolean).join("\n");
}

/** How each family of models marks its thoughts. */
const THINKING_MARKS: [opens: RegExp, closes: RegExp][] = [
  [/[<◁](?:\w+:)?(?:think(?:ing)?|thought)[>▷]/, /[<◁]\/(?:\w+:)?(?:think(?:ing)?|thought)[>▷]/],
  [/\[think\]/, /\[\/think\]/],
  [/<\|(?:begin_of_thought|start_thinking)\|>/, /<\|(?:end_of_thought|end_thinking)\|>/],
  [/<\|channel>thought/, /<channel\|>/],
  [
    /(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>/,
    /(?:<\|end\|>)?(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>/,
  ],
];
const THINKING_TAG = new RegExp(
  THINKING_MARKS.map(([opens, closes]) => `${opens.source}|(${closes.source})`).join("|"),
  "gi",
);

/** Moves thoughts that a server left among the visible text into `thinking`. An unclosed block means a cut reply. */
export function separateThinking(reply: Reply): Reply {
  const tags = /[<◁[]/.test(reply.text) ? [...reply.text.matchAll(THINKING_TAG)] : [];
  if (tags.length === 0) return reply;

  const thoughts = reply.thinking ? [reply.thinking] : [];
  let visible = "";
  let inside = false;
  let from = 0;
  for (const tag of tags) {
    const piece = reply.text.slice(from, tag.index);
    const closes = tag.slice(1).some(Boolean);
    // A closing tag alone also ends a thought: the chat template supplied the opener.
    if (inside || closes) thoughts.push(piece);
    else visible += piece;
    inside = !closes;
    from = tag.index + tag[0].length;
  }
  const rest = reply.text.slice(from);
  if (inside) thoughts.push(rest);
  else visible += rest;

  const finish = inside && reply.finish === "stop" ? "length" : reply.finish;
  return { ...reply, text: visible.trimStart(), thinking: thoughts.join("\n"), finish };
}
