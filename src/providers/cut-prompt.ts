/** Ollama shortens a prompt that exceeds its context and reports no error. Only the token count shows it. */
import * as z from "zod";
import type { Failure } from "../core/provider.js";
import type { Reply } from "../core/reply.js";
import { digest, type Message } from "../core/request.js";
import type { Access } from "./access.js";

const ollamaReply = z.object({ system_fingerprint: z.literal("fp_ollama") });

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/gu;
const WORD = /[\p{L}\p{N}]\S*/gu;

/** A floor for any tokenizer: a token a word, or four characters where there are no spaces. Padding counts for nothing. */
function fewestTokens(messages: Message[]): number {
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return messages.reduce((sum, { content }) => sum + Math.max(count(content, WORD), count(content, UNSPACED)), 0);
}

/** A cut prompt fills the context, or leaves a token for the reply. Newer releases halve all but its first few tokens. */
function isCutSize(tokens: number, context: number): boolean {
  return [context, context - 1, context / 2 + 2, context / 2 + 3].includes(tokens);
}

/** Contexts are nearly always a power of two. */
function fillsContext(tokens: number, smallest: number): boolean {
  const context = 2 ** Math.ceil(Math.log2(tokens));
  return context >= smallest && isCutSize(tokens, context);
}

/** Below this, a count may be a placeholder. */
const SMALLEST_CONTEXT = 512;
const SMALLEST_DEFAULT_CONTEXT = 4096;

const loadedSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int().optional() })) });
const LOOKUP_MS = 5000;

/** Ollama lists the context of each loaded model. A gateway in front of it may not, and that must not cost a reply. */
async function contextOf({ endpoint, model }: Access, send: typeof fetch): Promise<number | undefined> {
  try {
    const url = `${endpoint.url.replace(/\/v1$/, "")}/api/ps`;
    const { models } = loadedSchema.parse(await (await send(url, { signal: AbortSignal.timeout(LOOKUP_MS) })).json());
    const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
    return models.find(({ name }) => names.includes(name.toLowerCase()))?.context_length;
  } catch {
    return undefined;
  }
}

export type PromptCheck = (messages: Message[], reply: Reply, body: unknown) => Promise<Failure | undefined>;

/** Gives a check for one connection's replies, which fails those whose prompt the model did not see whole. */
export function watchForCutPrompts(access: Access, send: typeof fetch): PromptCheck {
  const { vendor, endpoint } = access;
  let lookup: Promise<number | undefined> | undefined;
  /** Ollama's count for each prompt that it took whole. */
  const counts = new Map<string, number>();
  let largest = 0;

  /** It drops the oldest messages first, and then cuts the last to size. Its counts include cached tokens. */
  async function cutByOllama(messages: Message[], tokens: number): Promise<boolean> {
    lookup ??= contextOf(access, send);
    const context = await lookup;
    const previousTurn = counts.get(digest(messages.slice(0, -2))) ?? 0;
    const isFull = context
      ? isCutSize(tokens, context)
      : tokens >= largest && fillsContext(tokens, SMALLEST_DEFAULT_CONTEXT);
    if (isFull || tokens < previousTurn || tokens < fewestTokens(messages)) return true;
    counts.set(digest(messages), tokens);
    largest = Math.max(largest, tokens);
    return false;
  }

  return async (messages, { usage }, body) => {
    if (vendor.wire !== "openai" || !usage?.input) return undefined;
    const { input, cacheRead, cacheWrite } = usage;
    // Another server may leave cached tokens out or make its count up, so a low count alone proves nothing.
    const isCut = ollamaReply.safeParse(body).success
      ? await cutByOllama(messages, input + (cacheRead > input ? cacheRead : 0))
      : fillsContext(input, SMALLEST_CONTEXT) && input + cacheRead + cacheWrite < fewestTokens(messages);
    if (!isCut) return undefined;
    return {
      kind: "rejected",
      message:
        `${endpoint.url} cut a prompt to ${input} tokens, so the model did not see all of it and its reply is not scored. ` +
        "Raise the server's context length: for Ollama, OLLAMA_CONTEXT_LENGTH or the model's num_ctx.",
    };
  };
}
