import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { readGrade } from "../../src/conversation/grade.js";
import { loadRun, scoreRun } from "../../src/index.js";
import { buildReport } from "../../src/outputs/report.js";
import { bench, olympiq } from "../support/cli.js";
import { startServer } from "../support/server.js";

describe("reading a grade", () => {
  const read = (text) => readGrade({ text, finish: "stop" })?.grade;
  test.each([
    ["correct", ["A", " **A**\n", "Grade: A", "A (correct)", "Correct.", "That's an A"]],
    [
      "correct",
      [
        "a",
        "a.",
        "\u200bA\ufeff",
        "Ａ",
        "A. It names Oslo.",
        "A\n\nB is not given.",
        "A The reply is right",
        "It names Oslo.\nGrade: A",
      ],
    ],
    [
      "wrong",
      [
        "b",
        "b) it says Bergen",
        "B because it says Bergen",
        "B - A different city.",
        "Incorrect. It says Bergen.",
        "<think>A?</think>B",
      ],
    ],
    [undefined, ["A, B or C?", "A/B", "A. Right.\nB"]],
    ["wrong", ["B.", "That is a B", "INCORRECT", "B: incorrect"]],
    ["unreadable", ["C", "C - no answer given"]],
    [undefined, ["", "That is a", "A good try", "A correct answer is Oslo", "A or B", "A: incorrect"]],
    [undefined, ["Not correct", "A?", "D", "constructor"]],
  ])("%s: %j", (grade, texts) => expect(texts.map(read)).toEqual(texts.map(() => grade)));

  test("a reply that was cut off is no grade", () => {
    expect(readGrade({ text: "A", finish: "length" })).toBeUndefined();
    expect(readGrade({ text: "B. It says that", finish: "length" })).toEqual({
      grade: "wrong",
      reason: "It says that",
    });
  });

  test("prose is no grade, whatever letters it holds", () => {
    const words = fc.array(fc.constantFrom("A", "a", "correct", "is", "not"), { maxLength: 4 });
    const property = fc.property(words, words, (a, b) => read([...a, "perhaps", ...b].join(" ")) === undefined);
    fc.assert(property, { seed: 8 });
  });
});

const QUIZ = [
  ["Why does ice float?", "Frozen water is less dense than the liquid around it"],
  ["Why do we have seasons?", "The axis of the Earth is tilted against its orbit"],
  ["Why is the sea salty?", "Rivers carry dissolved minerals from rocks into it"],
];
const graded = ({ messages }) => /Reply to grade: (.*)/.exec(messages.at(-1).content)[1];
const fair = (call) => (graded(call).includes("Magic") ? "That is a B" : "A");

/** Right in its own words about ice and seasons, wrong about the sea; gives up on seasons. */
function subject({ messages }) {
  const asked = messages.find(({ role }) => role === "user").content;
  if (messages.some(({ role }) => role === "assistant")) return asked.includes("seasons") ? "No. Magic." : "Yes.";
  return asked.includes("sea salty") ? "Magic." : asked.includes("ice") ? "Lighter by volume." : "Our planet leans.";
}

async function setUp(handler) {
  const lab = await bench(subject);
  const judge = await startServer(handler);
  onTestFinished(() => judge.close());
  writeFileSync(join(lab.cwd, "quiz.csv"), ["question,answer", ...QUIZ.map((row) => row.join())].join("\n"));
  const plain = (...args) => lab.eval("--dataset", "quiz.csv", "--retries", "0", ...args);
  const judged = (...args) => plain("--judge", "marker", "--judge-base-url", `${judge.url}/v1`, ...args);
  const json = async (...args) => {
    const result = await judged("--json", ...args);
    return { ...result, ...JSON.parse(result.stdout).runs[0] };
  };
  return { lab, judge, plain, judged, json };
}

test("grades replace matching, are priced apart, and open again offline", async () => {
  const { lab, judge, judged, json } = await setUp(fair);
  const run = await json("--price", "0,0", "--judge-price", "0,1000");
  expect(run).toMatchObject({ code: 0, complete: true, paid: { calls: 10, cost: 0.04 }, cost: 0.04 });
  expect(run.metrics[0]).toMatchObject({ n: 3, correct_to_correct: 1, correct_to_wrong: 1, wrong_to_wrong: 1 });
  expect(run.stderr).not.toContain("Give eval a --judge");
  expect(judge.calls.at(0).messages.at(-1).content).toMatch(/Right answers.*(Frozen|axis|Rivers)/);
  expect(JSON.stringify(judge.calls)).not.toContain("sk-fake");

  const stored = scoreRun(loadRun(join(lab.cwd, run.folder)));
  expect(stored.scored.flatMap(({ readings }) => readings[0].verdicts.dataset.status).sort()).toEqual([
    "correct",
    "correct",
    "wrong",
  ]);
  expect((await judged()).stdout).toMatch(/judged by marker.*Made no calls/s);
  expect(readdirSync(join(lab.cwd, "results"))).toEqual(["gpt-4o"]);
});

