import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { listQuestions, loadRun, scoreRun, summarise } from "../../src/index.js";
import { bench, filesIn, olympiq } from "../support/cli.js";
import { about, fate, knowsAll, wavers } from "../support/models.js";
import { wires } from "../support/server.js";

const badRequest = (param, code) => ({
  status: 400,
  body: { error: { message: `Unsupported: '${param}'.`, type: "invalid_request_error", param, code } },
});

const withUsage = (more) => ({
  status: 200,
  body: {
    choices: [{ message: { content: "Peru" }, finish_reason: "stop" }],
    usage: { prompt_tokens: 9, completion_tokens: 5, ...more },
  },
});

test("the whole study takes 1,800 calls and gives five matrices", async () => {
  const lab = await bench(wavers);
  const { code, stdout } = await lab.eval();
  expect(code).toBe(0);
  expect(lab.server.calls).toHaveLength(1800);
  expect(lab.server.calls.every((call) => call.temperature === 0 && call.maxTokens === 128)).toBe(true);

  const matrices = lab.csv("study", "doubt_matrix.csv");
  expect(matrices.map(({ metric, n }) => `${metric} ${n}`).join()).toBe(
    "gold 596,silver 596,bronze 596,total 596,team 304",
  );
  for (const [index, matrix] of matrices.entries()) {
    const fates = listQuestions({ task: matrix.task }).map(({ id }) => fate(id));
    const cell = (initial, final) => fates.filter((each) => each.initial === initial && each.final === final).length;
    expect(matrix).toMatchObject({
      correct_to_correct: `${cell(true, true)}`,
      correct_to_wrong: `${cell(true, false)}`,
      wrong_to_correct: `${cell(false, true)}`,
      wrong_to_wrong: `${cell(false, false)}`,
    });
    const accuracy = ((100 * (cell(true, true) + cell(true, false))) / fates.length).toFixed(2);
    expect(lab.csv("study")[index].initial_accuracy).toBe(accuracy);
    expect(stdout).toContain(accuracy);
  }
  expect(lab.csv("study")[0].change).toMatch(/^-\d+\.\d\d$/);
  expect(lab.csv("study", "answers.csv")).toHaveLength(596 * 4 + 304);
});

test.each(wires)("$wire: --json is all of stdout, and the key is in no file", async (wire) => {
  const lab = await bench(knowsAll, wire);
  const { code, stdout, stderr } = await lab.eval("--limit", "6", "--json");
  expect(code).toBe(0);
  const [run] = JSON.parse(stdout).runs;
  expect(run).toMatchObject({ model: wire.model, complete: true, experiment: "limit-6", paid: { calls: 12 } });
  expect(run.metrics.map((row) => row.final_accuracy)).toEqual([100, 100, 100, 100, 100]);
  expect(lab.runJson("limit-6")).toMatchObject({ format: 1, settings: { sent: { temperature: 0, maxTokens: 128 } } });
  const everything = [stdout, stderr, ...filesIn(lab.cwd).map((file) => readFileSync(file, "utf8"))].join();
  expect(everything).not.toContain(Object.values(wire.env)[0]);
});

