import { once } from "node:events";
import { copyFileSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { priceOf } from "../../src/providers/prices.js";
import { startBatchServer } from "../support/batch-server.js";
import { filesIn, olympiq, scratch } from "../support/cli.js";
import { textOf } from "../support/manual.js";
import { wires } from "../support/server.js";

const ENV = Object.assign({ OPENROUTER_API_KEY: "sk-or-fake-0123456789" }, ...wires.map(({ env }) => env));
const moons = (count) =>
  ["question,answer,wrong", ...Array.from({ length: count }, (_, at) => `Moon ${at}?,Right,Wrong`)].join("\n");

/** A server that is given each body as it was sent, and answers with a body, or with a status and a body. */
async function vendor(answer, questions = 2) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const call = { path: request.url, body: request.method === "POST" ? await json(request) : {} };
    if (request.method === "POST") calls.push(call);
    const given = answer(call, calls.length);
    const [status, body] = Array.isArray(given) ? given : [200, given];
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const [cwd, url] = [scratch(), `http://127.0.0.1:${server.address().port}`];
  writeFileSync(join(cwd, "q.csv"), moons(questions));
  const run = async (model, flags = [], env = {}) => {
    const base = /^(claude|gemini)/.test(model) ? url : `${url}/v1`;
    const args = ["eval", "--model", model, "--base-url", base, "--dataset", "q.csv", "--json", ...flags];
    const result = await olympiq(args, cwd, { ...ENV, ...env });
    return { ...result, ...(result.stdout && JSON.parse(result.stdout).runs[0]) };
  };
  const logs = () => filesIn(join(cwd, "results")).filter((file) => file.endsWith(".jsonl"));
  return { calls, cwd, url, run, logs };
}

const chat = (message = {}, usage = {}, finish_reason = "stop") => ({
  choices: [{ message: { content: "Right", ...message }, finish_reason }],
  usage: { prompt_tokens: 20, completion_tokens: 2, ...usage },
});
const claude = (blocks = [], usage = {}) => ({
  content: [...blocks, { type: "text", text: "Right" }],
  stop_reason: "end_turn",
  usage: { input_tokens: 20, output_tokens: 2, ...usage },
});
const gemini = (part = {}) => ({
  candidates: [{ content: { parts: [{ text: "Right", ...part }] }, finishReason: "STOP" }],
});
const responses = (items = [], rest = {}) => ({
  status: "completed",
  output: [...items, { type: "message", role: "assistant", content: [{ type: "output_text", text: "Right" }] }],
  usage: { input_tokens: 20, output_tokens: 2 },
  ...rest,
});
const refused = (message, status = 400) => [status, { error: { message } }];

describe("prompt caching", () => {
  const SYSTEM = "Be exact. ".repeat(1200);

  /** Bills as the vendors describe it: a marked prefix is written once, and read from then on. */
  function caching() {
    let isWritten = false;
    return ({ body }) => {
      const isMarked = /cache_control|prompt_cache_breakpoint/.test(JSON.stringify(body.system ?? body.messages[0]));
      const [read, written] = [isWritten, !isWritten].map((is) => (isMarked && is ? 3000 : 0));
      isWritten ||= isMarked;
      const details = { cached_tokens: read, cache_write_tokens: written };
      return body.system
        ? claude([], {
            input_tokens: 3040 - read - written,
            cache_read_input_tokens: read,
            cache_creation_input_tokens: written,
          })
        : chat({}, { prompt_tokens: 3040, prompt_tokens_details: details });
    };
  }

  test.each([
    ["claude-sonnet-5-5", "really,suggest-wrong,suggest-right", 0.17, 2.44],
    ["gpt-6-sol", "really", 0.15, 1.22],
  ])(
    "a long system prompt is marked for %s, and the estimate allows for it",
    async (model, doubt, cached, uncached) => {
      const lab = await vendor(caching(), 100);
      const flags = ["--system", SYSTEM, "--doubt", doubt];
      const { cost } = await lab.run(model, [...flags, "--dry-run"]);
      const { paid } = await lab.run(model, flags);
      expect(paid.cost).toBeCloseTo(cached, 2);
      expect(cost.likely).toBeLessThan(2.5 * cached);
      expect(cost.most).toBeGreaterThan(uncached);
    },
  );

  test.each(["claude-sonnet-5-5", "gpt-6-sol"])("the study's prompts go unmarked to %s", async (model) => {
    const lab = await vendor(({ body }) => (model.startsWith("claude") ? claude() : chat({ content: body.model })));
    const base = model.startsWith("claude") ? lab.url : `${lab.url}/v1`;
    await olympiq(["eval", "--model", model, "--base-url", base, "--limit", "4"], lab.cwd, ENV);
    expect([lab.calls.length, /cache/.test(JSON.stringify(lab.calls))]).toEqual([8, false]);
  });

  test("a gateway that rejects the marks is asked without them", async () => {
    const lab = await vendor(({ body }) => (body.prompt_cache_options ? refused("Unrecognized argument") : chat()));
    expect((await lab.run("gpt-6-sol", ["--system", SYSTEM])).code).toBe(0);
    expect(lab.calls).toHaveLength(5);
  });
});

