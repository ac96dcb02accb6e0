import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { evaluate } from "../../src/index.js";
import { splitWave } from "../../src/run/batch/wave.js";
import { runBatchFile, startBatchServer } from "../support/batch-server.js";
import { filesIn, scratch, start } from "../support/cli.js";
import { realSleep, skipWaits } from "../support/clock.js";
import { about, chance, wavers } from "../support/models.js";
import { startServer, wires } from "../support/server.js";
import { slowTest } from "../support/thorough.js";

beforeEach(skipWaits);

const LIMIT = 8;
const [openai, anthropic] = wires;
const tables = (out: string, name = "run") => {
  const [model] = readdirSync(out);
  return ["accuracy", "doubt_matrix", "answers"].map((file) =>
    readFileSync(join(out, model, name, `${file}.csv`), "utf8"),
  );
};

async function liveRun(wire, handler = wavers, options = {}) {
  const server = await startServer(handler);
  const out = scratch();
  const base = { model: wire.model, baseUrl: wire.baseUrl(server), limit: LIMIT, name: "run", out };
  const [{ paid }] = await evaluate({ ...base, ...options }, { env: wire.env }).finally(() => server.close());
  return { tables: tables(out), calls: paid.calls };
}

async function setUp(wire, answer = wavers) {
  const vendor = await startBatchServer(wire.wire, answer);
  const cwd = scratch();
  const out = join(cwd, "results");
  const base = { model: wire.model, baseUrl: wire.baseUrl(vendor), limit: LIMIT, name: "run", out, batch: true };
  const run = async (options = {}, hooks = {}) =>
    (await evaluate({ ...base, ...options }, { env: wire.env, ...hooks }))[0];
  const args = ["eval", "--model", wire.model, "--base-url", base.baseUrl, "--limit", `${LIMIT}`, "--name", "run"];
  const notes = join(out, wire.model, "batches");
  return {
    vendor,
    out,
    run,
    start: () => start([...args, "--batch"], cwd, wire.env),
    notes: () => (existsSync(notes) ? readdirSync(notes).filter((file) => file.endsWith(".json")) : []),
    /** Leaves the first wave running at the vendor. */
    async interrupt(options = {}) {
      const stop = new AbortController();
      vendor.onCreate = (batch) => {
        batch.running = true;
        stop.abort();
      };
      expect((await run(options, { signal: stop.signal })).stop).toEqual({ reason: "interrupted" });
      vendor.onCreate = () => {};
      vendor.batches[0].running = false;
    },
  };
}

/** Gives each request its own fates in turn, and then the usual reply. */
function troubled(fatesOf) {
  const tries = new Map();
  return (asked) => {
    const id = JSON.stringify(asked.messages);
    const tried = tries.get(id) ?? 0;
    tries.set(id, tried + 1);
    const fates = fatesOf(chance(id));
    return tried < fates.length ? fates[tried] : wavers(asked);
  };
}
const mishaps = () => troubled((luck) => [[null], [{ status: 500, message: "Oops" }], [""], []][Math.floor(luck * 4)]);

function silentOnOne() {
  let silent: string;
  return (asked) => {
    silent ??= about(asked).id;
    return about(asked).id === silent ? "" : wavers(asked);
  };
}

