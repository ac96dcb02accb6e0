import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type Answer, type Asked, formats, type WireName } from "./formats.js";

/** A reply, an error with a live call's status, or a request that the batch never got to. */
export type Fate = string | Answer | { status: number; message: string } | null;

export interface Item extends Asked {
  key: string;
  fate: Fate;
}

export interface Batch {
  id: string;
  tag?: string;
  endpoint?: string;
  items: Item[];
  running?: boolean;
  /** OpenAI's reason to fail the whole batch. */
  invalid?: { code: string; message: string; line?: number };
}

export type Step = "upload" | "create" | "list" | "check" | "download";
/** "drop" ignores a request; "lose" acts on it and gives no answer; "cut" leaves out the last result;
 * "stall" sends a download and never ends it. */
export type Fault = "drop" | "lose" | "cut" | "stall" | "html" | number | undefined;

const jsonl = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");
const parseLines = (body: string) => body.split(/\r?\n/).flatMap((line) => (line[0] === "{" ? JSON.parse(line) : []));
const isError = (fate) => Boolean(fate?.status);
const isReply = ({ fate }: Item) => fate !== null && !isError(fate);
const asResponse = (text) => ({
  status: "completed",
  output: [{ type: "message", content: [{ type: "output_text", text }] }],
});
const bodyOf = (wire: WireName, { model, fate, usesResponses }) =>
  usesResponses ? asResponse(fate) : formats[wire].write(model, typeof fate === "string" ? { text: fate } : fate);
const expired = ({ items }: Batch) => items.some(({ fate }) => fate === null);

function openaiLine(item) {
  const { key: custom_id, fate } = item;
  if (fate === null) return { custom_id, response: null, error: { code: "batch_expired", message: "Too late." } };
  const body = isError(fate) ? { error: { message: fate.message } } : bodyOf("openai", item);
  return { custom_id, response: { status_code: fate.status ?? 200, body }, error: null };
}

function anthropicResult(item) {
  if (item.fate === null) return { type: "expired" };
  if (!isError(item.fate)) return { type: "succeeded", message: bodyOf("anthropic", item) };
  const type = item.fate.status === 400 ? "invalid_request_error" : "api_error";
  return { type: "errored", error: { type: "error", error: { type, message: item.fate.message } } };
}

function geminiResult(item) {
  const { key, fate } = item;
  if (!isError(fate)) return { metadata: { key }, response: bodyOf("gemini", item) };
  return { metadata: { key }, error: { code: fate.status === 400 ? 3 : 13, message: fate.message } };
}

const views = {
  openai: (batch: Batch) => {
    const { id, tag, items, running, invalid } = batch;
    const common = { id, created_at: Math.floor(Date.now() / 1000), metadata: { olympiq: tag } };
    if (invalid) return { ...common, status: "failed", errors: { data: [invalid] } };
    if (running) return { ...common, status: "in_progress" };
    const completed = items.filter(isReply).length;
    return {
      ...common,
      status: expired(batch) ? "expired" : "completed",
      output_file_id: completed > 0 ? `out-${id}` : null,
      error_file_id: completed < items.length ? `err-${id}` : null,
      request_counts: { total: items.length, completed, failed: items.length - completed },
    };
  },
  anthropic: ({ id, items, running }: Batch) => ({
    id,
    created_at: new Date().toISOString(),
    processing_status: running ? "in_progress" : "ended",
    request_counts: {
      processing: running ? items.length : 0,
      succeeded: running ? 0 : items.length,
      errored: 0,
      canceled: 0,
      expired: 0,
    },
  }),
  gemini: (batch: Batch, cut = false) => {
    const { id, tag, items, running } = batch;
    const state = `BATCH_STATE_${running ? "RUNNING" : expired(batch) ? "EXPIRED" : "SUCCEEDED"}`;
    const inlinedResponses = items
      .filter(({ fate }) => fate !== null)
      .map(geminiResult)
      .reverse()
      .slice(cut ? 1 : 0);
    const output = running ? undefined : { inlinedResponses: { inlinedResponses } };
    return { name: `batches/${id}`, metadata: { displayName: tag, state, output } };
  },
};

function stepOf(method: string, path: string): Step | undefined {
  if (method === "POST") {
    if (path.endsWith("/files")) return "upload";
    return /\/batches$|:batchGenerateContent$/.test(path) ? "create" : undefined;
  }
  if (path.endsWith("/batches")) return "list";
  return /\/(content|results)$/.test(path) ? "download" : "check";
}