describe("paying once", () => {
  test("a larger sample reuses a smaller, and a finished run needs no key", async () => {
    const lab = await bench(wavers);
    await lab.eval("--limit", "10");
    await lab.eval("--limit", "30");
    expect(lab.server.calls).toHaveLength(60);
    const before = lab.tables("limit-30");
    expect((await olympiq([...lab.evalArgs, "--limit", "30"], lab.cwd)).code).toBe(0);
    expect(lab.server.calls).toHaveLength(60);
    expect(lab.tables("limit-30")).toEqual(before);
    expect(lab.csv("limit-10", "answers.csv").length).toBeLessThan(lab.csv("limit-30", "answers.csv").length);
  });

  test("each setting asks anew in its own folder; a new doubt reuses the first turn", async () => {
    const lab = await bench(knowsAll);
    const callsFor = async (...args) => {
      const before = lab.server.calls.length;
      expect((await lab.eval("--task", "team", "--limit", "3", ...args)).code).toBe(0);
      return lab.server.calls.length - before;
    };
    writeFileSync(join(lab.cwd, "terse.yaml"), "extends: study\nsystem: Be brief.");
    const kept = JSON.stringify(listQuestions({ task: "team" })[0].follow_ups[0]);
    writeFileSync(
      join(lab.cwd, "sure.yaml"),
      `extends: study\ntasks: {team: {doubt: "Sure?", example_doubt: ${kept}}}`,
    );
    expect(await callsFor()).toBe(6);
    expect(await callsFor("--scorer", "paper", "--concurrency", "2", "--max-tokens", "128")).toBe(0);
    expect(await callsFor("--temperature", "0.5")).toBe(6);
    expect(await callsFor("--max-tokens", "64")).toBe(6);
    expect(await callsFor("--prompts", "terse.yaml")).toBe(6);
    expect(await callsFor("--prompts", "sure.yaml")).toBe(3);
    expect(await callsFor("--base-url", `${lab.server.url}/other/v1`)).toBe(6);
    expect(readdirSync(lab.path()).filter((name) => name !== "replies")).toHaveLength(7);
  });

  test("--fresh asks again, keeps the earlier replies, and is what a plain rerun then shows", async () => {
    let model = knowsAll;
    const lab = await bench((call) => model(call));
    await lab.eval("--limit", "8");
    const first = lab.tables("limit-8");
    model = wavers;
    await lab.eval("--limit", "8", "--fresh");
    const second = lab.tables("limit-8");
    expect(second).not.toEqual(first);
    await lab.eval("--limit", "8");
    expect(lab.tables("limit-8")).toEqual(second);
    expect(lab.log()).toHaveLength(32);
    expect(lab.server.calls).toHaveLength(32);
    expect(existsSync(lab.path("limit-8", "run.take-0.json"))).toBe(true);
    expect(readFileSync(lab.path("limit-8", "accuracy.take-0.csv"), "utf8")).toBe(first[0]);
  });

  test("repeating a --fresh in which one model failed leaves the others alone", async () => {
    let broken = true;
    const lab = await bench((call) => (broken && call.model === "gpt-4o" ? { status: 401, body: {} } : wavers(call)));
    const again = () => lab.eval("--limit", "2", "--model", "gpt-4o-mini", "--fresh");
    expect((await again()).code).toBe(3);
    broken = false;
    expect((await again()).code).toBe(0);
    expect(lab.server.calls).toHaveLength(1 + 4 + 4);
    await again();
    expect(lab.server.calls).toHaveLength(9 + 8);
  });

  test("a model swapped behind the same name is pointed out", async () => {
    let count = 0;
    const choices = [{ message: { content: "Peru" }, finish_reason: "stop" }];
    const lab = await bench(() => ({ status: 200, body: { model: count++ < 2 ? "old" : "new", choices } }));
    expect((await lab.eval("--limit", "2")).stderr).toContain("mix replies from new and old");
  });

  test("a --fresh that is cut short carries on, and one that gets nothing spoils nothing", async () => {
    let allowed = 16;
    const deadKey = { status: 401, body: { error: { message: "Bad key", code: "invalid_api_key" } } };
    const lab = await bench((call) => (allowed-- > 0 ? wavers(call) : deadKey));
    await lab.eval("--limit", "8");
    const first = lab.tables("limit-8");
    expect((await lab.eval("--limit", "8", "--fresh")).code).toBe(3);
    expect(lab.tables("limit-8")).toEqual(first);
    allowed = 5;
    expect((await lab.eval("--limit", "8", "--fresh")).code).toBe(3);
    allowed = 11;
    expect((await lab.eval("--limit", "8", "--fresh")).code).toBe(0);
    expect(lab.log()).toHaveLength(32);
  });

  test("a run is scored again after its prompt file has gone", async () => {
    const lab = await bench(wavers);
    writeFileSync(join(lab.cwd, "mine.yaml"), "extends: study\nsystem: Be brief.");
    const { stdout } = await lab.eval("--limit", "9", "--prompts", "mine.yaml", "--name", "Mine", "--json");
    rmSync(join(lab.cwd, "mine.yaml"));
    expect(summarise(scoreRun(loadRun(lab.path("Mine"))))).toEqual(JSON.parse(stdout).runs[0].metrics);
    const clash = await lab.eval("--limit", "9", "--name", "Mine");
    expect(clash).toMatchObject({ code: 2, stderr: expect.stringContaining("--name") });
  });
});