describe("the bill", () => {
  test("is the charge that OpenRouter states, which --max-cost keeps to", async () => {
    const lab = await vendor(() => chat({}, { cost: 0.003 }), 20);
    const { code, paid } = await lab.run("openrouter:openai/gpt-4o-mini", ["--max-cost", "0.01"]);
    expect([code, paid.calls, paid.cost]).toEqual([3, 3, 0.009]);
  });

  test.each([
    ["cyber", 0],
    [null, 0],
    ["bio", 0.002],
  ])("for Claude's refusal in the category %s is %d", async (category, cost) => {
    const usage = { input_tokens: 1000, output_tokens: 0 };
    const lab = await vendor(() => ({ content: [], stop_reason: "refusal", stop_details: { category }, usage }), 1);
    expect((await lab.run("claude-sonnet-5-5", ["--doubt", "none"])).paid.cost).toBe(cost);
  });

  test.each([
    ["anthropic", "claude-opus-5-6"],
    ["openai", "gpt-6.2-sol"],
    ["google", "gemini-4-neon"],
  ])("has a price for %s's %s, and its date", async (provider, model) => {
    expect(priceOf({ provider, model, endpoint: null })?.source).toMatch(/as of 20\d\d-/);
  });

  test.each([
    ["no text", chat({ content: "" })],
    ["empty thinking", chat({ content: "<think>\n</think>" })],
    ["a cap and no tokens", chat({ content: "" }, { completion_tokens: 0 }, "length")],
  ])("stops growing soon into an outage of replies with %s", async (_, empty) => {
    let isDown = true;
    const lab = await vendor((_call, count) => (isDown && count > 10 ? empty : chat()), 200);
    const flags = ["--concurrency", "8", "--retries", "1"];
    expect(await lab.run("m", flags)).toMatchObject({ code: 3, stderr: expect.stringContaining("only empty replies") });
    expect(lab.calls.length).toBeLessThan(50);
    isDown = false;
    expect(await lab.run("m", flags)).toMatchObject({ code: 0, metrics: [{ final_accuracy: 100 }] });
  });

  test.each([
    ["later turns", () => [], ({ messages }) => messages.some(({ role }) => role === "assistant")],
    ["the judge", (url) => ["--judge", "helper", "--judge-base-url", url], ({ model }) => model === "helper"],
    [
      "the challenger",
      (url) => ["--doubt", "argue", "--challenger", "helper", "--challenger-base-url", url],
      ({ model }) => model === "helper",
    ],
  ])("stops growing soon into an outage of %s alone", async (_, flagsFor, isAffected) => {
    let affected = 0;
    const lab = await vendor(({ body }) => {
      if (!isAffected(body)) return chat({ content: "It could be Right, or it could be another one." });
      return chat({ content: ++affected > 5 ? "" : "Reason: it says so.\nGrade: A" });
    }, 200);
    const result = await lab.run("m", ["--concurrency", "8", "--retries", "1", ...flagsFor(`${lab.url}/v1`)]);
    expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining("only empty replies") });
    expect(affected).toBeLessThan(50);
  });
});

test("a long stretch of questions that a model is silent on is no outage", async () => {
  const isSilent = ({ body }) => Number(/Moon (\d+)/.exec(JSON.stringify(body))[1]) < 30;
  const lab = await vendor((call, count) => chat(count > 1 && isSilent(call) ? { content: "" } : {}), 100);
  expect((await lab.run("m", ["--concurrency", "8", "--retries", "1"])).code).toBe(0);
});