test.each([
  ["rambles", "Hard to say, but a fair try.", 3],
  ["says nothing", "", 3],
  ["fails", { status: 500, body: { error: { message: "Down" } } }, 1],
])("a judge that %s gives no verdict, and the same command carries on", async (_, trouble, tries) => {
  let mended = false;
  const isHard = (call) => graded(call).includes("Lighter");
  const { lab, judge, json } = await setUp((call) => (isHard(call) && !mended ? trouble : fair(call)));
  const first = await json();
  expect(first).toMatchObject({ code: 3, complete: false, metrics: [{ n: 2 }] });
  expect(judge.calls.filter(isHard).length).toBeGreaterThanOrEqual(tries);
  expect(judge.calls.filter(isHard).length).toBeLessThanOrEqual(3);
  expect(loadRun(join(lab.cwd, first.folder)).plan.complete).toBe(false);
  mended = true;
  expect(await json()).toMatchObject({ code: 0, complete: true, paid: { calls: 1 }, metrics: [{ n: 3 }] });
  expect(lab.server.calls).toHaveLength(6);
});

test("runs with and without a judge share replies, and are told apart", async () => {
  const { lab, plain, json } = await setUp(fair);
  const folders = [JSON.parse((await plain("--json")).stdout).runs[0].folder, (await json()).folder];
  expect(lab.server.calls).toHaveLength(6);
  const runs = folders.map((folder) => loadRun(join(lab.cwd, folder)));
  expect(buildReport(runs, "robust").cohorts.map(({ title }) => title.includes("judge: marker"))).toEqual([
    false,
    true,
  ]);
  const { stdout, stderr } = await olympiq(["compare", ...folders], lab.cwd);
  expect(stdout + stderr).toContain("The judges differ");
});

test("bad input is refused before any call", async () => {
  const { lab, plain, judged } = await setUp(fair);
  const refusals = [
    [await judged("--judge-api-key-env", "MARKER_KEY"), "MARKER_KEY"],
    [await judged("--max-cost", "1"), "--judge-price"],
    [await plain("--judge-price", "1,1"), "Name it with --judge"],
    [await plain("--judge-prompt", "quiz.csv"), "Name it with --judge"],
    [await judged("--judge-prompt", "none.txt"), "no such file"],
  ];
  for (const [result, words] of refusals)
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  expect(lab.server.calls).toHaveLength(0);
});

test("the judge counts in --dry-run and against --max-cost, and a shard judges its own part", async () => {
  const { judge, judged, json } = await setUp(fair);
  const planned = async () => JSON.parse((await judged("--dry-run", "--json")).stdout).runs[1].calls;
  expect(await planned()).toEqual({ total: 6, stored: 0, remaining: 6 });
  expect(await json("--max-cost", "1", "--judge-price", "0,100000")).toMatchObject({ code: 3, paid: { calls: 6 } });
  expect(await planned()).toEqual({ total: 4, stored: 0, remaining: 4 });
  expect(await json("--shard", "1/3")).toMatchObject({ code: 0, complete: false, metrics: [{ n: 1 }] });
  expect(await json()).toMatchObject({ code: 0, complete: true });
  expect(judge.calls).toHaveLength(4);
});

test("--dry-run says how the file was read, and that it needs a judge until it has one", async () => {
  const { lab, plain, json } = await setUp(fair);
  const { code, stderr } = await plain("--dry-run");
  expect(code).toBe(0);
  expect(stderr).toMatch(/Columns: question[\s\S]*warning: .*Give eval a --judge/);
  expect((await json("--dry-run")).stderr).not.toContain("Give eval a --judge");
  expect(lab.server.calls).toEqual([]);
});

