/** Chooses the settings to try next when a server refuses a request. */
import type { Adjustment } from "../core/provider.js";
import { type Request, type Settings, THINKING_MAX_TOKENS } from "../core/request.js";
import type { ServerError } from "./server-error.js";
import { capFor, explain, type Profile, type Reasoning } from "./settings.js";

/** What a server objected to. "unroutable" is OpenRouter's objection to some parameter, which it does not name. */
export type Objection =
  "logprobs" | "temperature" | "small-cap" | "cap-field" | "reasoning" | "system" | "too-long" | "unroutable" | "other";

const CAP = /max_(completion_|output_)?tokens|maxOutputTokens/i;
const TOO_SMALL = /higher max|limit was reached|below minimum|too (small|low)|must be (greater|at least [\d,]{2})/i;
const TOO_LONG = /context[ _](length|size|window)|prompt is too long|request too large/i;
const UNSUPPORTED = /unsupported|not supported|unrecognized|unknown|unexpected|not permitted|extra_forbidden/i;
const REASONING = /reasoning|thinking|effort|budget|output_config|chat_template_kwargs/i;
const TEMPLATE_SWITCH = /chat_template_kwargs|enable_thinking/i;
const NO_SYSTEM =
  /system (role|message|prompt|instruction)s?\b.{0,30}\b(not|unsupported)|support\b.{0,20}\bsystem|developer instruction|roles must alternate|only user and assistant roles/i;
const MUST_THINK =
  /(cannot|can't|not) be (disabled|turned off|switched off)|is mandatory|always (on|enabled)|only works in thinking/i;
/** Google's whole answer to a budget of 0, from a model that must think. */
const BARE_OBJECTION = /^Request contains an invalid argument\.?$/;
/** The field itself is refused, so no other value of it is worth trying. */
const NO_SUCH_FIELD =
  /(unsupported|unrecognized|unknown)[ _](request )?(parameter|argument|field|name)|extra inputs|thinking( level)? is not (supported|enabled)|not support thinking/i;

/** A message may mention other settings, so `param` comes first. Links are removed, as they often name one too. */
function subjectOf({ param, message }: ServerError): string {
  return param ?? message.replace(/https?:\/\/\S+/g, "");
}

export function objectionOf(error: ServerError): Objection {
  const { message, codes } = error;
  const words = `${codes.join(" ")} ${message}`;
  const subject = subjectOf(error);
  if (TOO_LONG.test(words)) return "too-long";
  if (/no endpoints found that can handle/i.test(message)) return "unroutable";
  if (/log_?probs|log[ -]probabilit/i.test(subject)) return "logprobs";
  // Anthropic's older API version is asked for only in order to send a temperature.
  if (/temperature|anthropic-version/i.test(subject)) return "temperature";
  if (CAP.test(subject) && TOO_SMALL.test(message)) return "small-cap";
  if (CAP.test(subject) && UNSUPPORTED.test(words)) return "cap-field";
  if (NO_SYSTEM.test(message)) return "system";
  return REASONING.test(subject) || BARE_OBJECTION.test(message) ? "reasoning" : "other";
}

function withReasoning({ settings, asked }: Request, reasoning: Reasoning | undefined): Settings | undefined {
  if (asked.reasoning !== null || reasoning === undefined || reasoning === settings.reasoning) return undefined;
  const { refusedField, ...rest } = settings;
  return { ...rest, reasoning, maxTokens: capFor(reasoning, asked) };
}

/** Keeps one of two switches for thinking. Unless the server names only the standard one, the template's goes. */
function withOneSwitch(error: ServerError, { settings, asked }: Request, profile: Profile): Settings | undefined {
  if (!profile.twoSwitches || settings.reasoning !== "none" || settings.refusedField) return undefined;
  const subject = subjectOf(error);
  if (TEMPLATE_SWITCH.test(subject) || !/effort/i.test(subject))
    return { ...settings, refusedField: "chat_template_kwargs" };
  // Many servers ignore the template's switch, so it cannot stand in for a --reasoning that the user gave.
  return asked.reasoning === null ? { ...settings, refusedField: "reasoning_effort" } : undefined;
}

function withoutTemperature(settings: Settings): Settings | undefined {
  // Above 1 the value may simply be out of range, which is for the user to correct.
  return settings.temperature === null || settings.temperature > 1 ? undefined : { ...settings, temperature: null };
}

function withoutLogprobs({ logprobs, ...rest }: Settings): Settings | undefined {
  return logprobs && rest;
}

/** After a vague refusal, dropping reasoning did not help. So restore it, now that another setting is dropped. */
function restoreReasoning(
  request: Request,
  { reasoningOrder }: Profile,
  settings: Settings | undefined,
): Settings | undefined {
  return settings && (withReasoning({ ...request, settings }, reasoningOrder[0]) ?? settings);
}

function nextSettings(error: ServerError, request: Request, profile: Profile): Settings | undefined {
  const { settings } = request;
  const { reasoningOrder } = profile;
  const oneSwitch = withOneSwitch(error, request, profile);
  switch (objectionOf(error)) {
    case "logprobs":
      return withoutLogprobs(settings);
    case "temperature":
      return withoutTemperature(settings);
    case "small-cap":
      return settings.maxTokens < THINKING_MAX_TOKENS ? { ...settings, maxTokens: THINKING_MAX_TOKENS } : undefined;
    case "cap-field":
      if (!settings.maxTokensField || settings.maxTokensField !== profile.maxTokensField) return undefined;
      return {
        ...settings,
        maxTokensField: settings.maxTokensField === "max_tokens" ? "max_completion_tokens" : "max_tokens",
      };
    case "system":
      return settings.systemRole ? { ...settings, systemRole: false } : undefined;
    case "reasoning":
      if (settings.logprobs && BARE_OBJECTION.test(error.message)) return withoutLogprobs(settings);
      if (settings.reasoning === null) return undefined;
      if (profile.unknownServer && settings.reasoning === "none" && MUST_THINK.test(error.message))
        return withReasoning(request, "low");
      if (oneSwitch) return oneSwitch;
      if (NO_SUCH_FIELD.test(error.message) || !reasoningOrder.includes(settings.reasoning))
        return withReasoning(request, null);
      return withReasoning(request, reasoningOrder[reasoningOrder.indexOf(settings.reasoning) + 1] ?? null);
    case "unroutable":
      return (
        withReasoning(request, null) ??
        restoreReasoning(request, profile, withoutLogprobs(settings) ?? withoutTemperature(settings))
      );
    case "too-long":
      // Only one question is at fault, and a fallback would change the settings for all.
      return undefined;
    case "other":
      if (!profile.unknownServer) return withoutLogprobs(settings);
      return oneSwitch ?? withReasoning(request, null) ?? restoreReasoning(request, profile, withoutLogprobs(settings));
  }
}

/** The settings to try after a refusal. No settings are offered twice, so the fallbacks always end. */
export function nextFallback(error: ServerError, request: Request, profile: Profile): Adjustment | undefined {
  const settings = nextSettings(error, request, profile);
  return settings && explain(settings, request.asked, profile);
}
