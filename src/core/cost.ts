import type { Reply, Usage } from "./reply.js";
import type { Message, Request } from "./request.js";

/** US dollars for one token. */
export type Rates = Record<"input" | "cacheRead" | "cacheWrite" | "output", number>;

export interface Price {
  live: Rates;
  batch: Rates;
  /** Where it comes from, for the reader. */
  source: string;
}

function costOfUsage({ input, cacheRead, cacheWrite, output }: Usage, rates: Rates): number {
  const uncached = Math.max(0, input - cacheRead - cacheWrite);
  return uncached * rates.input + cacheRead * rates.cacheRead + cacheWrite * rates.cacheWrite + output * rates.output;
}

export type Billed = Pick<Reply, "usage" | "batch" | "cost">;

/** In dollars. Null, never 0, if any reply's cost is unknown. A charge that the server stated outranks the price. */
export function costOf(replies: Iterable<Billed>, price: Price | null): number | null {
  let total = 0;
  for (const { usage, batch, cost } of replies) {
    const own = cost ?? (usage && price && costOfUsage(usage, batch ? price.batch : price.live));
    if (own === null) return null;
    total += own;
  }
  return Number(total.toPrecision(12));
}

/** Vendors' tokenizers differ and few are public, so tokens are judged from bytes. */
const GUESSES = { likely: { bytesPerToken: 4, perMessage: 4 }, most: { bytesPerToken: 2, perMessage: 8 } };

export function guessTokens(messages: Pick<Message, "content">[], guess: keyof typeof GUESSES): number {
  const { bytesPerToken, perMessage } = GUESSES[guess];
  const bytes = messages.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
  return Math.ceil(bytes / bytesPerToken) + perMessage * messages.length;
}

/** The most tokens that a call should take. */
export interface WorstCase {
  input: number;
  output: number;
  batch: boolean;
}

export function worstCaseOf({ messages, settings }: Request, batch: boolean): WorstCase {
  return { input: guessTokens(messages, "most"), output: settings.maxTokens, batch };
}

export function costAtWorst({ input, output, batch }: WorstCase, price: Price): number {
  const rates = batch ? price.batch : price.live;
  return input * Math.max(rates.input, rates.cacheWrite) + output * rates.output;
}

/** Some gateways send zeros in place of a count. Only a request that a filter turned away truly takes no tokens. */
export function withoutZeroUsage(reply: Reply): Reply {
  const isZero = reply.usage?.input === 0 && reply.usage.output === 0;
  return isZero && !(reply.finish === "refused" && reply.text === "") ? { ...reply, usage: null } : reply;
}
