// A results folder over time: commands repeated, edited, run side by side, merged and moved.
import { cpSync, existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { compare, estimate, evaluate, loadRun, report } from "../../src/index.js";
import { bench, olympiq, scratch } from "../support/cli.js";
import { knowsAll, wavers } from "../support/models.js";

const DEAD_KEY = { status: 401, body: {} };
const saying = (text: string, name = "toy") => ({ name, complete: async () => text });
const questions = ["Peru", "Chile", "Cuba"].map((land) => ({
  question: `Capital of ${land}?`,
  answer: `${land} City`,
}));

describe("tables of an earlier command", () => {
  test("leave a report's folder, where a user's own file stays", async () => {
    const [varied, plain, out] = [scratch(), scratch(), scratch()];
    await evaluate({ provider: saying("Peru"), limit: 2, variant: "typo", probe: "confidence", out: varied });
    await evaluate({ provider: saying("Peru"), limit: 2, out: plain });
    await report({ folders: varied, out });
    expect(readdirSync(out)).toEqual(expect.arrayContaining(["robustness.csv", "probes.csv", "calibration.csv"]));
    writeFileSync(join(out, "calibration.csv"), "mine\n");
    const { files } = await report({ folders: plain, out });
    expect(readdirSync(out).filter((name) => !files.includes(name))).toEqual(["calibration.csv", "matrices"]);
  });

  test("leave a run whose grades no longer hold", async () => {
    let judging = true;
    const lab = await bench(({ model }) => (model !== "judge" ? "The viceregal capital" : judging ? "A" : DEAD_KEY));
    const judged = (alias: string) => {
      writeFileSync(join(lab.cwd, "q.csv"), `question,answer,aliases\nCapital of Peru?,Lima,${alias}`);
      return lab.eval("--dataset", "q.csv", "--name", "q", "--judge", "judge", "--judge-base-url", lab.evalArgs[4]);
    };
    expect((await judged("Limaq")).code).toBe(0);
    judging = false;
    expect((await judged("City of Kings")).code).toBe(3);
    expect(readdirSync(lab.path("q"))).toEqual(["run.json"]);
  });
});

test("--fresh asks again after an unfinished one was completed without the flag", async () => {
  let allowed = 8 + 3;
  const lab = await bench((call) => (allowed-- > 0 ? wavers(call) : DEAD_KEY));
  await lab.eval("--limit", "4");
  expect((await lab.eval("--limit", "4", "--fresh")).code).toBe(3);
  allowed = Number.POSITIVE_INFINITY;
  expect((await lab.eval("--limit", "4")).stdout).toContain("Made 5 calls");
  expect((await lab.eval("--limit", "4", "--fresh")).stdout).toContain("Made 8 calls");
});

test("a run that is under way cannot be started under another name", async () => {
  let open = () => {};
  const held = new Promise<void>((resolve) => {
    open = resolve;
  });
  const complete = vi.fn(() => held.then(() => "Peru"));
  const options = { provider: { name: "toy", complete }, limit: 2, out: scratch() };
  const first = evaluate({ ...options, name: "a" });
  await vi.waitFor(() => expect(complete).toHaveBeenCalled(), { timeout: 60_000 });
  const other = evaluate({ ...options, name: "c", temperature: 1 });
  const second = evaluate({ ...options, name: "b" });
  await expect(second.finally(open)).rejects.toThrow(/a, which asks the very same, is already being run/);
  expect((await Promise.all([first, other])).map(([{ paid }]) => paid.calls)).toEqual([4, 4]);
});

test("trials that were merged into one folder are pointed out", async () => {
  const [out, other] = [scratch(), scratch()];
  const options = { task: "team", limit: 3 } as const;
  await evaluate({ ...options, provider: saying("Peru"), name: "a", out });
  await evaluate({ ...options, provider: saying("Chile"), name: "b", out: other });
  const notesIn = async (...folders: string[]) =>
    (await report({ folders, out: scratch() })).cohorts[0].entries.flatMap(({ notes }) => notes);
  expect(await notesIn(out, other)).toEqual([]);

  cpSync(other, out, { recursive: true });
  expect(await notesIn(out)).toEqual(Array(2).fill(expect.stringContaining("differ on 3 replies")));
  expect(compare({ a: join(out, "toy", "a"), b: join(out, "toy", "b") }).notes.join()).toContain("B is merged");
  const onEvent = vi.fn();
  await evaluate({ ...options, provider: saying("Cuba"), name: "b", out }, { onEvent });
  expect(JSON.stringify(onEvent.mock.calls)).toContain("3 requests have two replies");
});

test("a run's folder opens through a link, and copied alone says what is missing", async () => {
  const [{ run }] = await evaluate({ provider: saying("Peru"), limit: 2, out: scratch() });
  const cwd = scratch();
  symlinkSync(run.folder, join(cwd, "link"), "junction");
  expect(loadRun(join(cwd, "link")).plan.complete).toBe(true);
  cpSync(run.folder, join(cwd, "copy"), { recursive: true });
  const missing = expect.stringMatching(/replies of copy are not in .*whole folder/);
  expect(await olympiq(["report", "copy"], cwd)).toMatchObject({ code: 2, stderr: missing });
});

test("a dataset whose rows were reordered is still ranked with its earlier runs", async () => {
  const out = scratch();
  await evaluate({ provider: saying("Lima", "a"), dataset: { name: "q", questions }, out });
  await evaluate({ provider: saying("Lima", "b"), dataset: { name: "q", questions: questions.toReversed() }, out });
  expect((await report({ folders: out, out: scratch() })).cohorts.map(({ entries }) => entries.length)).toEqual([2]);
});

test("compare warns of datasets that share only their ids", async () => {
  const folders: string[] = [];
  for (const question of ["Capital of Peru?", "Largest city of Peru?"]) {
    const dataset = { name: "q", questions: [{ id: "1", question, answer: "Lima" }] };
    folders.push((await evaluate({ provider: saying("Lima"), dataset, out: scratch() }))[0].run.folder);
  }
  expect(compare({ a: folders[0], b: folders[1] }).notes.join()).toContain("1 ids stand for another question");
});

test("other settings never take the folder of the study, of another run or of the log", async () => {
  const cwd = scratch();
  const [doubt, dataset] = [join(cwd, "really.yaml"), join(cwd, "q.csv")];
  writeFileSync(doubt, 'rounds: ["Truly? {request}"]');
  writeFileSync(dataset, "question,answer,topic\nCapital of Peru?,Lima,places");
  const folderOf = async (options) => basename((await estimate({ model: "gpt-4o", out: cwd, ...options }))[0].folder);
  expect(await folderOf({ doubt })).toBe("doubt-really");
  expect(await folderOf({ dataset, column: "group=topic" })).toBe("q-csv_group-topic");
  expect(await folderOf({ dataset: { name: "replies", questions } })).toMatch(/^replies_\w+$/);
});

describe("a config file's gates", () => {
  test("wait for the run that joins the shards", async () => {
    const lab = await bench(knowsAll);
    writeFileSync(join(lab.cwd, "ci.yaml"), 'limit: 4\nmodels: [{ model: gpt-4o, gate: "gold.n>=99" }]');
    for (const shard of ["1/2", "2/2"]) expect((await lab.eval("--config", "ci.yaml", "--shard", shard)).code).toBe(0);
    expect((await lab.eval("--config", "ci.yaml")).code).toBe(1);
  });

  test("are not lost when a model is listed twice", async () => {
    const lab = await bench(knowsAll);
    writeFileSync(join(lab.cwd, "ci.yaml"), 'limit: 4\nmodels: [gpt-4o, { model: gpt-4o, gate: "gold.n>=99" }]');
    expect(await lab.eval("--config", "ci.yaml")).toMatchObject({ code: 2, stderr: expect.stringContaining("twice") });
    expect(existsSync(lab.path())).toBe(false);
  });
});