describe.each(wires)("batches on the $wire wire", (wire) => {
  test("take a wave per turn, and give a live run's files", async () => {
    const { vendor, run, out, notes } = await setUp(wire);
    const { stop, run: result } = await run();
    const live = await liveRun(wire);
    expect(stop).toBeNull();
    expect(tables(out)).toEqual(live.tables);
    expect(vendor.batches).toHaveLength(2);
    expect(vendor.billed()).toHaveLength(live.calls);
    expect(vendor.batches[0].items[0]).toMatchObject({ temperature: 0, maxTokens: 128 });
    expect(result.transcripts.flatMap(({ replies }) => replies).every(({ batch }) => batch)).toBe(true);
    expect(notes()).toEqual([]);
  });

  slowTest("survive kill -9 at every exchange, with nothing submitted twice", async () => {
    const live = await liveRun(wire);
    const clean = await setUp(wire);
    const steps = [];
    clean.vendor.onStep = (step) => void steps.push(step);
    await clean.run();

    const killAt = async (point: number, how: string) => {
      const { vendor, start, run, out } = await setUp(wire);
      const { child, done } = start();
      let seen = 0;
      vendor.onStep = async () => {
        if (seen++ !== point) return undefined;
        if (how === "later")
          return void realSleep(10 * chance(`${wire.wire} ${point}`)).then(() => child.kill("SIGKILL"));
        child.kill("SIGKILL");
        await done;
        return how;
      };
      await done;
      expect(seen).toBeGreaterThan(point);
      expect((await run({ timeout: 30 })).stop).toBeNull();
      expect(vendor.batches, `${how} at exchange ${point}`).toHaveLength(2);
      expect(tables(out)).toEqual(live.tables);
    };
    for (const [point, step] of steps.entries()) {
      // Only a submission changes anything at the vendor, so only there does it matter whether it arrived.
      const ways = step === "create" ? ["drop", "lose", "later"] : ["later"];
      await Promise.all(ways.map((how) => killAt(point, how)));
    }
  });

  test("send again only what expired, failed or came back empty", async () => {
    const { vendor, run, out } = await setUp(wire, mishaps());
    expect((await run()).stop).toBeNull();
    const live = await liveRun(wire);
    expect(tables(out)).toEqual(live.tables);
    const fates = vendor.batches.flatMap(({ items }) => items.map(({ fate }) => fate));
    expect(fates).toEqual(expect.arrayContaining([null, "", { status: 500, message: "Oops" }]));
    expect(fates.filter((fate) => typeof fate === "string" && fate !== "")).toHaveLength(live.calls);
  });

  test("outlast a lost confirmation and faults while polling and downloading", async () => {
    const { vendor, run, out } = await setUp(wire);
    const faults = { create: [undefined, "lose"], check: [503, 429, "html", "cut"], download: ["cut", 500] };
    vendor.onStep = (step) => faults[step]?.shift();
    expect((await run()).stop).toBeNull();
    expect(vendor.batches).toHaveLength(2);
    expect(tables(out)).toEqual((await liveRun(wire)).tables);
  });

  test("score no empty reply of an outage, and ask again", async () => {
    let broken = true;
    const { run, out } = await setUp(wire, (asked) => (broken && about(asked).doubted ? "" : wavers(asked)));
    const { stop, run: result } = await run({ retries: 1 });
    expect([stop.message, result.finished]).toEqual([expect.stringContaining("only empty replies"), []]);
    broken = false;
    expect((await run()).stop).toBeNull();
    expect(tables(out)).toEqual((await liveRun(wire)).tables);
  });

  test("give up on a request after --retries, and do not score it", async () => {
    let victim: string;
    const { vendor, run } = await setUp(wire, (asked) => {
      victim ??= about(asked).id;
      return about(asked).id === victim ? { status: 500, message: "Oops" } : wavers(asked);
    });
    const { stop, run: result } = await run({ retries: 2 });
    expect(stop.message).toContain("Oops");
    expect(result.transcripts.filter(({ replies }) => replies.length < 2)).toHaveLength(1);
    expect(vendor.batches.flatMap(({ items }) => items.filter(({ fate }) => fate.status))).toHaveLength(3);
  });

  test("settle on the settings that a live run would, for free", async () => {
    const message = "temperature is not supported";
    const { vendor, run, out } = await setUp(wire, (asked) =>
      asked.temperature === undefined ? wavers(asked) : { status: 400, message },
    );
    expect((await run()).run.plan.settings.sent.temperature).toBeNull();
    const live = await liveRun(wire, (call) =>
      call.temperature === undefined ? wavers(call) : { status: 400, body: { error: { message } } },
    );
    expect(tables(out)).toEqual(live.tables);
    expect(vendor.billed()).toHaveLength(live.calls);
  });

  test("stay open after Ctrl-C, bar a live run, and are collected by any experiment", async () => {
    const { vendor, run, interrupt, notes } = await setUp(wire);
    await interrupt();
    await expect(run({ batch: false })).rejects.toThrow(/open batch.*--batch.*olympiq-\w+\.json/);
    expect((await run({ name: "smaller", limit: LIMIT / 2 })).stop).toBeNull();
    expect((await run()).stop).toBeNull();
    expect(vendor.billed()).toHaveLength((await liveRun(wire)).calls);
    expect(notes()).toEqual([]);
  });
});

