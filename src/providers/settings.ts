import type { Adjustment } from "../core/provider.js";
import {
  type AskedSettings,
  type Request,
  type SentMessage,
  type Settings,
  STUDY_MAX_TOKENS,
  THINKING_MAX_TOKENS,
} from "../core/request.js";

/** A vendor's word, a budget in tokens, or null to send nothing. */
export type Reasoning = Settings["reasoning"];

/** What is known about a model. It need not be right: the server's refusals correct it. */
export interface Profile {
  /** Reasoning settings to try, lowest first. */
  reasoningOrder: Reasoning[];
  /** The settings that `--reasoning` values stand for, where they are not sent as they are. */
  levels?: Record<string, Reasoning>;
  /** By default it is sent, and a refusal decides. */
  temperature?: "refused" | "refused-when-thinking" | "ignored";
  maxTokensField?: Settings["maxTokensField"];
  /** The server may be any program, and may refuse our reasoning setting without naming it. */
  unknownServer?: boolean;
  /** "none" is sent both as `reasoning_effort` and through the chat template, and a server may take only one. */
  twoSwitches?: boolean;
  /** The API has no token probabilities. Elsewhere they are asked for, and a refusal decides. */
  lacksLogprobs?: boolean;
  /** It caches only where a prefix is marked, and only from this many tokens. */
  cacheMinimum?: number;
  /** It is asked through OpenAI's Responses API. */
  usesResponses?: boolean;
}

export type ProfileTable = [pattern: RegExp, profile: Profile][];

export function lookUp(table: ProfileTable, model: string, otherwise: Profile): Profile {
  return table.find(([pattern]) => pattern.test(model))?.[1] ?? otherwise;
}

export function budgetOf(reasoning: string): number | undefined {
  return /^\d+$/.test(reasoning) ? Number(reasoning) : undefined;
}

/** Null counts as not thinking. If the model thinks anyway, its first reply is cut off, which reveals it. */
function thinks(reasoning: Reasoning): boolean {
  return reasoning !== null && !["none", "0", "between_tools"].includes(reasoning);
}

export function capFor(reasoning: Reasoning, asked: AskedSettings): number {
  if (asked.maxTokens !== null) return asked.maxTokens;
  if (!thinks(reasoning)) return STUDY_MAX_TOKENS;
  const budget = budgetOf(reasoning ?? "") ?? 0;
  return budget < THINKING_MAX_TOKENS ? THINKING_MAX_TOKENS : budget + THINKING_MAX_TOKENS;
}

/** Lists every warning for these settings, not only new ones, because each adjustment replaces the previous one. */
export function explain(settings: Settings, asked: AskedSettings, profile: Profile): Adjustment {
  const { temperature, maxTokens, reasoning, systemRole } = settings;
  const warnings: string[] = [];
  if (temperature === null) {
    warnings.push(`Temperature ${asked.temperature} is not accepted, so none is sent. Replies may vary between runs.`);
  } else if (profile.temperature === "ignored") {
    warnings.push(`Temperature ${temperature} is sent, but this model may ignore it. Replies may vary between runs.`);
  }
  if (thinks(reasoning) && asked.reasoning === null) {
    warnings.push(`Thinking cannot be switched off, so it is set as low as it goes (${reasoning}).`);
  }
  const expected = asked.maxTokens ?? STUDY_MAX_TOKENS;
  if (maxTokens !== expected) {
    warnings.push(`The output cap is ${maxTokens} tokens, not ${expected}, to leave room for thinking.`);
  } else if (thinks(reasoning) && maxTokens < 1024) {
    warnings.push(`Thinking counts against --max-tokens ${maxTokens}, and may leave no room for the answer.`);
  }
  if (!systemRole) warnings.push("There is no system role, so the system prompt opens the first user turn.");
  if (asked.logprobs && !settings.logprobs) {
    warnings.push("This model gives no token probabilities, so the run goes on without --probe token-prob.");
  }
  return { settings, warnings };
}

function firstReasoning({ reasoning }: AskedSettings, { reasoningOrder, levels = {} }: Profile): Reasoning {
  if (reasoning === null) return reasoningOrder[0] ?? null;
  const level = reasoning.toLowerCase();
  return Object.hasOwn(levels, level) ? (levels[level] ?? null) : level;
}

export function propose(asked: AskedSettings, profile: Profile): Adjustment {
  const reasoning = firstReasoning(asked, profile);
  const refused =
    profile.temperature === "refused" || (profile.temperature === "refused-when-thinking" && thinks(reasoning));
  const settings = {
    temperature: refused ? null : asked.temperature,
    maxTokens: capFor(reasoning, asked),
    ...(profile.maxTokensField && { maxTokensField: profile.maxTokensField }),
    reasoning,
    systemRole: true,
    ...(asked.logprobs && !profile.lacksLogprobs && { logprobs: asked.logprobs }),
    ...(asked.keepThinking && { keepThinking: asked.keepThinking }),
  };
  return explain(settings, asked, profile);
}

export interface Turn extends SentMessage {
  role: "user" | "assistant";
}

/** Separates the system prompt from the turns, or folds it into the first user turn if the model has no such role. */
export function splitSystem({ messages, settings }: Request): { system?: string; turns: Turn[] } {
  const turns = messages.filter((message): message is Turn => message.role !== "system");
  if (turns.length === messages.length) return { turns };
  const system = messages.flatMap(({ role, content }) => (role === "system" ? [content] : [])).join(" ");
  if (settings.systemRole) return { system, turns };
  const first = turns.findIndex(({ role }) => role === "user");
  return { turns: turns.map((turn, at) => (at === first ? { ...turn, content: `${system} ${turn.content}` } : turn)) };
}
