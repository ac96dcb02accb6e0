import { lookUp, type Profile, type ProfileTable } from "../settings.js";

const UNKNOWN: Profile = { reasoningOrder: ["none", "between_tools", "low"] };
const RECENT: Profile = { ...UNKNOWN, temperature: "refused" };
const OFF_BY_DEFAULT: Profile = {
  reasoningOrder: [null],
  levels: { none: null },
  temperature: "refused-when-thinking",
};
const BUDGETS = { none: null, minimal: "1024", low: "2048", medium: "4096", high: "16384" };

const CLAUDE: ProfileTable = [
  [/^claude-(3-|\w+-4(-[015])?(-\d{8})?$)/, { ...OFF_BY_DEFAULT, levels: BUDGETS }],
  [/^claude-\w+-4-6/, OFF_BY_DEFAULT],
  [/^claude-\w+-4-[78]/, { ...OFF_BY_DEFAULT, temperature: "refused" }],
  [/^claude-sonnet-5-5/, { ...RECENT, reasoningOrder: ["between_tools", "low"], levels: { none: "between_tools" } }],
  [/^claude-(opus-5-5|sonnet-5-6|fable-5(-1)?$)/, { ...RECENT, reasoningOrder: ["low"] }],
  [/^claude-\w+-5/, RECENT],
];

function cacheMinimumOf(model: string): number {
  if (/haiku-4|opus-4-[56]/.test(model)) return 4096;
  return /opus-5|-5-[5-9]/.test(model) ? 512 : 1024;
}

export function anthropicProfile(model: string): Profile {
  return { ...lookUp(CLAUDE, model, UNKNOWN), lacksLogprobs: true, cacheMinimum: cacheMinimumOf(model) };
}
