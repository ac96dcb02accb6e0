/** What real services send, beyond the plain formats, and what the command makes of it. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { resolveModel } from "../../src/providers/models.js";
import { startBatchServer } from "../support/batch-server.js";
import { bench, olympiq, scratch, start } from "../support/cli.js";
import { formats } from "../support/formats.js";
import { about, knowsAll } from "../support/models.js";
import { connect, KEYS, listen, refusal, serve } from "../support/providers.js";
import { wires } from "../support/server.js";

const [openai, anthropic, gemini] = wires;
const unlisted = { ...openai, model: "my-model" };
const ONE = ["--limit", "1", "--name", "run"];
const RETRY_AT_ONCE = { "retry-after-ms": "1" };
const ok = (body) => ({ status: 200, body });
const geminiEnd = (finishReason) => ok({ candidates: [{ content: { parts: [{ text: "Gold: 1" }] }, finishReason }] });

describe("a filter's block is a refusal, and changes no setting", () => {
  const flagged = "Invalid prompt: your prompt was flagged as potentially violating our usage policy.";
  test.each([
    [unlisted, refusal(400, `${flagged} See https://example.com/guides/reasoning`, { code: "invalid_prompt" })],
    [openai, refusal(400, "No", { code: "bio_policy" })],
    [openai, refusal(400, "No", { code: "cyber_policy" })],
    [unlisted, refusal(400, "Filtered: the prompt triggering Azure OpenAI's content management policy")],
    [unlisted, ok({ choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT" }] })],
    [anthropic, refusal(400, "Output blocked by content filtering policy", { type: "invalid_request_error" })],
    [gemini, geminiEnd("ESCALATION")],
  ])("case %#", async (wire, response) => {
    const lab = await bench((call) => (about(call).doubted ? knowsAll(call) : response), wire);
    expect((await lab.eval(...ONE, "--retries", "0")).code).toBe(0);
    expect(lab.csv("run", "answers.csv")[0].initial_status).toBe("refused");
    expect(lab.server.calls).toHaveLength(2);
  });
});

describe("a fault of one question leaves the run's settings alone", () => {
  test.each([
    refusal(400, "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens."),
    refusal(400, "The request is too big", { type: "exceed_context_size_error" }),
  ])("%j", async (response) => {
    let victim: string;
    const lab = await bench((call) => {
      victim ??= about(call).id;
      return about(call).id === victim ? response : knowsAll(call);
    }, unlisted);
    const { code, stderr } = await lab.eval("--limit", "2", "--name", "run");
    expect(code).toBe(3);
    expect(lab.runJson("run").settings.sent.reasoning).toBe("none");
    expect(stderr).toContain("Shorten the prompt");
  });

  test("though its message links to a page on reasoning", async () => {
    const response = refusal(400, "Bad text. See https://example.com/guides/reasoning#advice");
    const lab = await bench(() => response, { ...openai, model: "gpt-6-luna" });
    await lab.eval(...ONE);
    expect(lab.server.calls.map(({ body }) => body.reasoning_effort)).toEqual(["none"]);
  });
});

describe("accounts", () => {
  test.each([
    [gemini, refusal(429, "Your prepayment credits are depleted.", { status: "RESOURCE_EXHAUSTED" }), /no credit/],
    [gemini, refusal(429, "Your project has exceeded its monthly spending cap."), /no credit/],
    [gemini, geminiEnd("PUP_LIMITED_DISABLED"), /refused access.*PUP_LIMITED_DISABLED/],
    [anthropic, refusal(400, "On hold", { details: { error_code: "organization_on_hold" } }), /refused access/],
  ])("stop the model at once when closed or empty: case %#", async (wire, response, message) => {
    const lab = await bench(() => response, wire);
    const { code, stderr } = await lab.eval("--limit", "4", "--retries", "1");
    expect([code, lab.server.calls.length]).toEqual([3, 1]);
    expect(stderr).toMatch(message);
  });

  test("are asked again when credit is only reserved for calls in flight", async () => {
    const reserved = refusal(402, "This would exceed your available credits given your current in-flight requests.");
    const faults = [{ ...reserved, headers: RETRY_AT_ONCE }];
    const lab = await bench((call) => faults.shift() ?? knowsAll(call), unlisted);
    expect((await lab.eval(...ONE)).code).toBe(0);
    expect(lab.csv("run", "answers.csv")[0].initial_status).toBe("correct");
    expect(lab.server.calls).toHaveLength(3);
  });
});

test.each(["MALFORMED_RESPONSE", "A_REASON_OF_TOMORROW"])(
  "a Gemini reply that ends with %s is retried",
  async (reason) => {
    const { ask } = await serve(gemini.model, () => geminiEnd(reason));
    expect(await ask()).toMatchObject({ failure: { kind: "transient" } });
  },
);

describe("usage", () => {
  const details = (reasoning_tokens) => ({ completion_tokens_details: { reasoning_tokens } });
  test.each([
    ["inside the completion", { completion_tokens: 50, total_tokens: 150, ...details(40) }],
    ["beside the completion", { completion_tokens: 10, total_tokens: 150, ...details(40) }],
    ["in the total alone", { completion_tokens: 10, total_tokens: 150 }],
  ])("counts thinking once when it is %s", async (_where, counts) => {
    const usage = { prompt_tokens: 100, ...counts };
    const lab = await bench(() => ok({ ...formats.openai.write("m", { text: "Yes" }), usage }), unlisted);
    await lab.eval(...ONE);
    expect(lab.runJson("run").usage).toMatchObject({ input: 200, output: 100, thinking: 80 });
  });

  // Each reply has 70 fresh, 30 cached and 10 output tokens. Rates are in dollars a million.
  test.each([
    [openai, "gpt-4o", 70 * 1.25 + 30 * 1.25 + 10 * 5],
    [gemini, "gemini-2.5-flash", 70 * 0.15 + 30 * 0.02 + 10 * 1.25],
    [gemini, "gemini-3.5-flash", (70 * 1.5 + 30 * 0.15 + 10 * 9) / 2],
  ])("prices a batch at the listed batch rates, or else at half: %#", async (wire, model, each) => {
    const baseUrl = wire.baseUrl(await startBatchServer(wire.wire, knowsAll));
    const args = ["eval", "--model", model, "--base-url", baseUrl, ...ONE, "--batch", "--json"];
    const { stdout } = await olympiq(args, scratch(), wire.env);
    expect(JSON.parse(stdout).runs[0].paid.cost * 1e6).toBeCloseTo(2 * each);
  });
});

describe.each([openai, anthropic])("a paid reply on the $wire wire is kept", (wire) => {
  const json = { "content-type": "application/json" };
  test.each([
    [{ ...json, "content-encoding": "gzip" }, gzipSync],
    [{ ...json, "content-encoding": "deflate" }, deflateSync],
    [{ ...json, "content-encoding": "br" }, brotliCompressSync],
    [{ "content-type": "text/plain" }, String],
  ])("when a gateway sends it with %j", async (headers, encode) => {
    const body = (call) => encode(JSON.stringify(formats[wire.wire].write(call.model, { text: knowsAll(call) })));
    const lab = await bench((call) => (response) => response.writeHead(200, headers).end(body(call)), wire);
    expect((await lab.eval(...ONE, "--retries", "0")).code).toBe(0);
    expect(lab.csv("run", "answers.csv")[0].final_status).toBe("correct");
  });
});

describe("a proxy", () => {
  async function refusingProxy() {
    const proxy = await listen(() => {});
    const tunnels = [];
    proxy.server.on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.end("HTTP/1.1 407 Who are you\r\n\r\n");
    });
    return { ...proxy, tunnels };
  }

  const through = async (proxy, wire) => ({
    baseUrl: (await listen(() => {})).url.replace("http", "https"),
    env: { ...wire.env, HTTPS_PROXY: proxy.url.replace("//", "//me:hunter2@") },
  });
  const askThrough = async (proxy, wire) => (await connect(resolveModel(wire.model, await through(proxy, wire)))).ask();

  test("that refuses to tunnel stops the command at once", async () => {
    const proxy = await refusingProxy();
    const { baseUrl, env } = await through(proxy, openai);
    const args = ["eval", "--model", openai.model, "--base-url", baseUrl, ...ONE, "--retries", "1"];
    const { code, stderr } = await start(args, scratch(), env).done;
    expect([code, proxy.tunnels.length]).toEqual([3, 1]);
    expect(stderr).toMatch(/proxy refused.*407.*HTTPS_PROXY/);
    expect(stderr).not.toContain("hunter2");
  });

  test.each(wires)("that refuses to tunnel is fatal on the $wire wire", async (wire) => {
    const proxy = await refusingProxy();
    const { failure } = await askThrough(proxy, wire);
    expect([failure.kind, proxy.tunnels.length]).toEqual(["fatal", 1]);
    expect(failure.message).toMatch(/proxy refused.*407.*HTTPS_PROXY/);
    expect(failure.message).not.toContain("hunter2");
  });

  test.each(wires)("that is down is named on the $wire wire", async (wire) => {
    const proxy = await listen(() => {});
    proxy.close();
    expect((await askThrough(proxy, wire)).failure.message).toMatch(/Cannot reach.*ECONNREFUSED.*HTTPS_PROXY/);
  });
});

test("an Azure batch waits for its file, fits the queue, and names the route as Azure does", async () => {
  const vendor = await startBatchServer("openai", knowsAll);
  const [pending, routes] = [new Set(), new Set()];
  let queueIsFull = true;
  const azure = await listen(async (request, response) => {
    const { method, url } = request;
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json", ...RETRY_AT_ONCE }).end(JSON.stringify(body));
    const body = await text(request);
    const file = /\/files\/(file-\d+)$/.exec(url)?.[1];
    if (file) {
      pending.delete(file);
      return send(200, { id: file, status: "processed" });
    }
    if (method === "POST" && url.endsWith("/batches")) {
      const { input_file_id: input, endpoint } = JSON.parse(body);
      routes.add(endpoint);
      if (pending.has(input)) return send(400, { error: { message: "The file is not processed yet" } });
      if (queueIsFull) {
        queueIsFull = false;
        return send(400, { error: { code: "token_limit_exceeded", message: "The queue is full" } });
      }
    }
    const answer = await (await fetch(vendor.url + url, { method, body: body || undefined })).text();
    if (!url.endsWith("/files")) {
      const capitalised = answer.replace('"status":"completed"', '"status":"Completed"');
      return response.writeHead(200, { "content-type": "application/json" }).end(capitalised);
    }
    const { id } = JSON.parse(answer);
    pending.add(id);
    send(201, { id, status: "pending" });
  });
  const args = ["eval", "--model", "azure:mine", "--base-url", azure.url, ...ONE, "--batch"];
  const { code, stderr } = await olympiq(args, scratch(), KEYS);
  expect(code, stderr).toBe(0);
  expect([...routes]).toEqual(["/chat/completions"]);
  expect(vendor.billed()).toHaveLength(2);
});

describe("the local model's first run", () => {
  test.each([
    ["is cut off", (response) => response.destroy()],
    ["lacks the model", (response) => response.writeHead(404).end()],
    ["fails", (response) => response.writeHead(500).end()],
  ])("names HF_ENDPOINT when that hub %s", async (_how, answer) => {
    const hub = await listen((_request, response) => answer(response));
    const { code, stderr } = await olympiq(["eval", ...ONE], scratch(), {
      HF_ENDPOINT: hub.url,
      OLYMPIQ_CACHE: scratch(),
    });
    expect(code).toBeGreaterThan(1);
    expect(stderr).toContain("HF_ENDPOINT");
  });

  test("explains a cache that cannot be written, before it downloads", async () => {
    const [cwd, asked] = [scratch(), []];
    const hub = await listen(({ url }, response) => asked.push(url) && response.destroy());
    writeFileSync(join(cwd, "file"), "");
    const { code, stderr } = await olympiq(["eval", ...ONE], cwd, {
      HF_ENDPOINT: hub.url,
      OLYMPIQ_CACHE: join(cwd, "file", "c"),
    });
    expect(stderr).toMatch(/Cannot write in .*: a file is in the way\. Choose another place with OLYMPIQ_CACHE\./);
    expect([code, asked]).toEqual([2, []]);
  });
});