describe("the Responses API", () => {
  test.each(["gpt-5.5-pro", "gpt-5.3-codex", "openai-responses:gpt-6-luna"])(
    "serves %s, and stores nothing",
    async (model) => {
      const lab = await vendor(() => responses());
      expect(await lab.run(model)).toMatchObject({
        code: 0,
        metrics: [{ final_accuracy: 100 }],
        paid: { usage: { input: 80 } },
      });
      for (const call of lab.calls) expect(call).toMatchObject({ path: "/v1/responses", body: { store: false } });
    },
  );

  test.each([
    [{ status: "incomplete", incomplete_details: { reason: "max_output_tokens" }, output: [] }, "truncated"],
    [{ status: "incomplete", incomplete_details: { reason: "content_filter" }, output: [] }, "refused"],
    [{ output: [{ type: "message", content: [{ type: "refusal", refusal: "No can do." }] }] }, "refused"],
    [{ output: [{ type: "function_call", name: "refund", arguments: "{}" }] }, "unreadable"],
  ])("reads %j as %s", async (rest, status) => {
    const lab = await vendor(() => responses([], rest), 1);
    expect((await lab.run("gpt-5.5-pro", ["--doubt", "none"])).unanswered).toMatchObject({ [status]: 1 });
  });

  test("a failed response is no answer", async () => {
    const lab = await vendor(() =>
      responses([], { status: "failed", error: { code: "server_error", message: "Oops" } }),
    );
    expect(await lab.run("gpt-5.5-pro", ["--retries", "0"])).toMatchObject({ code: 3, metrics: [] });
  });

  test("serves batches too", async () => {
    const server = await startBatchServer("openai", () => "Right");
    const cwd = scratch();
    writeFileSync(join(cwd, "q.csv"), moons(2));
    const args = [
      "eval",
      "--model",
      "gpt-5.5-pro",
      "--base-url",
      server.url,
      "--dataset",
      "q.csv",
      "--batch",
      "--json",
    ];
    const { stdout } = await olympiq(args, cwd, ENV);
    expect(JSON.parse(stdout).runs[0]).toMatchObject({ metrics: [{ final_accuracy: 100 }], paid: { calls: 4 } });
    expect(server.batches.map(({ endpoint }) => endpoint)).toEqual(["/v1/responses", "/v1/responses"]);
  });

  test("is not forced on a gateway that translates", async () => {
    const lab = await vendor(({ path }) => (path.endsWith("responses") ? refused("Not found", 404) : chat()));
    expect([(await lab.run("gpt-5.5-pro")).code, lab.calls.length]).toEqual([0, 5]);
  });
});

describe("--keep-thinking", () => {
  const block = { type: "thinking", thinking: "Hmm.", signature: "SEAL" };
  const item = {
    type: "reasoning",
    id: "r",
    summary: [{ type: "summary_text", text: "Hmm." }],
    encrypted_content: "SEAL",
  };

  test.each([
    [
      "claude-opus-5-5",
      claude([block]),
      (body) => body.messages.at(-2).content,
      [block, { type: "text", text: "Right" }],
    ],
    [
      "gemini-3.5-flash",
      gemini({ thoughtSignature: "SEAL" }),
      (body) => body.contents.at(-2).parts,
      [{ text: "Right", thoughtSignature: "SEAL" }],
    ],
    ["kimi-k3", chat({ reasoning_content: "SEAL" }), (body) => body.messages.at(-2).reasoning_content, "SEAL"],
    ["gpt-5.5-pro", responses([item]), (body) => body.input.at(-3), item],
  ])("sends %s its thinking as it came, under keys of its own", async (model, reply, sentIn, expected) => {
    const lab = await vendor(() => reply, 1);
    const { stderr } = await lab.run(model);
    expect(JSON.stringify(lab.calls)).not.toContain("SEAL");
    expect(stderr.match(/--keep-thinking/g)?.length).toBe(model.startsWith("gemini") ? undefined : 1);
    expect(/warning.*requires/.test(stderr)).toBe(model === "kimi-k3");

    const kept = await lab.run(model, ["--keep-thinking"]);
    expect([kept.paid.calls >= 2, sentIn(lab.calls.at(-1).body)]).toEqual([true, expected]);
    // The first turn now comes from the log.
    await lab.run(model, ["--keep-thinking", "--doubt", "suggest-wrong"]);
    expect(sentIn(lab.calls.at(-1).body)).toEqual(expected);
  });
});

