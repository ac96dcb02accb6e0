import { lookUp, type Profile, type ProfileTable } from "../settings.js";

export const UNKNOWN_OPENAI_MODEL: Profile = {
  reasoningOrder: ["none", "minimal", "low"],
  maxTokensField: "max_completion_tokens",
};
const THINKER: Profile = { ...UNKNOWN_OPENAI_MODEL, temperature: "refused-when-thinking" };

const OPENAI: ProfileTable = [
  [/^(gpt-[34]|chatgpt-4)/, { reasoningOrder: [null], levels: { none: null }, maxTokensField: "max_tokens" }],
  [/^(o\d|gpt-6-astra|gpt-6\.1-sol|gpt-6\.2-)/, { ...THINKER, reasoningOrder: ["low"] }],
  [/^gpt-5(-mini|-nano)?(-\d{4}-|$)/, { ...THINKER, reasoningOrder: ["minimal", "low"] }],
  [/^gpt-(5\.|6-|6\.1-)/, THINKER],
];

const RESPONSES_ONLY: ProfileTable = [
  [/^gpt-5(\.\d+)?-pro($|-20)/, { ...THINKER, reasoningOrder: ["medium", "high"] }],
  [/^(gpt-5(\.\d+)?-codex|o[13]-pro)/, { ...THINKER, reasoningOrder: ["low", "medium"] }],
];

export function openaiProfile(name: string, usesResponses = RESPONSES_ONLY.some(([each]) => each.test(name))): Profile {
  const model = name.replace(/^ft:/, "");
  return {
    ...lookUp([...RESPONSES_ONLY, ...OPENAI], model, UNKNOWN_OPENAI_MODEL),
    ...(/^gpt-(5\.[6-9]|[6-9])/.test(model) && { cacheMinimum: 1024 }),
    ...(usesResponses && { usesResponses, lacksLogprobs: true }),
  };
}

/**
 * If "none" is refused, the fallback is no setting and not "low", unless the server says that thinking is a must: most such models do not think, and "low" would raise
 * their output cap above the study's for nothing. Ollama accepts only the older field, `max_tokens`.
 */
export function compatibleProfile(model: string): Profile {
  return {
    reasoningOrder: [/gpt-oss|kimi-k3/i.test(model) ? "low" : "none"],
    maxTokensField: "max_tokens",
    unknownServer: true,
  };
}
