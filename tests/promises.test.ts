// These guard what has been released. The fixtures are never regenerated: if one fails, mend the code or add a migration.
import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { filesIn, olympiq, readCsv, scratch } from "./support/cli.js";

/** Columns may be appended, but none may go, move or change. */
function expectSameTable(path, releasedPath) {
  const [now, released] = [path, releasedPath].map(readCsv);
  const columns = Object.keys(released[0] ?? {});
  expect(Object.keys(now[0] ?? {}).slice(0, columns.length), path).toEqual(columns);
  expect(now, path).toMatchObject(released);
}

function fieldsOf(value, prefix = "") {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, prefix));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => [prefix + name, ...fieldsOf(inner, `${prefix}${name}.`)]);
}

/** The second has the optional fields, files and commands that came after release e672ab6. */
const FIXTURES = [
  { fixture: "format-1", tableCount: 14, compared: "gap", more: {} },
  {
    fixture: "format-1-additions",
    tableCount: 12,
    compared: "firm",
    more: { show: ["show", "results/toy/firm", "f1", "--doubt", "evidence"], review: ["review", "results/toy/firm"] },
  },
  {
    fixture: "format-2",
    tableCount: 11,
    compared: "branches",
    more: {
      maxDrop: ["compare", "results/toy/branches", "results/toy/branches", "--max-drop", "10"],
      show: ["show", "results/toy/sessions", "dataset/18b2fe221b912a4a", "--doubt", "really"],
    },
  },
];

describe.each(FIXTURES)("$fixture", ({ fixture, tableCount, compared, more }) => {
  const FIXTURE = fileURLToPath(new URL(`fixtures/${fixture}`, import.meta.url));
  const readJson = (name) => JSON.parse(readFileSync(join(FIXTURE, name), "utf8"));
  const commands: string[][] = readJson("commands.json");

  function copyOfFixture() {
    const cwd = scratch();
    cpSync(FIXTURE, cwd, { recursive: true });
    return cwd;
  }

  test("results open without their source files, and report as they did", async () => {
    const cwd = copyOfFixture();
    for (const source of readdirSync(cwd).filter((name) => name.endsWith(".csv"))) rmSync(join(cwd, source));
    expect(await olympiq(["report", "--out", "now"], cwd)).toMatchObject({ code: 0 });
    const tables = readdirSync(join(FIXTURE, "expected-report"));
    expect(tables).toHaveLength(tableCount);
    for (const name of tables) expectSameTable(join(cwd, "now", name), join(FIXTURE, "expected-report", name));
  });

  test.each(commands.map((args) => [args.at(-1), args]))(
    "the command behind %s still finds its replies, and writes the same files",
    async (name, args) => {
      const cwd = copyOfFixture();
      // Its server is long gone, so make sure that nothing would be sent before running it.
      const { runs } = JSON.parse((await olympiq([...args, "--dry-run", "--json"], cwd)).stdout);
      expect(runs.filter(({ calls }) => calls.remaining > 0)).toEqual([]);

      const tables = filesIn(join(FIXTURE, "results", "toy", name)).filter((file) =>
        /(?<!review|reviewed)\.csv$/.test(file),
      );
      const rewritten = tables.map((file) => join(cwd, relative(FIXTURE, file)));
      for (const file of rewritten) rmSync(file);
      expect(await olympiq(args, cwd)).toMatchObject({ code: 0 });
      expect(tables.map((file) => basename(file))).toContain("answers.csv");
      for (const [index, file] of tables.entries()) expectSameTable(rewritten[index], file);
    },
  );

  test.each(
    Object.entries({
      eval: [...commands[1], "--gate", `${commands[1].includes("--dataset") ? "dataset" : "team"}.n>=1`],
      dryRun: ["eval", "--model", "gpt-4o", "--dry-run"],
      report: ["report"],
      compare: ["compare", `results/toy/${compared}`, `results/toy/${compared}`],
      questions: ["questions", "--limit", "1"],
      ...more,
    }),
  )("%s --json has every field that it had", async (name, args) => {
    const fields = new Set(fieldsOf(JSON.parse((await olympiq([...args, "--json"], copyOfFixture())).stdout)));
    const released = readJson("json-fields.json")[name].split(" ");
    expect(released.filter((field) => !fields.has(field))).toEqual([]);
  });
});

test("format-2-additions: kept thinking, stated charges, clusters by passage and a sheet's hash", async () => {
  const [cwd, run] = [scratch(), "results/openrouter_toy_thinker@ed3091a1/run"];
  cpSync(fileURLToPath(new URL("fixtures/format-2-additions", import.meta.url)), cwd, { recursive: true });
  const released = join(cwd, "released.csv");
  renameSync(join(cwd, run, "accuracy.csv"), released);
  const model = ["--model", "openrouter:toy/thinker", "--base-url", "http://127.0.0.1:41873/v1"];
  const flags = ["--dataset", "tales.csv", "--keep-thinking", "--max-tokens", "2000", "--name", "run", "--json"];
  // With no key, nothing could be sent.
  const { runs } = JSON.parse((await olympiq(["eval", ...model, ...flags], cwd)).stdout);
  expect(runs).toMatchObject([{ complete: true, cost: 0.016, paid: { calls: 0 } }]);
  expectSameTable(join(cwd, run, "accuracy.csv"), released);
  await olympiq(["review", run, "--sample", "3"], cwd);
  expect(readCsv(join(cwd, run, "review.csv"))).toHaveLength(6);
});
