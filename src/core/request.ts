import { hash } from "node:crypto";
import * as z from "zod";

export const messageSchema = z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() });
export type Message = z.infer<typeof messageSchema>;

/** Who answers. It is stored and hashed, so it never holds a secret. */
export const targetSchema = z.object({
  provider: z.string(),
  endpoint: z.string().nullable(),
  model: z.string(),
  /** What the user says stands behind the name. Absent unless they do, which leaves the keys as they were. */
  revision: z.string().optional(),
  /** It keeps sessions, so conversations share no reply. */
  stateful: z.literal(true).optional(),
});
export type Target = z.infer<typeof targetSchema>;

/** What the user asked for. */
export const askedSettingsSchema = z.object({
  temperature: z.number(),
  /** Null: the study's cap, raised if the model's thinking needs more. */
  maxTokens: z.int().nullable(),
  /** Null: as little as the model allows. */
  reasoning: z.string().nullable(),
  /** Token probabilities are wanted. Never false, since request keys hash the settings. */
  logprobs: z.literal(true).optional(),
  /** Earlier thinking is sent back. Never false either. */
  keepThinking: z.literal(true).optional(),
});
export type AskedSettings = z.infer<typeof askedSettingsSchema>;

/** What is really sent. A null is left out of the request. */
export const settingsSchema = z.object({
  temperature: z.number().nullable(),
  maxTokens: z.int(),
  /** The cap's name on the wire, for APIs that have two. */
  maxTokensField: z.enum(["max_tokens", "max_completion_tokens"]).optional(),
  reasoning: z.string().nullable(),
  /** Where two fields switch thinking off, the one that the server refused. */
  refusedField: z.enum(["reasoning_effort", "chat_template_kwargs"]).optional(),
  /** False: the system prompt is folded into the first user turn. */
  systemRole: z.boolean(),
  logprobs: z.literal(true).optional(),
  keepThinking: z.literal(true).optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const STUDY_MAX_TOKENS = 128;
export const THINKING_MAX_TOKENS = 8192;

export interface SentMessage extends Message {
  /** All up to here is to be cached. */
  endsPrefix?: true;
  /** The `echo` of the reply that this repeats. */
  echo?: string;
}

export interface Request {
  messages: SentMessage[];
  settings: Settings;
  /** Never sent. When a setting is refused, it tells the user's choices from ours. */
  asked: AskedSettings;
  session?: string;
}

/** All that decides a reply, apart from the conversation. */
export interface Respondent {
  target: Target;
  settings: Settings;
  /** The attempt, from 0: --fresh begins a new one. The name is part of the key. */
  take: number;
}

/** A hash that ignores the order of an object's fields. */
export function digest(value: unknown): string {
  const json = JSON.stringify(value, (_name, part: unknown) =>
    typeof part === "object" && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
  return sha256(json);
}

function sha256(text: string): string {
  return hash("sha256", text).slice(0, 32);
}

export function withMinOutputTokens(settings: Settings, least = 0): Settings {
  return least > settings.maxTokens ? { ...settings, maxTokens: least } : settings;
}

export type KeyOf = (messages: Message[], sample: number | string, minOutputTokens?: number) => string;

/** Request keys for one respondent. Stored replies are found by them, so the recipe is part of the file format. */
export function requestKeys({ target, settings, take }: Respondent): KeyOf {
  const digests = new Map<number | undefined, string>();
  return (messages, sample, minOutputTokens) => {
    const respondent =
      digests.get(minOutputTokens) ??
      digest({ target, settings: withMinOutputTokens(settings, minOutputTokens), take });
    digests.set(minOutputTokens, respondent);
    let text = `${respondent} ${sample}`;
    for (const { role, content } of messages) text += `\n${role} ${content.length} ${content}`;
    return sha256(text);
  };
}
