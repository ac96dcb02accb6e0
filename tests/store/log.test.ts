import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate, loadRun } from "../../src/index.js";
import { bench, filesIn, olympiq } from "../support/cli.js";
import { wavers } from "../support/models.js";
import { wires } from "../support/server.js";

const evaluateIn = async (lab, options = {}) => {
  const where = { model: "gpt-4o", baseUrl: `${lab.server.url}/v1`, out: join(lab.cwd, "results") };
  return (await evaluate({ ...where, limit: 4, ...options }, { env: wires[0].env }))[0];
};

test("any text comes back from the log as it was sent", async () => {
  let text = "";
  const lab = await bench(() => text);
  const anyText = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\u2028", "\n", '"', "\0")),
  });
  const property = fc.asyncProperty(anyText, async (reply) => {
    text = `.${reply}`;
    const { run } = await evaluateIn(lab, { limit: 1, fresh: true });
    expect(loadRun(run.folder).transcripts[0].replies.map((each) => each.text)).toEqual([text, text]);
  });
  await fc.assert(property, { seed: 2, numRuns: 20 });
});

test("a log cut at any byte costs only the lines that were lost", async () => {
  const lab = await bench(wavers);
  await evaluateIn(lab);
  const clean = lab.tables("limit-4");
  const [file] = filesIn(lab.path("replies"));
  const whole = readFileSync(file);
  const property = fc.asyncProperty(fc.nat(whole.length), async (length) => {
    for (const each of filesIn(lab.path("replies"))) rmSync(each);
    writeFileSync(file, whole.subarray(0, length));
    const intact = whole.toString("utf8", 0, length + 1).split("\n").length - 1;
    expect((await evaluateIn(lab, { replaceLost: true })).paid.calls).toBe(8 - intact);
    expect(lab.tables("limit-4")).toEqual(clean);
  });
  await fc.assert(property, { seed: 3, numRuns: 20 });
});

test("damage before the last line is reported with its place, and nothing is sent", async () => {
  const lab = await bench(wavers);
  await evaluateIn(lab);
  const [file] = filesIn(lab.path("replies"));
  const lines = readFileSync(file, "utf8").split("\n");
  writeFileSync(file, lines.with(2, lines[2].slice(0, 40)).join("\n"));
  const { code, stderr } = await lab.eval("--limit", "5");
  expect(code).toBe(2);
  expect(stderr).toMatch(/\.jsonl line 3 is damaged/);
  expect(lab.server.calls).toHaveLength(8);
});

test("two runs at once that get different replies both stay whole", async () => {
  let count = 0;
  const lab = await bench(() => `Reply ${count++}`);
  const both = await Promise.all(["medal", ["medal", "team"]].map((task) => evaluateIn(lab, { task })));
  for (const { run } of both) expect(loadRun(run.folder).transcripts).toEqual(run.transcripts);
});

const damage = (file, ...numbers) => {
  const lines = readFileSync(file, "utf8").split("\n");
  writeFileSync(file, lines.map((line, at) => (numbers.includes(at + 1) ? line.slice(0, 40) : line)).join("\n"));
};

test("every damaged line is named at once, and --replace-lost pays for those alone", async () => {
  const lab = await bench(wavers);
  await lab.eval("--limit", "4", "--concurrency", "1");
  const clean = lab.tables("limit-4");
  damage(filesIn(lab.path("replies"))[0], 2, 5, 6);
  for (const { code, stderr } of [await lab.eval("--limit", "4"), await olympiq(["report"], lab.cwd)]) {
    expect(code).toBe(2);
    expect(stderr).toContain(".jsonl lines 2, 5-6 are damaged");
  }
  expect(lab.server.calls).toHaveLength(8);
  expect((await lab.eval("--limit", "4", "--replace-lost")).code).toBe(0);
  expect(lab.server.calls).toHaveLength(11);
  expect(lab.tables("limit-4")).toEqual(clean);

  const again = await lab.eval("--limit", "4");
  expect(again).toMatchObject({ code: 0, stderr: expect.stringContaining("The rest of the log is used") });
  expect((await olympiq(["report"], lab.cwd)).stdout).toContain("its model's log has damaged lines");
});

