import { lookUp, type Profile, type ProfileTable } from "../settings.js";

const UNKNOWN: Profile = { reasoningOrder: ["minimal", "low"], levels: { none: "0" } };
const BUDGETS = { none: "0", minimal: "512", low: "2048", medium: "4096", high: "16384" };

const GEMINI: ProfileTable = [
  [/^(gemini-(1\.|2\.0)|gemma-[123])/, { reasoningOrder: [null], levels: { none: null } }],
  [/^gemini-2\.5-pro/, { reasoningOrder: ["128"], levels: BUDGETS }],
  [/^gemini-2\.5/, { reasoningOrder: ["0", "512"], levels: BUDGETS }],
  [/^gemini-3(\.1)?-pro/, { ...UNKNOWN, reasoningOrder: ["low"] }],
  [/^gemini-(3\.[78]|4-argon)/, { ...UNKNOWN, reasoningOrder: ["low"], temperature: "ignored" }],
  [/^gemini-(3\.5-flash-lite|3\.[6-9]|[4-9]|.*latest$)/, { ...UNKNOWN, temperature: "ignored" }],
];

export function googleProfile(model: string): Profile {
  // On Vertex a model may be named by its whole resource path.
  return lookUp(GEMINI, model.slice(model.lastIndexOf("/") + 1), UNKNOWN);
}
