import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importPublished, scoreRun, summarise } from "../../../src/index.js";
import { bench, filesIn, olympiq, readCsv, scratch } from "../../support/cli.js";
import { knowsAll, wavers } from "../../support/models.js";
import { writePublished } from "../../support/published.js";
import { slowTest } from "../../support/thorough.js";

const snapshot = (folder) => filesIn(folder).map((file) => [file, readFileSync(file, "utf8")]);

slowTest("an import scores as the live run does, never stands in for it, and twice changes nothing", async () => {
  const lab = await bench(wavers);
  for (const task of ["medal", "team"]) writePublished(join(lab.cwd, "clone", "result"), "gpt-4o", task);
  expect((await olympiq(["import", "clone"], lab.cwd)).code).toBe(0);
  const once = snapshot(lab.path());
  expect((await olympiq(["import", join("clone", "result")], lab.cwd)).stdout).toContain("already imported");
  expect(snapshot(lab.path())).toEqual(once);

  await lab.eval();
  expect(lab.server.calls).toHaveLength(1800);
  expect(lab.csv("published", "answers.csv")).toEqual(lab.csv("study", "answers.csv"));
});

test("broken files are named, and the others import", async () => {
  const cwd = scratch();
  writePublished(cwd, "sound", "team");
  writePublished(cwd, "twice", "team", wavers, (data) => [...data, data[3]]);
  writePublished(cwd, "short", "team", wavers, (data) =>
    data.with(1, { ...data[1], dialogue: data[1].dialogue.slice(0, -1) }),
  );
  writeFileSync(join(cwd, "answer_team1_cut.json"), '{"result": {"mod');
  const { code, stderr } = await olympiq(["import", "."], cwd);
  expect(code).toBe(2);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/cut\.json is not valid JSON/),
    expect.stringMatching(/short\.json: record 2 does not end/),
    expect.stringMatching(/twice\.json: record 305 repeats team\//),
  ]);
  expect(readCsv(join(cwd, "results", "sound", "published", "accuracy.csv"))).toMatchObject([{ n: "304" }]);
});

test("tasks imported apart join up, an edited file replaces its task, and a short one is incomplete", () => {
  const folder = scratch();
  const bring = (...file) => {
    const paths = writePublished(folder, "m", ...file);
    return importPublished({ paths, out: join(folder, "out") }).runs[0].run;
  };
  const accuracies = (run) => summarise(scoreRun(run)).map((row) => row.final_accuracy);
  bring("team");
  const both = accuracies(bring("medal"));
  expect(both).toHaveLength(5);
  expect(accuracies(bring("team", knowsAll))).toEqual(both.with(4, 100));

  const paths = writePublished(folder, "few", "team", wavers, (data) => data.slice(0, 10));
  const { run } = importPublished({ paths, out: join(folder, "out") }).runs[0];
  expect([run.plan.complete, summarise(scoreRun(run))[0].n]).toEqual([false, 10]);
});
