import type { Adjustment, Outcome } from "../core/provider.js";
import { isBlank, type Reply } from "../core/reply.js";
import { THINKING_MAX_TOKENS } from "../core/request.js";
import { isEmptyReply } from "./empties.js";
import type { Job } from "./job.js";

export const MOST_ADJUSTMENTS = 16;

/** A filter stopped the request before any model saw it, so it shows nothing about the settings and cost nothing. */
export function isBlockedByFilter(outcome: Outcome): boolean {
  return "reply" in outcome && outcome.reply.finish === "refused" && outcome.reply.usage?.input === 0;
}

/** Whether it is a reply that the settings can be judged by. */
export function showsSettings(outcome: Outcome): boolean {
  return "reply" in outcome && !isEmptyReply(outcome.reply) && !isBlockedByFilter(outcome);
}

/** A model whose thinking is off may still send the tags, with only white space between them. */
function showsThinking(reply: Reply): boolean {
  const hidden = reply.finish === "length" && isBlank(reply);
  return hidden || Boolean(reply.thinking?.trim()) || Boolean(reply.usage?.thinking);
}

/** The settings to try next, if this outcome of a run's first request shows that the present ones will not do. */
export function adjustmentFor(
  { negotiated, asked, settings, warnings }: Job,
  outcome: Outcome,
): Adjustment | undefined {
  if (negotiated) return undefined;
  if ("failure" in outcome) {
    const instead = outcome.failure.kind === "rejected" ? outcome.failure.instead : undefined;
    return asked.maxTokens === null || instead?.settings.maxTokens === asked.maxTokens ? instead : undefined;
  }
  if (asked.maxTokens !== null || settings.maxTokens >= THINKING_MAX_TOKENS) return undefined;
  if (!showsThinking(outcome.reply)) return undefined;
  const what = outcome.reply.finish === "length" ? "Thinking used up" : "The model thinks, which could use up";
  return {
    settings: { ...settings, maxTokens: THINKING_MAX_TOKENS },
    warnings: [
      ...warnings,
      `${what} the ${settings.maxTokens} output tokens, so the cap is ${THINKING_MAX_TOKENS} for this run. Set it with --max-tokens.`,
    ],
  };
}

/** The job's present settings, to go back to if the server has no room for a higher cap. */
export function withRefusedCap({ settings, warnings }: Job): Adjustment {
  const warning = `The model thinks, but the server refuses a cap of ${THINKING_MAX_TOKENS} output tokens, so it stays at ${settings.maxTokens}. If replies are cut off, set --max-tokens.`;
  return { settings, warnings: [...warnings, warning] };
}