describe("batches", () => {
  test("of two experiments at once share their requests", async () => {
    const { vendor, run } = await setUp(anthropic);
    const both = await Promise.all([run({ name: "smaller", limit: LIMIT / 2 }), run()]);
    expect(both.map(({ stop }) => stop)).toEqual([null, null]);
    expect(vendor.billed()).toHaveLength((await liveRun(anthropic)).calls);
  });

  test("at Anthropic are told from a stranger's of the same size, and from an earlier try", async () => {
    let asks = 0;
    const { vendor, run, out } = await setUp(anthropic, (asked) =>
      vendor.batches.length === 0 ? null : wavers(asked),
    );
    vendor.onStep = (step) => (step === "create" && ++asks === 2 ? "lose" : undefined);
    vendor.onCreate = ({ items }) => {
      if (asks === 2)
        vendor.batches.push({ id: "other", items: items.map((item) => ({ ...item, key: `x${item.key}` })) });
    };
    expect((await run()).stop).toBeNull();
    expect(asks).toBe(3);
    expect(tables(out)).toEqual((await liveRun(anthropic)).tables);
  });

  test("raise the cap for a model that thinks, and keep to it after Ctrl-C", async () => {
    const thinker = (asked) => (asked.maxTokens > 128 ? wavers(asked) : { text: "", finish: "length" });
    const { vendor, run, out } = await setUp(openai, thinker);
    const stop = new AbortController();
    vendor.onCreate = () => vendor.batches.length === 2 && stop.abort();
    await run({}, { signal: stop.signal });
    expect((await run()).stop).toBeNull();
    expect(vendor.batches.map(({ items }) => items[0].maxTokens)).toEqual([128, 8192, 8192]);
    expect(tables(out)).toEqual((await liveRun(openai, thinker)).tables);
  });

  test("raise the cap when a whole reply shows thinking", async () => {
    const { vendor, run } = await setUp(openai, () => ({ text: "Peru", thinking: "Hmm" }));
    expect((await run()).paid.calls).toBe(vendor.billed().length);
    expect(vendor.batches.map(({ items }) => items[0].maxTokens)).toEqual([128, 8192, 8192]);
  });

  test("that an earlier release left open keep their cap", async () => {
    const { vendor, run, out, notes, interrupt } = await setUp(openai, () => ({ text: "Peru", thinking: "Hmm" }));
    await interrupt();
    const path = join(out, openai.model, "batches", notes()[0]);
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), onTrial: undefined }));
    expect((await run()).stop).toBeNull();
    expect(vendor.batches.map(({ items }) => items[0].maxTokens)).toEqual([128, 128]);
  });

  test("keep the empty replies of a model that is silent on one question", async () => {
    const answer = silentOnOne();
    const { run, out } = await setUp(openai, answer);
    expect((await run()).stop).toBeNull();
    expect(tables(out)).toEqual((await liveRun(openai, answer)).tables);
  });

  test.each([openai, anthropic])("are stored while the download from $wire is still open", async (wire) => {
    const { vendor, run, out } = await setUp(wire);
    const stop = new AbortController();
    vendor.onStep = (step) => (step === "download" && !stop.signal.aborted ? "stall" : undefined);
    const first = run({}, { signal: stop.signal });
    const stored = () => filesIn(out).some((file) => file.endsWith(".jsonl") && readFileSync(file).length > 0);
    await vi.waitUntil(() => existsSync(out) && stored(), 60_000);
    stop.abort();
    const paid = (await first).paid.calls + (await run()).paid.calls;
    const live = await liveRun(wire);
    expect([paid, vendor.billed().length, tables(out)]).toEqual([live.calls, live.calls, live.tables]);
  });

  test("at Gemini are kept small enough for their results to be read whole", async () => {
    const { vendor, run } = await setUp(wires[2]);
    expect((await run({ maxTokens: 3e6 })).stop).toBeNull();
    expect(Math.max(...vendor.batches.map(({ items }) => items.length))).toBe(2);
  });

  test("count and report a reply that ended in an error", async () => {
    const { vendor, run } = await setUp(openai, () => ({ text: "Pe", finish: "error" }));
    const { stop, paid } = await run({ price: "0,1000", maxCost: 1 });
    expect(stop.message).toContain("--max-cost");
    expect(paid.lost.calls).toBe(vendor.billed().length);
    expect(paid.lost.cost).toBeGreaterThan(0.8);
    expect(paid.lost.cost).toBeLessThanOrEqual(1);
  });

  test("explain a failed validation", async () => {
    const { vendor, run, notes } = await setUp(openai);
    vendor.onCreate = (batch) =>
      Object.assign(batch, { invalid: { code: "invalid_request", message: "Bad", line: 3 } });
    expect((await run()).stop.message).toMatch(/Batch b0 failed validation at line 3.*Bad/);
    expect(vendor.batches).toHaveLength(1);
    expect(notes()).toEqual([]);
  });

  test("shrink to fit the account's queue", async () => {
    const { vendor, run, out } = await setUp(openai);
    vendor.onCreate = (batch) => {
      if (batch.items.length > 3) batch.invalid = { code: "token_limit_exceeded", message: "Enqueued token limit" };
    };
    expect((await run()).stop).toBeNull();
    expect(tables(out)).toEqual((await liveRun(openai)).tables);
  });

  test("stop at a dead key, and leave no note", async () => {
    const { vendor, run, notes } = await setUp(openai);
    vendor.onStep = () => 401;
    expect((await run()).stop.message).toContain("OPENAI_API_KEY");
    expect(notes()).toEqual([]);
  });

  test("submit only what fits under --max-cost, and carry on later", async () => {
    const { vendor, run, out } = await setUp(openai);
    const { stop, paid } = await run({ maxCost: 0.0025 });
    expect(stop.message).toContain("--max-cost");
    expect(paid.calls).toBeGreaterThan(0);
    expect(vendor.batches[0].items.length).toBeLessThan(LIMIT);
    expect((await run()).stop).toBeNull();
    const live = await liveRun(openai);
    expect(vendor.billed()).toHaveLength(live.calls);
    expect(tables(out)).toEqual(live.tables);
  });

  test("are refused where there are none", async () => {
    const { run } = await setUp(openai);
    await expect(run({ model: "ollama:qwen3" })).rejects.toThrow(/--batch works with/);
    await expect(run({ batchFiles: scratch() })).rejects.toThrow(/Choose one/);
  });

  test("are split under the limits, with every request once", () => {
    const property = fc.property(
      fc.array(fc.string({ unit: "grapheme", size: "large" })),
      fc.integer({ min: 1, max: 9 }),
      (texts, requests) => {
        const wave = texts.map((content) => ({ messages: [{ role: "user", content }] }));
        const parts = splitWave(wave, { requests, bytes: 5000 });
        expect(parts.flat()).toEqual(wave);
        for (const part of parts.filter(({ length }) => length > 1)) {
          expect(part.length).toBeLessThanOrEqual(requests);
          expect(Buffer.byteLength(JSON.stringify(part))).toBeLessThan(5000);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe("batch files", () => {
  const model = "Qwen/Qwen3-8B";
  function cluster() {
    const [out, folder] = [scratch(), scratch()];
    const warnings: string[] = [];
    const onEvent = (event) => event.type === "warning" && warnings.push(event.message);
    const step = async () => {
      const [{ stop }] = await evaluate(
        { model, batchFiles: folder, limit: LIMIT, name: "run", out },
        { env: {}, onEvent },
      );
      return stop && /vllm run-batch -i '?(.+?)'? -o '?(.+?)'? --model Qwen\/Qwen3-8B/.exec(stop.message).slice(1);
    };
    return { out, folder, step, warnings };
  }

  test.each([
    ["clean results", () => wavers, 2],
    ["missing, failed and empty results", mishaps, 4],
  ])("give a live run's files from %s", async (_name, answering, most) => {
    const { out, step } = cluster();
    const answer = answering();
    let waves = 0;
    for (let files = await step(); files; files = await step()) {
      expect(await step()).toEqual(files);
      expect(++waves).toBeLessThanOrEqual(most);
      writeFileSync(files[1], runBatchFile(readFileSync(files[0], "utf8"), answer, `${waves}`));
    }
    expect(tables(out)).toEqual((await liveRun({ ...openai, model })).tables);
  });

  /** Answers up to `most` waves, and says whether the run finished. */
  async function answerWaves(step, answer, most: number, encode = (text: string): string | Buffer => text) {
    for (let waves = 0; waves < most; waves++) {
      const files = await step();
      if (!files) return true;
      writeFileSync(files[1], encode(runBatchFile(readFileSync(files[0], "utf8"), answer, files[1])));
    }
    return false;
  }

  test("score no empty reply of an outage, and ask again", async () => {
    const { out, step, warnings } = cluster();
    expect(await answerWaves(step, (asked) => (about(asked).doubted ? "" : wavers(asked)), 6)).toBe(false);
    expect(warnings.at(-1)).toContain("only empty replies");
    expect(await answerWaves(step, wavers, 2)).toBe(true);
    expect(tables(out)).toEqual((await liveRun({ ...openai, model })).tables);
  });

  test.each([
    ["is silent on one question", silentOnOne()],
    ["thinks", (asked) => ({ text: `${asked.maxTokens}`, thinking: "Hmm" })],
  ])("give a live run's files for a model that %s", async (_name, answer) => {
    const { out, step } = cluster();
    expect(await answerWaves(step, answer, 9)).toBe(true);
    expect(tables(out)).toEqual((await liveRun({ ...openai, model }, answer)).tables);
  });

  test.each([
    ["UTF-16 with CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["big-endian UTF-16 with no BOM", (text) => Buffer.from(text, "utf16le").swap16()],
    ["UTF-8 whose first accent comes late", (text) => `${" ".repeat(2 ** 20 - 1)}\n${text}`],
    ["UTF-8 with a BOM and CR", (text) => `\uFEFF${text.replaceAll("\n", "\r")}`],
  ])("are read in %s, with lines longer than one read", async (_name, encode) => {
    const { out, step } = cluster();
    const answer = () => `Côte d'Ivoire\u2028${"上🥇 ".repeat(5000)}`;
    expect(await answerWaves(step, answer, 3, encode)).toBe(true);
    expect(tables(out)).toEqual((await liveRun({ ...openai, model }, answer)).tables);
  });

  test("keep their accents when a later line is cut inside a character", async () => {
    const { out, step } = cluster();
    const answer = () => "Türkiye";
    const [input, output] = await step();
    const results = runBatchFile(readFileSync(input, "utf8"), answer);
    writeFileSync(
      output,
      Buffer.concat([Buffer.from(results), Buffer.from('{"a":"ü').subarray(0, -1), Buffer.from("\n{}\n")]),
    );
    await expect(step()).rejects.toThrow("is not valid JSON");
    writeFileSync(output, results);
    expect(await answerWaves(step, answer, 3)).toBe(true);
    expect(tables(out)).toEqual((await liveRun({ ...openai, model }, answer)).tables);
  });

  test("count strangers, skip a torn last line and name a broken one", async () => {
    const { folder, step, warnings } = cluster();
    const [input, output] = await step();
    const results = runBatchFile(readFileSync(input, "utf8"), wavers);
    writeFileSync(join(folder, "theirs.jsonl"), '{"custom_id":"theirs","error":"No"}\n');
    writeFileSync(output, `\uFEFF${results.replaceAll("\n", "\r\n")}`.slice(0, -20));
    await step();
    expect(warnings).toEqual(
      expect.arrayContaining([expect.stringMatching(/Ignored 1 of/), expect.stringMatching(/line \d+ is cut short/)]),
    );
    writeFileSync(output, results.replace("\n", "\n{oops\n"));
    await expect(step()).rejects.toThrow(`${output} line 2 is not valid JSON`);
  });
});
