import OpenAI from "openai";
import { type Access, usesOwnKey } from "../access.js";
import { type Adapter, NO_TIMEOUT, type Send, statusOf } from "../remote.js";
import { withoutSdkVariables } from "../secrets.js";
import { openaiBatches, withUploads } from "./batch.js";
import { openaiOutcome } from "./batch-lines.js";
import { responsesBody } from "./responses.js";
import { chatBody } from "./wire.js";

function clientFor(access: Access, fetch: typeof globalThis.fetch): OpenAI {
  const { vendor, endpoint, key, env } = access;
  const account = vendor.priceId === "openai" && usesOwnKey(access) ? { ...env } : {};
  return withoutSdkVariables(
    () =>
      new OpenAI({
        baseURL: endpoint.url,
        // The SDK insists on a key, but lets its header be removed.
        apiKey: key?.value ?? "none",
        defaultHeaders: key ? {} : { Authorization: null },
        organization: account.OPENAI_ORG_ID?.trim() || null,
        project: account.OPENAI_PROJECT_ID?.trim() || null,
        maxRetries: 0,
        timeout: NO_TIMEOUT,
        logLevel: "off",
        fetch,
      }),
  );
}

function open(access: Access, fetch: typeof globalThis.fetch): Send {
  const client = clientFor(access, fetch);
  let usesResponses = access.vendor.profile(access.model).usesResponses;
  const chat: Send = (request, signal) => client.post("/chat/completions", { body: chatBody(request, access), signal });
  return async (request, signal) => {
    if (!usesResponses) return chat(request, signal);
    try {
      return await client.post("/responses", { body: responsesBody(request, access), signal });
    } catch (error) {
      // A gateway may serve such a model only by translating Chat Completions.
      const isAbsent = [404, 405, 501].includes(statusOf(error) ?? 0) && access.endpoint.url !== access.vendor.url;
      if (!isAbsent || access.vendor.name !== "openai") throw error;
      const body = await chat(request, signal);
      usesResponses = false;
      return body;
    }
  };
}

export const adapter: Adapter = {
  open,
  read: openaiOutcome,
  openBatches: (access, fetch, attemptOf) => openaiBatches(clientFor(access, withUploads(fetch)), access, attemptOf),
};
