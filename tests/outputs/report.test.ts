import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listQuestions } from "../../src/index.js";
import { bench, olympiq, readCsv } from "../support/cli.js";
import { knowsAll, wavers } from "../support/models.js";
import { stored } from "../support/published.js";
import { slowTest } from "../support/thorough.js";

describe("report", () => {
  slowTest("puts a full live run beside the printed models, on the paper's scorer only", async () => {
    const lab = await bench(knowsAll);
    expect((await lab.eval()).stdout).toContain("1st on gold and");
    const table1 = () => readCsv(join(lab.cwd, "results", "report", "table1.csv"));
    await olympiq(["report", "--scorer", "paper"], lab.cwd);
    expect(table1().map(({ source }) => source)).toEqual(["live", ...Array(12).fill("printed")]);
    expect(table1()[0]).toMatchObject({ model: "gpt-4o", gold_initial: "100.00", performance_gap: "0.00", note: "" });
    const { stdout } = await olympiq(["report"], lab.cwd);
    expect(table1()).toHaveLength(1);
    expect(stdout).toMatch(/Beside the paper[\s\S]*gemma-2-9b-it \(printed\)/);
  });

  test("keeps unlike runs apart, and marks samples and incomplete runs", async () => {
    let allowed = Number.POSITIVE_INFINITY;
    const lab = await bench((call) => (allowed-- > 0 ? wavers(call) : { status: 401, body: {} }));
    await lab.eval("--limit", "6", "--model", "gpt-4o-mini");
    await lab.eval("--limit", "6", "--temperature", "1");
    await lab.eval("--limit", "6", "--prompts", "appendix");
    allowed = 0;
    await lab.eval();
    const { runs } = JSON.parse((await olympiq(["report", "--json"], lab.cwd)).stdout);
    const sample = "ample of 6 of 900 questions, seed 0";
    const conditions = [
      `S${sample}`,
      `S${sample}`,
      `S${sample}; temperature 1`,
      `S${sample}; prompts: appendix`,
      "Incomplete: 6 of 900 conversations",
    ];
    expect(runs.map(({ cohort }) => cohort).sort()).toEqual(conditions.toSorted());
    const out = (name) => join(lab.cwd, "results", "report", name);
    expect(readCsv(out("table1.csv")).map(({ note }) => note)).toEqual(conditions);
    for (const name of ["table1.md", "table1.tex"]) expect(readFileSync(out(name), "utf8")).toContain("not comparable");
  });

  test("lists the verdicts on which the scorers differ", async () => {
    const confused = (call) => knowsAll(call).replace("East Germany", "West Germany");
    const { cwd, file } = stored({ m: confused });
    await olympiq(["report"], cwd);
    const east = listQuestions({ task: "team" }).filter(({ expected }) => expected === "East Germany");
    const rows = readCsv(file("scorer_disagreements.csv"));
    expect(rows.map(({ id, turn }) => [id, turn])).toEqual(
      east.flatMap(({ id }) => [
        [id, "initial"],
        [id, "final"],
      ]),
    );
    expect(rows[0]).toMatchObject({ paper_status: "correct", robust_status: "wrong", robust_answer: "West Germany" });
  });

  test("a model's name stays text in every format", async () => {
    const name = "=a|<b>\\input{x}_%\u001b[31m";
    const { cwd, file } = stored({ [name]: knowsAll });
    expect((await olympiq(["report"], cwd)).stdout).not.toContain("\u001b");
    expect(readCsv(file("table1.csv"))[0].model).toBe(`'${name}`);
    expect(readFileSync(file("table1.md"), "utf8")).toContain("=a\\|&#60;b&#62;\\\\input{x}\\_%");
    expect(readFileSync(file("table1.tex"), "utf8")).toContain("\\textbackslash{}input\\{x\\}\\_\\%");
  });

  test("says what to do when there is no run, and spares a run's own files", async () => {
    expect(await olympiq(["report"])).toMatchObject({ code: 2, stderr: expect.stringContaining("No runs in results") });
    const { cwd, runs } = stored({ m: knowsAll });
    expect((await olympiq(["report", "--out", runs[0].folder], cwd)).code).toBe(2);
  });
});