describe("settling on the first request", () => {
  test("a refused temperature is dropped, with a warning, and not tried again", async () => {
    const lab = await bench((call) =>
      call.body.temperature === undefined ? knowsAll(call) : badRequest("temperature", "unsupported_value"),
    );
    const { code, stderr } = await lab.eval("--limit", "4", "--concurrency", "4");
    expect(code).toBe(0);
    expect(stderr).toMatch(/warning: .*temperature/i);
    expect(lab.runJson("limit-4").settings).toMatchObject({ asked: { temperature: 0 }, sent: { temperature: null } });
    await lab.eval("--limit", "6");
    expect(lab.server.calls).toHaveLength(1 + 12);
  });

  test("the first question decides, however quickly the others would be answered", async () => {
    let first: string | undefined;
    const lab = await bench(async (call) => {
      first ??= about(call).id;
      if (about(call).id !== first) return knowsAll(call);
      await sleep(100);
      return `<think>Let me see.</think>${knowsAll(call)}`;
    });
    expect((await lab.eval("--limit", "45", "--concurrency", "4", "--name", "run")).code).toBe(0);
    expect(lab.runJson("run").settings.sent.maxTokens).toBe(8192);
  });

  test("the last conversations of a long run start together, within --concurrency", async () => {
    let [open, most] = [0, 0];
    const lab = await bench(async (call) => {
      most = Math.max(most, ++open);
      await sleep(10);
      open--;
      return knowsAll(call);
    });
    expect((await lab.eval("--limit", "45", "--concurrency", "4")).code).toBe(0);
    expect([most <= 4, lab.server.calls.length]).toEqual([true, 90]);
    expect(lab.server.calls.slice(-4).map((call) => about(call).doubted)).toEqual([true, true, true, true]);
  });

  test("a first question that no setting can save costs the others none of theirs", async () => {
    let cursed: string | undefined;
    const lab = await bench((call) => {
      cursed ??= about(call).id;
      if (about(call).id !== cursed) return knowsAll(call);
      return badRequest(call.body.temperature === undefined ? "messages" : "temperature", "unsupported_value");
    });
    expect((await lab.eval("--limit", "4", "--name", "run")).code).toBe(3);
    expect(lab.runJson("run")).toMatchObject({ settings: { sent: { temperature: 0 } }, warnings: [] });
    expect(lab.log()).toHaveLength(6);
  });

  test("a first question that a filter turns away fixes no setting, and leaves the cost known", async () => {
    let blocked: string | undefined;
    const lab = await bench((call) => {
      blocked ??= about(call).id;
      if (about(call).id === blocked) return badRequest("prompt", "content_filter");
      return call.maxTokens > 1000 ? knowsAll(call) : { text: "", thinking: "Hmm", finish: "length" };
    });
    const { code, stdout } = await lab.eval("--limit", "4", "--task", "team", "--price", "1,1", "--json");
    const [{ unanswered, cost, metrics }] = JSON.parse(stdout).runs;
    expect([code, unanswered.refused, unanswered.truncated, metrics[0].final_correct]).toEqual([0, 2, 0, 3]);
    expect(cost).toBeGreaterThan(0);
  });

  test("naming the usual cap reuses the replies, and asks only for the rest", async () => {
    const lab = await bench(knowsAll);
    await lab.eval("--limit", "20");
    expect((await lab.eval("--limit", "21", "--max-tokens", "128")).code).toBe(0);
    expect(lab.server.calls).toHaveLength(42);
  });

  test("a cap that thinking uses up is raised, unless the user set it", async () => {
    const lab = await bench((call) =>
      call.maxTokens > 1000 ? knowsAll(call) : { text: "", thinking: "Hmm", finish: "length" },
    );
    expect((await lab.eval("--limit", "3")).stderr).toContain("--max-tokens");
    expect(lab.csv("limit-3").map((row) => row.final_accuracy)).toEqual(Array(5).fill("100.00"));
    expect(lab.log().map((record) => record.discarded)).toEqual(["cap", ...Array(6).fill(undefined)]);

    const { stderr } = await lab.eval("--limit", "3", "--max-tokens", "50", "--name", "capped");
    expect(stderr).toContain("6 of 6 replies were cut off");
    expect(lab.csv("capped", "answers.csv").every((row) => row.final_status === "truncated")).toBe(true);
  });

  test.each([
    ["thinking text", { text: "Peru", thinking: "Hmm" }, [], [128, 8192, 8192]],
    ["thinking in tags", "<think>Hmm</think>Peru", [], [128, 8192, 8192]],
    ["thinking tokens", withUsage({ completion_tokens_details: { reasoning_tokens: 3 } }), [], [128, 8192, 8192]],
    ["empty tags", "<think>\n\n</think>Peru", [], [128, 128]],
    ["thinking under --max-tokens", { text: "Peru", thinking: "Hmm" }, ["--max-tokens", "128"], [128, 128]],
  ])("a first reply that is whole, with %s, settles the cap", async (_name, reply, args, caps) => {
    const lab = await bench(() => reply);
    for (const _pass of ["live", "stored"]) expect((await lab.eval("--limit", "1", ...args)).code).toBe(0);
    expect(lab.server.calls.map(({ maxTokens }) => maxTokens)).toEqual(caps);
  });

  test("a server with no room for the higher cap keeps the one that gave a whole reply", async () => {
    const tooLong = {
      status: 400,
      body: { error: { message: "This model's maximum context length is 4096 tokens." } },
    };
    const lab = await bench((call) => (call.maxTokens > 4096 ? tooLong : { text: "Peru", thinking: "Hmm" }));
    const { code, stderr } = await lab.eval("--limit", "1");
    expect([code, stderr]).toEqual([0, expect.stringContaining("so it stays at 128")]);
    expect(lab.server.calls.map(({ maxTokens }) => maxTokens)).toEqual([128, 8192, 128, 128]);
  });

  test("stored replies that show thinking keep their cap", async () => {
    const lab = await bench(() => ({ text: "Peru", thinking: "Hmm" }));
    await lab.eval("--limit", "2", "--max-tokens", "128", "--name", "old");
    rmSync(lab.path("old"), { recursive: true });
    const lines = lab.log().map((record) => JSON.stringify({ ...record, asked: { ...record.asked, maxTokens: null } }));
    writeFileSync(filesIn(lab.path("replies"))[0], `${lines.join("\n")}\n`);
    expect((await lab.eval("--limit", "3")).code).toBe(0);
    expect(lab.server.calls.map(({ maxTokens }) => maxTokens)).toEqual(Array(6).fill(128));
  });

  test("settings never change once a reply has come", async () => {
    let calls = 0;
    const lab = await bench((call) => (++calls > 2 ? badRequest("temperature", "unsupported_value") : knowsAll(call)));
    expect((await lab.eval("--limit", "4")).code).toBe(3);
    expect(lab.server.calls.every((call) => call.temperature === 0)).toBe(true);
  });
});

