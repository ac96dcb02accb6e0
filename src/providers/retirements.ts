/** Retirement dates that vendors have announced, as reported in December 2026. */
import type { Target } from "../core/request.js";
import { vendorNamed } from "./vendors.js";

const RETIREMENTS: [pattern: RegExp, date: string, successor: string][] = [
  [/^(gpt-4o-2024-05-13|gpt-4-turbo|gpt-3\.5-turbo|gpt-4\.1-nano|gpt-4(-0613)?$)/, "2026-10-23", "gpt-6-luna"],
  [/^(o1|o1-pro|o3-mini|o4-mini)($|-20)/, "2026-10-23", "gpt-6-sol"],
  [/^(o3|o3-pro|gpt-5|gpt-5-(mini|nano|pro))($|-20)/, "2026-12-11", "gpt-6-sol"],
  [/^gpt-4(o|\.1)(-mini)?($|-20)/, "2027-01-14", "gpt-6-luna"],
  [/^claude-3-5-sonnet/, "2025-10-28", "claude-sonnet-4-6"],
  [/^claude-3-haiku/, "2026-04-19", "claude-haiku-4-5"],
  [/^claude-sonnet-4-5/, "2026-11-30", "claude-sonnet-5-5"],
  [/^claude-opus-4-5/, "2027-01-22", "claude-opus-5-6"],
  [/^gemini-1\.5-(pro|flash)-001/, "May 2025", "gemini-3.5-flash"],
];

const entryFor = (model: string): (typeof RETIREMENTS)[number] | undefined =>
  RETIREMENTS.find(([pattern]) => pattern.test(model));

/** What to tell someone whose model was not found, if it is known why. */
export function whyNotFound(model: string): string | undefined {
  const known = entryFor(model);
  if (known) return `Its retirement date is ${known[1]}. Try a current model, such as ${known[2]}.`;
  if (/^gemini-(1\.|2\.|4-argon)/.test(model)) return "It may be retired or closed to new users. Try gemini-3.5-flash.";
  return undefined;
}

/** What to tell someone before a run. A deployment or an open model that merely shares the name gets nothing. */
export function retirementWarning({ provider, model }: Target): string | undefined {
  const known = vendorNamed(provider)?.priceId ? entryFor(model) : undefined;
  if (!known) return undefined;
  const [, date, successor] = known;
  return `The announced retirement date of ${model} is ${date}. After it, a run cannot be finished or repeated. A current model is ${successor}.`;
}
