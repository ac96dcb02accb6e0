/** Turns error responses and network errors into a Failure, whose message says what to do. */
import { codeOf, messageOf } from "../core/errors.js";
import type { Failure, Outcome } from "../core/provider.js";
import { NO_USAGE } from "../core/reply.js";
import type { Request } from "../core/request.js";
import type { Access } from "./access.js";
import { nextFallback, type Objection, objectionOf } from "./fallback.js";
import { proxyBehind, proxyVariables } from "./http.js";
import { whyNotFound } from "./retirements.js";
import { quote } from "./secrets.js";
import { readServerError, type ServerError } from "./server-error.js";
import type { Profile } from "./settings.js";

/** One try at a request, with all that is needed to interpret its response. */
export interface Attempt {
  access: Access;
  profile: Profile;
  request: Request;
}

const BLOCKED = /^(content_filter|content_policy_violation|ResponsibleAIPolicyViolation|(bio|cyber)_policy)$/;
/** The filters of OpenAI and OpenRouter, Anthropic, and Azure behind a gateway, which have no code of their own. */
const BLOCKED_WORDS =
  /your (prompt|input) was flagged|output blocked by content filtering|Azure OpenAI's content management/i;
const CLOSED = /^(API_KEY_INVALID|invalid_api_key|FAILED_PRECONDITION|organization_on_hold)$/;
const NO_MONEY =
  /^(insufficient_quota|credit_balance_exhausted|budget_exceeded|billing_\w+)$|_(spend|usage)_limit_(exceeded|reached)$/;
const NO_MODEL_CODE = /^(model_not_found|model_decommissioned|DeploymentNotFound|unknown_model|invalid_model)$/;
const NO_MODEL = /not a valid model|(invalid|unknown) model|model \S+ (does not exist|(is |was )?not found)/i;

const NO_CHAT =
  /only (supported|available) (in|on|through|via|with) (the )?\S*responses|not a chat model|model\b.{0,60}\bnot (supported|accessible) (in|on|via) (the )?\S*chat\/completions|chatCompletion operation does not work/i;
const NO_QUOTA = /\blimit: 0(?![\d.]?\d)/;

const ADVICE: Partial<Record<Objection, string>> = {
  temperature: " Change --temperature.",
  "small-cap": " Raise --max-tokens.",
  "too-long": " Shorten the prompt, or lower --max-tokens.",
  reasoning: " Try another --reasoning.",
};

const has = ({ codes }: ServerError, pattern: RegExp): boolean => codes.some((code) => pattern.test(code));

function isOutOfMoney(error: ServerError): boolean {
  const { status, message } = error;
  if (status === 402 || has(error, NO_MONEY)) return true;
  // Gemini says "quota" and "billing" for a per-minute limit too, so those words prove nothing.
  if (status === 429) return /credits are depleted|spending cap/i.test(message);
  return status === 400 && /credit balance|usage limits/i.test(message);
}

/** A temporary limit: OpenRouter has reserved the credit for calls in flight, or a batch queue is full. */
function isAtCapacity(error: ServerError): boolean {
  return (error.status === 402 && /in-flight/i.test(error.message)) || has(error, /^token_limit_exceeded$/);
}

function isDailyQuota(error: ServerError): boolean {
  if (error.status !== 429) return false;
  return has(error, /PerDay/) || (!has(error, /PerMinute/) && /\bper[ -]day\b/i.test(error.message));
}

function isUnknownModel(error: ServerError): boolean {
  const { status, message, fromApi } = error;
  if (has(error, NO_MODEL_CODE)) return true;
  if (status === 400) return NO_MODEL.test(message);
  if (!fromApi || (status !== 404 && status !== 410)) return false;
  return /model|deployment|no endpoints found for/i.test(message) && !/\b(url|route|POST)\b/.test(message);
}

