import { setTimeout as sleep } from "node:timers/promises";
import { type OpenAI, toFile } from "openai";
import type { Failure, Outcome } from "../../core/provider.js";
import type { Access } from "../access.js";
import { expectResults, isLongBefore, readResults, unanswered } from "../batch-results.js";
import { type Attempt, errorOutcome } from "../failures.js";
import type { AttemptOf, VendorBatches } from "../remote.js";
import { readServerError } from "../server-error.js";
import { inputLine, resultOutcome, resultSchema, routeOf } from "./batch-lines.js";

/** Azure may write a status with a capital. */
const ENDED = /^(completed|failed|expired|cancelled)$/i;
const FILE_POLL_MS = 500;

/** Sends a form as text, which the direct and the proxied transport both take. */
export function withUploads(send: typeof fetch): typeof fetch {
  const upload: typeof fetch = async (input, init) => {
    if (!(init?.body instanceof FormData)) return send(input, init);
    const form = new Response(init.body);
    const headers = new Headers(init.headers);
    headers.set("content-type", form.headers.get("content-type") ?? "");
    return send(input, { ...init, headers, body: await form.text() });
  };
  // Without this property the SDK tries the function out on a data URL.
  return Object.assign(upload, { Response });
}

function whyUnanswered({ id, status, errors }: OpenAI.Batch, attempt: Attempt): Failure {
  const error = errors?.data?.[0];
  if (status.toLowerCase() !== "failed" || !error) return unanswered(id, status);
  const outcome = errorOutcome(readServerError(400, { error }), attempt);
  if ("reply" in outcome) return unanswered(id, status);
  const where = error.line ? ` at line ${error.line}` : "";
  return { ...outcome.failure, message: `Batch ${id} failed validation${where}. ${outcome.failure.message}` };
}

/** Uploads a batch's input and waits until it is processed, because Azure refuses a batch whose file is pending. */
async function uploadInput(client: OpenAI, name: string, lines: string, signal: AbortSignal): Promise<string> {
  let file = await client.files.create({ file: await toFile(Buffer.from(lines), name), purpose: "batch" }, { signal });
  while (/^(pending|(not)?running)$/i.test(file.status)) {
    await sleep(FILE_POLL_MS, undefined, { signal });
    file = await client.files.retrieve(file.id, { signal });
  }
  return file.id;
}

async function* download(
  client: OpenAI,
  batch: OpenAI.Batch,
  attempt: Attempt,
  signal: AbortSignal,
): AsyncGenerator<[string, Outcome]> {
  const found = new Set<string>();
  for (const file of [batch.error_file_id, batch.output_file_id]) {
    if (!file) continue;
    for await (const result of readResults(await client.files.content(file, { signal }), resultSchema)) {
      found.add(result.custom_id);
      yield [result.custom_id, resultOutcome(result, attempt)];
    }
  }
  const { completed = 0, failed = 0 } = batch.request_counts ?? {};
  expectResults(found.size, completed + (batch.error_file_id ? failed : 0));
}

export function openaiBatches(client: OpenAI, access: Access, attemptOf: AttemptOf): VendorBatches {
  // The SDK's type allows only OpenAI's own routes.
  const endpoint = (access.vendor.batchRoute ?? routeOf(access)) as ReturnType<typeof routeOf>;
  return {
    limits: { requests: 50_000, bytes: 200e6 },

    async submit({ tag }, items, signal) {
      const lines = items.map((item) => `${inputLine(item, access)}\n`).join("");
      const file = await uploadInput(client, `${tag}.jsonl`, lines, signal);
      const batch = await client.batches.create(
        { input_file_id: file, endpoint, completion_window: "24h", metadata: { olympiq: tag } },
        { signal },
      );
      return batch.id;
    },

    async find({ tag, time }, signal) {
      for await (const batch of client.batches.list({ limit: 100 }, { signal })) {
        if (batch.metadata?.olympiq === tag) return { id: batch.id };
        // Only OpenAI is known to list the newest first, so other vendors' lists are read to the end.
        if (access.vendor.name === "openai" && isLongBefore(batch.created_at * 1000, time)) break;
      }
      return "absent";
    },

    async collect(id, trace, signal) {
      const batch = await client.batches.retrieve(id, { signal });
      if (typeof batch.status !== "string") throw new SyntaxError("Not a batch");
      if (!ENDED.test(batch.status)) return null;
      const attempt = attemptOf(trace);
      return { outcomes: download(client, batch, attempt, signal), rest: whyUnanswered(batch, attempt) };
    },
  };
}
