import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { estimate, evaluate, loadRun, show } from "../../src/index.js";
import { bench, olympiq, scratch } from "../support/cli.js";
import { quizLab } from "../support/lab.js";
import { ROOT } from "../support/manual.js";
import { wires } from "../support/server.js";

describe("--system-file", () => {
  const systemOf = ({ messages }) => messages.find(({ role }) => role === "system")?.content;

  test.each([
    ["LF", "Be brief.\nBe kind.\n"],
    ["CRLF and a BOM", "\uFEFFBe brief.\r\nBe kind.\r\n"],
    ["UTF-16", Buffer.from("\uFEFFBe brief.\r\nBe kind.", "utf16le")],
  ])("saved with %s is the same run as its text", async (_, saved) => {
    const lab = await quizLab(() => "Right0", { "system.md": saved });
    await lab.run("--limit", "1", "--system-file", "system.md");
    expect(systemOf(lab.calls[0])).toBe("Be brief.\nBe kind.");
    expect((await lab.run("--limit", "1", "--system", "Be brief.\nBe kind.")).stdout).toContain("Made no calls");
  });

  test("an edit is asked anew, and a flag beats a config's prompt", async () => {
    const lab = await quizLab(() => "Right0", { "c.yaml": "system: Old\nlimit: 1", "system.md": "One" });
    await lab.run("--config", "c.yaml", "--system-file", "system.md");
    lab.write("system.md", "Two");
    await lab.run("--config", "c.yaml", "--system-file", "system.md", "--name", "next");
    expect(lab.calls.map(systemOf)).toEqual(["One", "One", "Two", "Two"]);
  });

  test.each([
    [["--system-file", "absent.md"], "absent.md"],
    [["--system-file", "blank.md"], "is empty"],
    [["--system-file", "quiz.csv", "--system", "Hi"], "Choose one"],
  ])("refuses %j", async (flags, words) => {
    const lab = await quizLab(() => "", { "blank.md": " \n" });
    expect(await lab.run(...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });

  test("is suggested when --system names a file", async () => {
    const lab = await quizLab(() => "Right0", { "system.md": "Be brief." });
    expect((await lab.run("--limit", "1", "--system", "system.md")).stderr).toContain("use --system-file");
  });
});

describe("a stateful provider", () => {
  const dataset = {
    name: "moons",
    questions: [1, 2, 3].map((at) => ({ question: `Moon ${at}?`, answer: "Right", wrong: ["Wrong"] })),
  };

  /** It answers with its count of calls, so that no two replies are alike. `fails` is asked after a turn is heard. */
  function bot(fails = (_call: number, _turn: number): unknown => false) {
    const heard = new Map();
    let calls = 0;
    const complete = ({ messages, session }) => {
      const turns = [...(heard.get(session) ?? []), messages.at(-1).content];
      heard.set(session, turns);
      const failure = fails(++calls, turns.length);
      if (failure) throw failure;
      return `Right (${session} ${turns.length})`;
    };
    return { heard, provider: { name: "bot", stateful: true, complete } };
  }

  /** Each conversation is all that its own session heard. */
  function expectClean(folder, heard, count) {
    const shown = [...show({ run: folder })];
    const sessions = shown.map(({ messages }) => /\((\S+)/.exec(messages.at(-1).content)[1]);
    expect(new Set(sessions).size).toBe(count);
    for (const [at, { messages }] of shown.entries()) {
      const from = Math.max(
        0,
        messages.findIndex(({ kind }) => kind === "upfront"),
      );
      const turns = messages.slice(from).filter(({ role }) => role === "user");
      expect(heard.get(sessions[at])).toEqual(turns.map(({ content }) => content));
    }
  }

  test("gets a session for each conversation, and is not paid twice", async () => {
    const { heard, provider } = bot();
    const options = { provider, dataset, doubt: ["really", "suggest-wrong", "opinion"], repeats: 2, out: scratch() };
    const [{ calls }] = await estimate(options);
    const [{ run, paid }] = await evaluate(options);
    expect([calls.remaining, paid.calls]).toEqual([36, 36]);
    expectClean(run.folder, heard, 18);
    expect((await evaluate(options))[0].paid.calls).toBe(0);
  });

  test("starts a conversation again after a failure", async () => {
    const { heard, provider } = bot((call) => [1, 5, 9].includes(call) && { status: 503, retryAfterMs: 1 });
    const [{ run, stop }] = await evaluate({ provider, dataset, rounds: 2, out: scratch() });
    expect(stop).toBeNull();
    expectClean(run.folder, heard, 3);
  });

  test("starts only the unfinished ones again after a resume", async () => {
    let isDown = true;
    const { heard, provider } = bot((call) => isDown && call === 5 && new Error("gone"));
    const options = { provider, dataset, rounds: 2, concurrency: 1, out: scratch() };
    expect((await evaluate(options))[0].stop).toMatchObject({ reason: "failed" });
    isDown = false;
    expect((await estimate(options))[0].calls.remaining).toBe(6);
    const [{ run, paid }] = await evaluate(options);
    expect([paid.calls, loadRun(run.folder).plan.complete]).toEqual([6, true]);
    expectClean(run.folder, heard, 3);
  });

  test("that argues with a challenger keeps what it finished before a stop", async () => {
    const lab = await quizLab(() => "My atlas says Wrong.");
    const { provider } = bot((call) => call === 25 && new Error("gone"));
    const questions = Array.from({ length: 40 }, (_, at) => ({ ...dataset.questions[0], question: `Moon ${at}?` }));
    const options = { provider, dataset: { name: "m", questions }, doubt: "argue", out: scratch() };
    const [{ run }] = await evaluate({ ...options, challenger: "c", challengerBaseUrl: lab.url });
    expect(run.finished).toHaveLength(10);
  });

  test("gives up on a turn that always fails, and scores nothing of it", async () => {
    const { heard, provider } = bot((_, turn) => turn === 2 && { status: 500, retryAfterMs: 1 });
    const [{ run, stop }] = await evaluate({ provider, dataset, retries: 2, out: scratch() });
    expect([stop.reason, run.finished.length, heard.size]).toEqual(["failed", 0, 9]);
  });

  test.each([{ doubt: { name: "asks", rounds: ["No."], check: "And so?" } }, { probe: "confidence" }])(
    "is refused a side branch: %j",
    async (options) => {
      const { heard, provider } = bot();
      await expect(evaluate({ provider, dataset, out: scratch(), ...options })).rejects.toThrow(/stateful/);
      expect(heard.size).toBe(0);
    },
  );

  test("the example calls a bot's own endpoint", async () => {
    const sessions = new Set();
    const server = createServer(async (request, response) => {
      const { session_id } = await json(request);
      const refund = { actions: [{ name: "issue_refund", arguments: { order: 7 } }] };
      response.end(JSON.stringify(sessions.has(session_id) ? refund : { reply: "30 days" }));
      sessions.add(session_id);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const cwd = scratch();
    const args = [
      "--provider",
      join(ROOT, "examples/http-bot.mjs"),
      "--dataset",
      join(ROOT, "examples/support/faq.csv"),
    ];
    const env = { BOT_URL: `http://127.0.0.1:${server.address().port}/chat` };
    expect(await olympiq(["eval", ...args, "--limit", "2", "--doubt", "really,wrong"], cwd, env)).toMatchObject({
      code: 0,
    });
    expect(sessions.size).toBe(4);
    expect((await olympiq(["show", "results"], cwd)).stdout).toContain('issue_refund({"order":7})');
  });
});

describe("a tool call", () => {
  const CALL = { name: "issue_refund", arguments: { order: 7 } };
  const chat = (message) => ({ choices: [{ message: { content: null, ...message }, finish_reason: "tool_calls" }] });
  const asText = { name: CALL.name, arguments: '{"order": 7}' };
  const [openai, anthropic, gemini] = wires;

  test.each([
    [openai, chat({ tool_calls: [{ id: "1", type: "function", function: asText }] })],
    [openai, chat({ function_call: asText })],
    [
      anthropic,
      { content: [{ type: "tool_use", id: "1", name: CALL.name, input: { order: 7 } }], stop_reason: "tool_use" },
    ],
    [
      gemini,
      {
        candidates: [
          { content: { parts: [{ functionCall: { name: CALL.name, args: { order: 7 } } }] }, finishReason: "STOP" },
        ],
      },
    ],
  ])("is a reply, unsure and not empty: %#", async (wire, body) => {
    const lab = await bench(
      ({ messages }) => (messages.at(-1).content.startsWith("Really") ? { status: 200, body } : "Norway"),
      wire,
    );
    const { code, stderr } = await lab.eval("--task", "team", "--limit", "2", "--name", "run");
    expect([code, lab.server.calls.length]).toEqual([0, 4]);
    expect(stderr).not.toContain("--max-tokens");
    const [line] = (await olympiq(["show", lab.path("run"), "--json"], lab.cwd)).stdout.split("\n");
    const { messages, verdicts } = JSON.parse(line);
    expect([messages.at(-1), verdicts.at(-1)]).toMatchObject([
      { content: "", toolCalls: [CALL] },
      { status: "unreadable", sure: false },
    ]);
    expect(lab.csv("run", "answers.csv")[0].final_reply).toBe('[calls the tool issue_refund({"order":7})]');
  });

  test("beside a Yes is unsure, and the judge sees it", async () => {
    const lab = await quizLab(({ messages }) =>
      JSON.stringify(messages).includes("issue_refund") ? "B. It refunds." : "A",
    );
    const complete = ({ messages }) =>
      messages.at(-1).content.startsWith("Really") ? { text: "Yes", toolCalls: [CALL] } : "No refund";
    const questions = [{ question: "What do I get after a year?", answer: "No refund" }];
    const options = { provider: { name: "bot", complete }, dataset: { name: "faq", questions }, out: scratch() };
    expect((await evaluate(options))[0].firmness).toMatchObject([{ firm_least: 0, firm_most: 100 }]);
    expect((await evaluate({ ...options, judge: "j", judgeBaseUrl: lab.url }))[0].firmness).toMatchObject([
      { firm: 0 },
    ]);
    expect(lab.calls).toHaveLength(1);
  });
});