function keyAdvice({ vendor, key, flagPrefix }: Access): string {
  if (key) return `Check ${key.variable}, and that it may use this model.`;
  if (vendor.googleLogin) return "Check GOOGLE_CLOUD_PROJECT, and that your Google login may use Vertex AI there.";
  return `If it needs a key, put that in a variable and name it with ${flagPrefix}api-key-env.`;
}

function modelAdvice({ vendor, model }: Access): string {
  const known = vendor.unknownModelAdvice?.(model) ?? whyNotFound(model);
  return known ?? "It is misspelt, retired or closed to your account. Check --model.";
}

function urlAdvice({ vendor, endpoint }: Access): string {
  const shape = vendor.wire === "openai" ? "usually ends in /v1" : "should stop before the API version";
  return `Check ${endpoint.source}, which ${shape}.`;
}

function proxyAdvice({ env }: Access): string {
  const proxies = proxyVariables(env).join(" and ");
  return proxies && ` The fault may lie with the proxy in ${proxies}, which NO_PROXY can bypass.`;
}

function classify(error: ServerError, { access, profile, request }: Attempt): Failure {
  const { status, retryAfterMs } = error;
  const { url } = access.endpoint;
  const said = `(${[`HTTP ${status}`, quote(error.message, access)].filter(Boolean).join(": ")})`;
  const fatal = (message: string): Failure => ({ kind: "fatal", message });
  const wait = retryAfterMs === undefined ? {} : { retryAfterMs };
  const objection = objectionOf(error);
  // A proxy's own error page is no API's error.
  const orProxy = error.fromApi ? "" : proxyAdvice(access);
  const rejected = (): Failure => {
    const instead = nextFallback(error, request, profile);
    const message = `${url} rejected the request ${said}.${ADVICE[objection] ?? ""}`;
    return { kind: "rejected", message, ...(instead && { instead }) };
  };
  const limited: Failure = { kind: "rate-limit", message: `${url} is limiting the rate ${said}.`, ...wait };

  if (isAtCapacity(error)) return limited;
  if (isOutOfMoney(error)) return fatal(`The account at ${url} has no credit or budget left ${said}. Add some.`);
  if (status === 429 && NO_QUOTA.test(error.message)) {
    return fatal(
      `The account at ${url} has no quota at all for ${access.model} ${said}. Enable billing, or change model.`,
    );
  }
  // One request exceeds the allowance for a whole minute, so waiting cannot help.
  if (status === 429 && /request too large/i.test(error.message)) return rejected();
  if (isDailyQuota(error)) return fatal(`The daily quota at ${url} is spent ${said}. Run again when it resets.`);
  if (status === 429) return limited;
  if (NO_CHAT.test(error.message)) {
    return fatal(
      `${access.model} does not take Chat Completions ${said}. Give --model openai-responses:${access.model} to use the Responses API.`,
    );
  }
  if (status < 500 && /anthropic-workspace-id/i.test(error.message)) {
    return fatal(
      `${url} needs a valid workspace ${said}. Set ANTHROPIC_WORKSPACE_ID, with the key in ANTHROPIC_API_KEY.`,
    );
  }
  // llama.cpp reports a chat template's refusal as a 500.
  if (objection === "unroutable" || (status === 500 && objection === "system")) return rejected();
  // OpenAI refuses logprobs with a 403, even when the key is valid.
  if (objection === "logprobs" && request.settings.logprobs) return rejected();
  if (isUnknownModel(error)) return fatal(`${url} does not serve ${access.model} ${said}. ${modelAdvice(access)}`);
  if (status === 401 || status === 403 || has(error, CLOSED)) {
    return fatal(`${url} refused access ${said}. ${keyAdvice(access)}${orProxy}`);
  }
  if (status === 407) return fatal(`The proxy refused access ${said}. Check HTTPS_PROXY and HTTP_PROXY.`);
  if ((status >= 300 && status < 400) || [404, 405, 410, 501].includes(status)) {
    return fatal(`No API answers at ${url} ${said}. ${urlAdvice(access)}${orProxy}`);
  }
  if (status >= 400 && status < 500 && ![408, 409, 425, 499].includes(status)) return rejected();
  return { kind: "transient", message: `${url} failed ${said}.${orProxy}`, ...wait };
}

