import type { GenerateContentParameters, ThinkingConfig, ThinkingLevel } from "@google/genai";
import * as z from "zod";
import type { Outcome } from "../../core/provider.js";
import type { Reply } from "../../core/reply.js";
import type { Request } from "../../core/request.js";
import type { Access } from "../access.js";
import { type Attempt, interruptedOutcome, malformedOutcome } from "../failures.js";
import {
  count,
  logprob,
  optionalText,
  orNull,
  replyFrom,
  toolCallsField,
  toolCallWith,
  withLogprobs,
} from "../reply-fields.js";
import { budgetOf, splitSystem } from "../settings.js";

function thinkingConfig(reasoning: string): ThinkingConfig {
  const thinkingBudget = budgetOf(reasoning);
  return thinkingBudget === undefined
    ? { thinkingLevel: reasoning.toUpperCase() as ThinkingLevel }
    : { thinkingBudget };
}

/** In the SDK's shape, which its live and batch calls share. */
export function generateBody(request: Request, { model }: Pick<Access, "model">): GenerateContentParameters {
  const { temperature, maxTokens, reasoning, logprobs } = request.settings;
  const { system, turns } = splitSystem(request);
  return {
    model,
    contents: turns.map(({ role, content, echo }) => ({
      role: role === "user" ? role : "model",
      parts: echo ? JSON.parse(echo) : [{ text: content }],
    })),
    config: {
      ...(system !== undefined && { systemInstruction: system }),
      ...(temperature !== null && { temperature }),
      maxOutputTokens: maxTokens,
      ...(logprobs && { responseLogprobs: true }),
      ...(reasoning !== null && { thinkingConfig: thinkingConfig(reasoning) }),
    },
  };
}

const partSchema = z.object({
  text: z.string().optional(),
  thought: z.boolean().nullish(),
  thoughtSignature: z.string().optional().catch(undefined),
  functionCall: orNull(toolCallWith("args")),
});

// Google's JSON leaves out a field that is 0 or empty.
const chosenSchema = z.object({ token: z.string().default(""), logProbability: logprob.default(0) });

const responseSchema = z.object({
  modelVersion: optionalText,
  promptFeedback: z.object({ blockReason: optionalText }).nullish(),
  candidates: z
    .array(
      z.object({
        content: z.object({ parts: z.array(partSchema).nullish() }).nullish(),
        finishReason: optionalText,
        logprobsResult: orNull(z.object({ chosenCandidates: z.array(chosenSchema) })),
      }),
    )
    .nullish(),
  usageMetadata: orNull(
    z.object({
      promptTokenCount: z.number().nonnegative(),
      cachedContentTokenCount: count,
      candidatesTokenCount: count,
      thoughtsTokenCount: count,
    }),
  ),
});

/** A call to a tool that was never offered is the model's own doing, so it counts as its reply. */
const STOPPED = /^(STOP|MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL)$/;
const REFUSED =
  /^(IMAGE_)?(SAFETY|RECITATION|PROHIBITED_CONTENT|BLOCKLIST|SPII|LANGUAGE|OTHER|MODEL_ARMOR|ESCALATION)$/;
const ACCOUNT_DISABLED = "PUP_LIMITED_DISABLED";

/** Undefined for an unknown reason, because Google reports its own faults here too and keeps adding values. */
function finishOf(reason: string | null): Reply["finish"] | undefined {
  if (reason === null || STOPPED.test(reason)) return "stop";
  if (reason === "MAX_TOKENS" || reason === "CONTINUATION") return "length";
  return REFUSED.test(reason) ? "refused" : undefined;
}

export function generateOutcome(body: unknown, attempt: Attempt): Outcome {
  const response = responseSchema.safeParse(body).data;
  const candidate = response?.candidates?.[0];
  const parts = candidate?.content?.parts ?? [];
  const blocked = response?.promptFeedback?.blockReason;
  const reason = blocked ?? candidate?.finishReason ?? null;
  if (!response || (!reason && parts.length === 0)) return malformedOutcome(body, attempt);
  const finish = blocked ? "refused" : finishOf(reason);
  if (!finish) return interruptedOutcome(String(reason), attempt, reason === ACCOUNT_DISABLED ? 403 : 200);

  const usage = response.usageMetadata;
  const thinking = parts.map(({ text = "", thought }) => (thought ? text : "")).join("");
  // A signature holds only on the part that it came with. A turn that called a tool goes back in words.
  const isSigned = parts.some((part) => part.thoughtSignature) && parts.some(({ text, thought }) => text && !thought);
  const echo = isSigned && !parts.some((part) => part.functionCall) && parts.map(({ functionCall, ...part }) => part);
  const reply = replyFrom(attempt, echo, {
    text: parts.map(({ text = "", thought }) => (thought ? "" : text)).join(""),
    thinking,
    ...toolCallsField(parts.map(({ functionCall }) => functionCall)),
    finish,
    vendorFinish: reason,
    usage: usage && {
      input: usage.promptTokenCount,
      cacheRead: usage.cachedContentTokenCount,
      cacheWrite: 0,
      output: usage.candidatesTokenCount + usage.thoughtsTokenCount,
      thinking: usage.thoughtsTokenCount,
    },
    servedModel: response.modelVersion,
  });
  const chosen = candidate?.logprobsResult?.chosenCandidates;
  return {
    reply: withLogprobs(
      reply,
      chosen?.map((each) => [each.token, each.logProbability]),
    ),
  };
}
