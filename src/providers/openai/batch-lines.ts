import * as z from "zod";
import { accepted, type BatchFormat, type BatchItem, type Outcome } from "../../core/provider.js";
import type { Access, Remote } from "../access.js";
import { type Attempt, errorOutcome } from "../failures.js";
import { readServerError } from "../server-error.js";
import type { Profile } from "../settings.js";
import { responsesBody, responsesOutcome } from "./responses.js";
import { chatBody, chatOutcome } from "./wire.js";

const usesResponses = ({ vendor, model }: Remote): boolean => vendor.profile(model).usesResponses === true;

export function routeOf(remote: Remote): "/v1/responses" | "/v1/chat/completions" {
  return usesResponses(remote) ? "/v1/responses" : "/v1/chat/completions";
}

/** By the body's own shape, since a gateway may have been asked in the other format. */
export function openaiOutcome(body: unknown, attempt: Attempt): Outcome {
  const isResponse = typeof body === "object" && body !== null && "output" in body && !("choices" in body);
  return (isResponse ? responsesOutcome : chatOutcome)(body, attempt);
}

export function inputLine({ key, request }: BatchItem, remote: Remote): string {
  const body = (usesResponses(remote) ? responsesBody : chatBody)(request, remote);
  return JSON.stringify({ custom_id: key, method: "POST", url: routeOf(remote), body });
}

export const resultSchema = z
  .object({
    custom_id: z.string(),
    response: z.looseObject({ status_code: z.int().optional(), body: z.unknown().optional() }).nullish(),
    error: z.unknown().optional(),
  })
  .refine(({ response, error }) => Boolean(response || error));

export function resultOutcome({ response, error }: z.infer<typeof resultSchema>, attempt: Attempt): Outcome {
  // A request that expired or was cancelled has an error and no status, and is worth sending again.
  const status = response?.status_code ?? (error ? 500 : 200);
  // Early versions of vLLM put the completion in place of the response.
  if (status === 200 && !error) return accepted(openaiOutcome(response?.body ?? response, attempt));
  const body = response?.body ?? (typeof error === "string" ? { error } : error);
  return errorOutcome(readServerError(status, body), attempt);
}

export function batchFormat(remote: Remote, profile: Profile): BatchFormat {
  const endpoint = { url: "The batch runner", source: "the runner's log", query: [], login: null };
  const access: Access = { ...remote, endpoint, key: null };
  return {
    write: (item) => inputLine(item, remote),
    read(value) {
      const result = resultSchema.safeParse(value).data;
      if (!result) return undefined;
      return {
        key: result.custom_id,
        outcome: (manner) => resultOutcome(result, { access, profile, request: { ...manner, messages: [] } }),
      };
    },
  };
}