/** A vendor's Batch API on loopback. Results come in reverse order, lists a batch to a page, and live calls fail. */
export async function startBatchServer(wire: WireName, answer: (asked: Asked) => Fate) {
  const files: string[] = [];
  const vendor = {
    url: "",
    batches: [] as Batch[],
    onStep: (_step: Step): Fault | Promise<Fault> => undefined,
    onCreate: (_batch: Batch): void => {},
    /** The keys of the requests that were billed, a key for each time. */
    billed: () =>
      vendor.batches.flatMap(({ items, invalid }) => (invalid ? [] : items.filter(isReply).map(({ key }) => key))),
  };

  function create(body, path: string) {
    const requests = {
      openai: () => parseLines(files[body.input_file_id.slice(5)]).map((line) => [line.custom_id, line.body]),
      anthropic: () => body.requests.map((each) => [each.custom_id, each.params]),
      gemini: () => body.batch.inputConfig.requests.requests.map((each) => [each.metadata.key, each.request]),
    }[wire]();
    const items = requests.map(([key, request]) => {
      const usesResponses = body.endpoint === "/v1/responses";
      const sent = usesResponses ? { ...request, messages: request.input } : request;
      const asked = formats[wire].read(sent, path.replace("batchGenerate", "generate"));
      return { key, ...asked, usesResponses, fate: answer(asked) };
    });
    const batch = {
      id: `b${vendor.batches.length}`,
      tag: body.metadata?.olympiq ?? body.batch?.displayName,
      endpoint: body.endpoint,
      items,
    };
    vendor.batches.push(batch);
    vendor.onCreate(batch);
    return views[wire](batch);
  }

  function list(query: URLSearchParams) {
    const after = query.get("after") ?? query.get("after_id") ?? query.get("pageToken");
    const at = (after ? vendor.batches.findIndex(({ id }) => id === after) : vendor.batches.length) - 1;
    const batch = vendor.batches[at];
    const data = batch ? [views[wire](batch)] : [];
    if (wire === "gemini") return { operations: data, nextPageToken: at > 0 ? batch.id : undefined };
    return { data, has_more: at > 0, last_id: batch?.id };
  }

  function act(step: Step, { pathname: path, searchParams }: URL, body: string, cut: boolean) {
    if (step === "upload") return { id: `file-${files.push(body) - 1}` };
    if (step === "create") return create(JSON.parse(body), path);
    if (step === "list") return list(searchParams);
    const batch = vendor.batches.find(({ id }) => path.split(/[/-]/).includes(id));
    if (!batch) return undefined;
    if (step === "check") return views[wire](batch, cut);
    const lines =
      wire === "openai"
        ? batch.items.filter((item) => isReply(item) === path.includes("out-")).map(openaiLine)
        : batch.items.map((item) => ({ custom_id: item.key, result: anthropicResult(item) }));
    return jsonl(lines.reverse().slice(cut ? 1 : 0));
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, vendor.url);
    const body = await text(request).catch(() => undefined);
    const step = stepOf(request.method, url.pathname);
    const fault = body === undefined ? "drop" : step ? await vendor.onStep(step) : 404;
    if (fault === "drop") return response.destroy();
    if (fault === "html") return response.writeHead(200, { "content-type": "text/html" }).end("<h1>Hello</h1>");
    const result = typeof fault === "number" ? undefined : act(step, url, body, fault === "cut");
    if (fault === "lose") return response.destroy();
    const status = result !== undefined ? 200 : typeof fault === "number" ? fault : 404;
    response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" });
    if (fault === "stall") return response.write(result);
    response.end(typeof result === "string" ? result : JSON.stringify(result ?? { error: { message: "Not now" } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  vendor.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return vendor;
}

/** What `vllm run-batch` writes for an input file. */
export function runBatchFile(input: string, answer: (asked: Asked) => Fate, run = "0"): string {
  const lines = parseLines(input).flatMap(({ custom_id, body }) => {
    const asked = formats.openai.read(body);
    // biome-ignore lint/suspicious/noExplicitAny: the error's fields are read only if it is one
    const fate: any = answer(asked);
    if (fate === null) return [];
    const response = {
      status_code: fate.status ?? 200,
      body: isError(fate) ? null : bodyOf("openai", { ...asked, fate }),
    };
    const error = isError(fate) ? { error: { message: fate.message, code: fate.status } } : null;
    return { id: `vllm-${run}-${custom_id}`, custom_id, response, error };
  });
  return jsonl(lines.reverse());
}