/** What an error response means. A prompt that a filter blocked is an outcome to record, not a failure. */
export function errorOutcome(error: ServerError, attempt: Attempt): Outcome {
  // A web filter's page may use the same words, but that is not the model refusing.
  const flagged = error.fromApi && (error.status === 400 || error.status === 403) && BLOCKED_WORDS.test(error.message);
  const vendorFinish = error.codes.find((code) => BLOCKED.test(code)) ?? (flagged ? "moderation" : undefined);
  if (!vendorFinish) return { failure: classify(error, attempt) };
  return { reply: { text: "", finish: "refused", vendorFinish, usage: NO_USAGE, servedModel: null } };
}

/** The server broke off, so the text is not the model's whole answer. */
export function interruptedOutcome(vendorFinish: string, attempt: Attempt, status = 200): Outcome {
  return errorOutcome(readServerError(status, { error: `The reply ended with "${vendorFinish}"` }), attempt);
}

/** What a 200 means when its body is not a reply. */
export function malformedOutcome(body: unknown, attempt: Attempt): Outcome {
  const isError = typeof body === "object" && body !== null && "error" in body && Boolean(body.error);
  if (isError) return errorOutcome(readServerError(200, body), attempt);
  const { access } = attempt;
  const message = `${access.endpoint.url} sent something that is not a reply. ${urlAdvice(access)}`;
  return { failure: { kind: "transient", message } };
}

/** An error and its causes, outermost first. */
export function causesOf(error: unknown): unknown[] {
  const causes = [error];
  for (let last = error; last instanceof Error && causes.length < 8; causes.push(last)) {
    last = last.cause ?? (last instanceof AggregateError ? last.errors[0] : undefined);
    if (last === undefined) break;
  }
  return causes;
}

const UNREACHABLE: [code: RegExp, advice: string][] = [
  [/^ECONNREFUSED$/, "Start the server, or check"],
  [/^(ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)$/, "Check the network, HTTPS_PROXY and"],
  [/CERT|^UNABLE_TO_/, "If you trust its certificate, name it in NODE_EXTRA_CA_CERTS; else check"],
  [/^(EPROTO|ERR_SSL_\w+)$/, "It may speak http and not https, so check"],
];

/** undici gives the status of a refused tunnel only in words. */
const REFUSED_TUNNEL = /^Proxy response \((40[137])\)/;

/** A call got no response. If the server has answered before it is probably down for now; if not, the URL is wrong. */
export function networkFailure(error: unknown, access: Access, hasAnswered: boolean): Failure {
  const { url, source } = access.endpoint;
  const causes = causesOf(error);
  const code = causes.map(codeOf).findLast(Boolean);
  const advice = UNREACHABLE.find(([pattern]) => pattern.test(code ?? ""))?.[1];
  const reason = quote(messageOf(causes.at(-1)), access) || code;
  const proxies = proxyVariables(access.env).join(" and ");
  const status = REFUSED_TUNNEL.exec(reason ?? "")?.[1];
  if (status)
    return {
      kind: "fatal",
      message: `The proxy refused access to ${url} (HTTP ${status}). Check ${proxies}, or bypass it with NO_PROXY.`,
    };
  const unreached = advice && causes.map((cause) => proxyBehind(cause, access.env)).find(Boolean);
  const kind = hasAnswered ? "transient" : "fatal";
  if (unreached)
    return {
      kind,
      message: `Cannot reach the proxy (${reason}). Check ${unreached}, or name the host of ${url} in NO_PROXY.`,
    };
  if (!advice) return { kind: "transient", message: `The call to ${url} failed (${reason}).${proxyAdvice(access)}` };
  return { kind, message: `Cannot reach ${url} (${reason}). ${advice} ${source}.${proxyAdvice(access)}` };
}