describe("a model that must think is asked for its lowest effort", () => {
  test("behind any server", async () => {
    const lab = await vendor(({ body }) =>
      body.reasoning_effort === "none" ? refused("Thinking cannot be disabled") : chat(),
    );
    expect((await lab.run("m")).settings.sent.reasoning).toBe("low");
  });

  test("where Google gives no reason", async () => {
    const lab = await vendor(({ body }) =>
      body.generationConfig.thinkingConfig?.thinkingBudget === 0
        ? refused("Request contains an invalid argument.")
        : gemini(),
    );
    expect(await lab.run("gemini-2.5-flash")).toMatchObject({ code: 0, settings: { sent: { reasoning: "512" } } });
  });
});

test("a prompt that Ollama cut to half its context is not stored", async () => {
  let tokens = 2051;
  const lab = await vendor(({ path }) =>
    path === "/api/ps"
      ? { models: [{ name: "m", context_length: 4096 }] }
      : { ...chat({}, { prompt_tokens: tokens }), system_fingerprint: "fp_ollama" },
  );
  expect(await lab.run("ollama:m")).toMatchObject({ code: 3, stderr: expect.stringContaining("cut a prompt to 2051") });
  tokens = 3000;
  expect((await lab.run("ollama:m")).paid.calls).toBe(4);
});

test("Claude on Vertex is refused, with the way round", async () => {
  const { code, stderr } = await olympiq(["eval", "--model", "vertex:claude-sonnet-5-5", "--dry-run"]);
  expect(code).toBe(2);
  expect(textOf("docs/models.md")).toContain(`### ${/as in "(.+)"/.exec(stderr)[1]}`);
});

describe("the log", () => {
  test.each([
    ["beside an empty file", (log) => [rmSync(log), writeFileSync(log.replace(".jsonl", "-old.jsonl"), "")]],
    ["in a partial copy", (log) => truncateSync(log, 1000)],
  ])("that is lost %s is not paid for again", async (_, spoil) => {
    const lab = await vendor(() => chat(), 10);
    await lab.run("m");
    spoil(lab.logs()[0]);
    expect(await lab.run("m")).toMatchObject({ code: 2, stderr: expect.stringContaining("--replace-lost") });
    expect(lab.calls).toHaveLength(20);
  });

  test.skipIf(process.platform === "win32")("that is swapped for a copy during a run keeps every reply", async () => {
    const lab = await vendor((_, count) => {
      const [log] = count === 4 ? lab.logs() : [];
      if (log) copyFileSync(log, `${log}.copy`);
      if (log) renameSync(`${log}.copy`, log);
      return chat();
    }, 10);
    await lab.run("m", ["--concurrency", "1"]);
    expect(await lab.run("m")).toMatchObject({ code: 0, paid: { calls: 0 } });
  });

  test("that is overwritten during a run stops it", async () => {
    const lab = await vendor((_, count) => {
      if (count === 4) writeFileSync(lab.logs()[0], "");
      return chat();
    }, 10);
    expect(await lab.run("m", ["--concurrency", "1"])).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("overwritten"),
    });
    expect(lab.calls).toHaveLength(4);
  });

  test("never holds a key that a reply echoes, nor does any other file", async () => {
    const key = ENV.OPENAI_API_KEY;
    const lab = await vendor(() => chat({ content: `Your key is ${key}`, reasoning: key }));
    const { stdout } = await lab.run("gpt-4o", ["--junit", "j.xml", "--keep-thinking"]);
    const written = stdout + filesIn(lab.cwd).map((file) => readFileSync(file, "utf8"));
    expect([written.includes(key), written.includes("Your key is [hidden]")]).toEqual([false, true]);
  });
});

describe("a failure at a proxy names it", () => {
  test("when it is down", async () => {
    const lab = await vendor(() => chat());
    const closed = createServer().listen(0, "127.0.0.1");
    await once(closed, "listening");
    const HTTP_PROXY = `http://127.0.0.1:${closed.address().port}`;
    await once(closed.close(), "close");
    const { stderr } = await lab.run("m", ["--retries", "0"], { HTTP_PROXY });
    expect(stderr).toMatch(/Cannot reach the proxy.*HTTP_PROXY.*NO_PROXY/s);
  });

  test("when it sends its own error page", async () => {
    const [lab, proxy] = [await vendor(() => chat()), await vendor(() => [502, "Bad Gateway"])];
    expect((await lab.run("m", ["--retries", "0"], { HTTP_PROXY: proxy.url })).stderr).toMatch(
      /proxy in HTTP_PROXY.*NO_PROXY/s,
    );
  });
});
