/** Counts a run's calls and tokens without sending anything, by playing it through with stand-ins for missing replies. */

import type { ReplyFinder, Step } from "../conversation/advance.js";
import { replay } from "../conversation/advance.js";
import type { Role } from "../conversation/transcript.js";
import { costOf, guessTokens } from "../core/cost.js";
import { NO_USAGE, type Reply, type Usage } from "../core/reply.js";
import { withMinOutputTokens } from "../core/request.js";
import { priceOf } from "../providers/prices.js";
import type { Job, OpenRun } from "./job.js";
import { finderOf, jobFor } from "./job.js";
import { cachedPrefixes } from "./requests.js";

export interface Estimate {
  model: string;
  /** Set on a judge's estimate, which is an upper bound: the model that it grades. */
  judges?: string;
  /** Set on a challenger's: the model that it argues with. */
  challenges?: string;
  /** A script may end some conversations early, and the estimate is for those that go on to the end. */
  mayEndEarly?: true;
  folder: string;
  /** `remaining` is what the command would send. */
  calls: { total: number; stored: number; remaining: number };
  /** Estimated from the text, for the remaining calls. */
  tokens: { input: number; output: number };
  /** In US dollars, null if the price is unknown. `most` has every reply reach the cap. Only `likely` counts on a cache. */
  cost: { likely: number | null; most: number | null; source: string | null };
  warnings: string[];
}

const USUAL_TOKENS: Record<Role, number> = { subject: 30, challenger: 80, judge: 20 };

type Guess = "likely" | "most";

/** A request still to be made. */
interface Call extends Pick<Step, "role" | "room"> {
  /** The tokens of its known text. */
  input: Record<Guess, number>;
  /** Of those, the likely tokens of its cached prefixes: those that an earlier call wrote, and the rest. */
  cacheRead: number;
  cacheWrite: number;
  /** The calls whose replies it holds. */
  quotes: Call[];
}

/** A stand-in's text is the number of its call, so that it can be found again in a later request. */
const STAND_IN = /\uE000(\d+)\uE001/g;

/** Requests that conversations share count once. */
function playThrough(run: OpenRun): { calls: Call[]; stored: { role: Role; reply: Reply }[] } {
  const real = finderOf(run);
  const calls: Call[] = [];
  const stored = new Map<string, { role: Role; reply: Reply }>();
  const standIns = new Map<string, Reply>();
  const written = new Set<string>();
  const find: ReplyFinder["find"] = (key, step) => {
    const { role, room, messages, ifStored } = step;
    const reply = real.find(key, step);
    if (reply) stored.set(key, { role, reply });
    if (reply || ifStored || standIns.has(key)) return reply ?? standIns.get(key);
    const quotes: Call[] = [];
    const known = messages.flatMap(({ content }) => {
      const rest = content.replace(STAND_IN, (_, number: string) => {
        quotes.push(...calls.slice(Number(number), Number(number) + 1));
        return "";
      });
      return rest ? { content: rest } : [];
    });
    const input = { likely: guessTokens(known, "likely"), most: guessTokens(known, "most") };
    const cached = { cacheRead: 0, cacheWrite: 0 };
    for (const length of cachedPrefixes(jobFor(run, role), step)) {
      const prefix = messages.slice(0, length);
      const name = jobFor(run, role).keyOf(prefix, 0);
      const tokens = guessTokens(prefix, "likely") - cached.cacheRead - cached.cacheWrite;
      cached[written.has(name) ? "cacheRead" : "cacheWrite"] += tokens;
      written.add(name);
    }
    const text = `\uE000${calls.push({ role, room, input, quotes, ...cached }) - 1}\uE001`;
    standIns.set(key, { text, finish: "stop", vendorFinish: null, usage: null, servedModel: null });
    return standIns.get(key);
  };
  const finder = { ...real, find, isStandIn: ({ text }: Reply): boolean => text.startsWith("\uE000") };
  for (const conversation of run.conversations)
    replay(conversation, finder, run.sessions && replay(conversation, real).restarts);
  return { calls, stored: [...stored.values()] };
}

/** The mean of the stored replies, which shows any thinking; else that of the examples. */
function usualOutput(run: OpenRun, role: Role, stored: Reply[]): number {
  const examples = (run.conversations[0]?.preamble ?? []).filter(
    (each) => role === "subject" && each.role === "assistant",
  );
  const known = stored.flatMap(({ usage }) => usage?.output ?? []);
  const lengths = known.length > 0 ? known : examples.map((message) => guessTokens([message], "likely"));
  const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  return Math.min(jobFor(run, role).settings.maxTokens, Math.ceil(mean || USUAL_TOKENS[role]));
}

/** One for each of the run's models. */
export function estimateRun(run: OpenRun): Estimate[] {
  const { calls, stored } = playThrough(run);
  const usual = new Map<Role, number>();
  const outputOf = ({ role, room = 0 }: Call, guess: Guess): number => {
    if (guess === "most") return withMinOutputTokens(jobFor(run, role).settings, room).maxTokens;
    const own = (): Reply[] => stored.flatMap((each) => (each.role === role ? each.reply : []));
    if (!usual.has(role)) usual.set(role, usualOutput(run, role, own()));
    return Math.max(usual.get(role) ?? 0, Math.ceil(room / 4));
  };
  // Thinking is not sent back, so a likely reply adds little to the next request.
  const quotedOf = (call: Call, guess: Guess): number =>
    guess === "most" ? outputOf(call, guess) : Math.min(outputOf(call, guess), USUAL_TOKENS[call.role]);
  const mayEndEarly = run.conversations.some(({ flow }) => flow?.when ?? flow?.until ?? flow?.challenger);

  function estimateJob(job: Job): Estimate {
    const { role, model, options, warnings } = job;
    const isOwn = (each: { role: Role }): boolean => jobFor(run, each.role) === job;
    const [remaining, { length: known }] = [calls.filter(isOwn), stored.filter(isOwn)];
    const usageIf = (guess: Guess): Usage => {
      const usage = { ...NO_USAGE };
      for (const call of remaining) {
        usage.input += call.quotes.reduce((sum, quoted) => sum + quotedOf(quoted, guess), call.input[guess]);
        const marked = call.cacheRead + call.cacheWrite;
        // At worst the cache is never hit, and every call pays to write it.
        if (guess === "most") usage.cacheWrite += Math.min(2 * marked, call.input.most);
        else for (const kind of ["cacheRead", "cacheWrite"] as const) usage[kind] += call[kind];
        usage.output += outputOf(call, guess);
      }
      return usage;
    };
    const price = priceOf(model.target, options.price);
    const cost = (usage: Usage): number | null =>
      costOf(remaining.length > 0 ? [{ usage, batch: options.batch || undefined }] : [], price);
    const likely = usageIf("likely");
    return {
      model: model.name,
      ...(role === "judge" && { judges: run.model.name }),
      ...(role === "challenger" && { challenges: run.model.name }),
      ...(mayEndEarly && remaining.length > 0 && { mayEndEarly }),
      folder: run.folder,
      calls: { total: known + remaining.length, stored: known, remaining: remaining.length },
      tokens: { input: likely.input, output: likely.output },
      cost: { likely: cost(likely), most: cost(usageIf("most")), source: price?.source ?? null },
      warnings,
    };
  }
  return run.jobs.map(estimateJob);
}