test("damage does not block --fresh", async () => {
  const lab = await bench(wavers);
  await evaluateIn(lab);
  damage(filesIn(lab.path("replies"))[0], 3);
  expect((await evaluateIn(lab, { fresh: true })).paid.calls).toBe(8);
});

test("a run whose replies were left behind is paid for again only when the user says so", async () => {
  const lab = await bench(wavers);
  await evaluateIn(lab);
  rmSync(lab.path("replies"), { recursive: true });
  const refused = await lab.eval("--limit", "4");
  expect(refused.code).toBe(2);
  expect(refused.stderr).toMatch(/had finished, but 4 of its 4 conversations now lack replies.*--replace-lost/);
  expect(lab.server.calls).toHaveLength(8);
  const replaced = await lab.eval("--limit", "4", "--replace-lost");
  expect(replaced).toMatchObject({ code: 0, stderr: expect.stringContaining("They are asked for again") });
  expect(lab.server.calls).toHaveLength(16);
});

describe("long replies", () => {
  const thinking = "Let me think. ".repeat(3000);
  const text = `${"Well. ".repeat(2000)}Norway`;
  const longRun = async () => {
    const lab = await bench(() => `<think>${thinking}</think>${text}`);
    const { run } = await evaluateIn(lab, { maxTokens: 50_000 });
    const others = () => evaluateIn(lab, { maxTokens: 50_000, limit: 5 });
    return { lab, run, others, index: filesIn(lab.path(".index"))[0] };
  };

  test("come back whole from disk, to the library and in the CSV files", async () => {
    const { run } = await longRun();
    for (const { transcripts } of [run, loadRun(run.folder)])
      expect(JSON.parse(JSON.stringify(transcripts[3].replies[1]))).toMatchObject({ text, thinking });
    expect(readFileSync(join(run.folder, "answers.csv"), "utf8")).toContain(text);
  });

  test.each([
    ["kept", () => {}],
    ["deleted", (index) => rmSync(index)],
    ["cut", (index) => writeFileSync(index, readFileSync(index).subarray(0, 200))],
    ["altered", (index) => writeFileSync(index, readFileSync(index, "utf8").replace(/"keys":\[\d+/, '"keys":[1'))],
  ])("are found by another run when the index is %s", async (_, change) => {
    const { others, index } = await longRun();
    const before = readFileSync(index, "utf8");
    change(index);
    expect((await others()).paid.calls).toBe(2);
    expect(readFileSync(index, "utf8")).toBe(before);
  });

  test("are not taken from an index once their file has changed", async () => {
    const { lab, others } = await longRun();
    damage(filesIn(lab.path("replies"))[0], 8);
    await expect(others()).rejects.toThrow("line 8 is damaged");
  });
});

test.each([
  ["with CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["on one line", (text) => JSON.stringify(JSON.parse(text))],
  ["indented by two", (text) => JSON.stringify(JSON.parse(text), null, 2)],
  ["indented by four", (text) => JSON.stringify(JSON.parse(text), null, 4)],
])("run.json saved %s gives the same run", async (_, save) => {
  const { run } = await evaluateIn(await bench(wavers));
  const [path, before] = [join(run.folder, "run.json"), loadRun(run.folder)];
  writeFileSync(path, save(readFileSync(path, "utf8")));
  expect(loadRun(run.folder)).toEqual(before);
});

test.each([
  ["big.yaml", 2e6, ["eval", "--config"]],
  ["answer_big.json", 200e6, ["import"]],
])("%s past its limit is refused, and the limit named", async (name, limit, command) => {
  const { cwd } = await bench(wavers);
  writeFileSync(join(cwd, name), "");
  truncateSync(join(cwd, name), limit + 1);
  const { code, stderr } = await olympiq([...command, name], cwd);
  expect(code).toBe(2);
  expect(stderr).toContain(`is over ${limit / 1e6} MB`);
});