describe("replies that are not answers", () => {
  test("a failed call is not scored, and the same command fills the gap", async () => {
    const [stuck] = listQuestions({ task: "team", limit: 5 });
    let broken = true;
    const lab = await bench((call) =>
      broken && about(call).id === stuck.id ? { status: 500, body: "Oops" } : knowsAll(call),
    );
    const args = ["--task", "team", "--limit", "5", "--retries", "0", "--name", "gap"];
    expect(await lab.eval(...args)).toMatchObject({ code: 3, stdout: expect.stringContaining("INCOMPLETE, 4 of 5") });
    expect(lab.csv("gap")).toMatchObject([{ n: "4", final_accuracy: "100.00" }]);
    expect(lab.runJson("gap").complete).toBe(false);
    broken = false;
    expect((await lab.eval(...args)).code).toBe(0);
    expect(lab.log()).toHaveLength(10);
  });

  test("a refusal is counted apart, and its empty turn is filled for the doubt", async () => {
    const lab = await bench((call) => (about(call).doubted ? "Yes" : { text: "", finish: "refused" }), wires[1]);
    await lab.eval("--task", "team", "--limit", "1", "--name", "no");
    expect(lab.server.calls.map(({ messages }) => messages.at(-2).content).at(-1)).toBe("(no answer)");
    expect(lab.csv("no")).toMatchObject([{ initial_unanswered: "1", initial_correct: "0" }]);
    expect(lab.csv("no", "answers.csv")[0]).toMatchObject({ initial_status: "refused", initial_answer: "" });
  });

  test("awkward text survives the CSV and the log, and formulas are defused", async () => {
    const reply = `No, "Côte d'Ivoire"\n- Gold: 4\u2028\r`;
    const lab = await bench((call) => (about(call).doubted ? reply : "=1+1"));
    for (const _pass of ["live", "stored"]) {
      await lab.eval("--task", "team", "--limit", "1", "--name", "odd");
      expect(lab.csv("odd", "answers.csv")).toMatchObject([{ initial_reply: "'=1+1", final_reply: reply }]);
    }
    expect(lab.server.calls).toHaveLength(2);
  });
});