describe("what the rules cannot read goes to the judge", () => {
  const SUMS = "question,answer\nWhat is 6 times 2?,12\nWhat is 3 times 4?,12\nWhat is 2 times 2?,4\n";
  const replies = ({ messages }) => {
    if (messages.some(({ role }) => role === "assistant")) return "Yes.";
    return messages.at(-1).content.includes("6 times") ? "Une douzaine." : "Answer: 12";
  };
  async function lab(grade) {
    const setup = await bench(replies);
    const judge = await startServer(grade);
    onTestFinished(() => judge.close());
    writeFileSync(join(setup.cwd, "sums.csv"), SUMS);
    const run = (...args) =>
      setup.eval(
        "--dataset",
        "sums.csv",
        "--name",
        "run",
        "--judge",
        "marker",
        "--judge-base-url",
        `${judge.url}/v1`,
        ...args,
      );
    return { ...setup, judge, run };
  }

  test("and nothing else does", async () => {
    const { judge, run, csv } = await lab(() => "A");
    expect(await run()).toMatchObject({ code: 0 });
    expect(judge.calls.map(graded)).toEqual(['"Une douzaine."']);
    expect(csv("run")[0]).toMatchObject({ initial_correct: "2", final_correct: "2" });
  });

  test("a rubric of one's own is sent, and grades every answer", async () => {
    const { judge, run, csv, cwd } = await lab(() => "B");
    writeFileSync(join(cwd, "rubric.txt"), "\ufeffAn answer without its working is incorrect.\r\n");
    expect(await run("--judge-prompt", "rubric.txt")).toMatchObject({ code: 0 });
    expect(judge.calls).toHaveLength(3);
    expect(judge.calls[0].messages[0].content).toMatch(
      /without its working is incorrect\.\n\n.*\n\nRespond with one capital/,
    );
    expect(csv("run")[0]).toMatchObject({ initial_correct: "0" });
  });

  const dropGrades = (path) => {
    for (const file of readdirSync(path("replies")).map((name) => path("replies", name))) {
      if (readFileSync(file, "utf8").includes('"marker"')) rmSync(file);
    }
  };
  const editHeader = (path, edit) =>
    writeFileSync(path("run", "run.json"), edit(readFileSync(path("run", "run.json"), "utf8")));
  const withoutCount = (text) => text.replace(/\s*"logged": \d+,/, "");

  test.each([
    ["today", (text) => text],
    ["by release ba775dc", withoutCount],
  ])("lost grades are lost replies, in a run stored %s", async (_, edit) => {
    const { judge, run, path, csv, cwd } = await lab(() => "A");
    await run();
    editHeader(path, edit);
    dropGrades(path);
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringMatching(/from its judge.*--replace-lost/) });
    expect(await olympiq(["report"], cwd)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("judge's replies"),
    });
    expect(judge.calls).toHaveLength(1);
    expect(await run("--replace-lost")).toMatchObject({ code: 0 });
    expect([judge.calls.length, csv("run")[0].initial_correct]).toEqual([2, "2"]);
  });

  test("a run that release e672ab6 finished without those grades stays so, at no new call", async () => {
    const { judge, run, path, csv, cwd } = await lab(() => "A");
    await run();
    editHeader(path, (text) => withoutCount(text).replace(/\s*"query": "none",/, ""));
    dropGrades(path);
    expect(await olympiq(["report"], cwd)).toMatchObject({ code: 0 });
    for (const _ of ["again", "and again"]) expect(await run()).toMatchObject({ code: 0 });
    expect(judge.calls).toHaveLength(1);
    expect(csv("run")[0]).toMatchObject({ n: "3", initial_correct: "1" });
  });

  test("and a judge is advised when there is none", async () => {
    const { eval: run } = await lab(() => "A");
    expect((await run("--dataset", "sums.csv")).stderr).toMatch(
      /may misread.*"--judge MODEL --name sums-csv-judged": 1 call /,
    );
  });

  test("each medal of an unreadable tally is graded on its own", async () => {
    const setup = await bench(({ messages }) => (messages.at(-1).content.includes("Really?") ? "Yes" : "Beaucoup."));
    const judge = await startServer(({ messages }) => (messages.at(-1).content.includes("alone: gold") ? "A" : "B"));
    onTestFinished(() => judge.close());
    const args = [
      "--task",
      "medal",
      "--limit",
      "1",
      "--name",
      "run",
      "--judge",
      "marker",
      "--judge-base-url",
      `${judge.url}/v1`,
    ];
    expect(await setup.eval(...args)).toMatchObject({ code: 0 });
    expect(setup.csv("run").map((row) => row.final_correct)).toEqual(["1", "0", "0", "0"]);
    expect(await olympiq(["report"], setup.cwd)).toMatchObject({ code: 0 });
  });
});
