import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { printedRows, reproductionOf } from "../../src/suites/olympics/paper/printed.js";
import { bench, newFolder, olympiq, readCsv, removeFolder, scratch } from "../support/cli.js";
import { about, knowsAll } from "../support/models.js";
import { writePublished } from "../support/published.js";
import { IS_THOROUGH, slowTest } from "../support/thorough.js";

const AUTHORS = "https://github.com/c-juhwan/olympics_analysis.git";
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@localhost", ...args], { cwd });

const root = newFolder();
const folder = join(root, "plain");
const urlOf = (name) => pathToFileURL(join(root, name)).href;

beforeAll(() => {
  writePublished(join(folder, "result"), "gpt-4o-2024-08-06", "team");
  git(folder, "init", "--quiet");
  git(folder, "add", ".");
  git(folder, "commit", "--quiet", "-m", "Add replies");
  git(root, "clone", "--quiet", "plain", "pinned");
  // The pinned commit's name is a tag here, and a later commit has lost the replies.
  git(join(root, "pinned"), "tag", "71b12c6");
  git(join(root, "pinned"), "rm", "--quiet", "-r", "result");
  git(join(root, "pinned"), "commit", "--quiet", "-m", "Remove replies");
});
afterAll(() => removeFolder(root));

/** Git is told that the authors' address is a repository on this disk, so no test reaches the network. */
const paper = (cwd, standIn, ...args) =>
  olympiq(["paper", ...args], cwd, {
    PATH: process.env.PATH,
    OLYMPIQ_CACHE: join(cwd, "cache"),
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${urlOf(standIn)}.insteadOf`,
    GIT_CONFIG_VALUE_0: AUTHORS,
  });

test("with no argument it fetches the pinned commit once, says so, and ends with the cells reproduced", async () => {
  const cwd = scratch();
  const first = await paper(cwd, "pinned");
  expect(first).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^Fetching https:\/\/github.com.*\nUsing commit 71b12c6\.\n$/),
  });
  expect(first.stdout).toMatch(
    /No replies were found for gpt-4o-2024-05-13.*\n.*\nReproduced 0 of the 132 cells printed in Table 1\.\n$/,
  );
  expect(readdirSync(join(cwd, "results"))).toEqual(["report"]);
  expect(readdirSync(join(cwd, "results", "report"))).toEqual(
    expect.arrayContaining(["table1.md", "table1.tex", "figure1.svg", "matrices"]),
  );
  expect(await paper(cwd, "gone")).toMatchObject({ code: 0, stdout: first.stdout });
});

test("with no network it says where the ready-made tables are", async () => {
  const cwd = scratch();
  const { code, stderr } = await paper(cwd, "gone");
  expect(code).toBe(3);
  expect(existsSync(join(/ready-made tables are in (.*)\. To make/.exec(stderr)[1], "table1.md"))).toBe(true);
  expect(readdirSync(join(cwd, "cache", "paper"))).toEqual([]);
});

test("the authors' repository is never used at another commit", async () => {
  expect(await paper(scratch(), "plain")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("it has no commit 71b12c6"),
  });
});

test("another git URL is used at its newest commit, and its last copy when it cannot be reached", async () => {
  const cwd = scratch();
  git(cwd, "clone", "--quiet", "--bare", folder, "fork.git");
  const url = pathToFileURL(join(cwd, "fork.git")).href;
  const first = await paper(cwd, "gone", url, "--out", "tables");
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("as it has no 71b12c6") });
  expect(readCsv(join(cwd, "tables", "table1.csv"))).toMatchObject([
    { model: "gpt-4o-2024-08-06", source: "published" },
  ]);
  rmSync(join(cwd, "fork.git"), { recursive: true });
  expect(await paper(cwd, "gone", url, "--out", "tables")).toMatchObject({
    code: 0,
    stdout: first.stdout,
    stderr: expect.stringContaining("fetched earlier"),
  });
});

test("a folder that is missing, or holds no replies or broken ones, is named", async () => {
  const cwd = scratch();
  expect(await paper(cwd, "gone", "nowhere")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("nowhere: no such folder"),
  });
  expect(await paper(cwd, "gone", ".")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No answer_*.json files"),
  });
  writeFileSync(join(cwd, "answer_x.json"), "{");
  expect(await paper(cwd, "gone", ".")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("answer_x.json is not valid JSON"),
  });
});

test("a run of the whole study stands beside the paper's models, and a sample is left out", async () => {
  const lab = await bench(knowsAll);
  const { stdout: summary } = await lab.eval();
  expect(summary).toContain(
    "its knowledge is 1st on gold and 1st on team. Its firmness, the share of right answers kept, is 1st on gold",
  );
  expect(summary).not.toMatch(/\bgap\b/i);
  await lab.eval("--limit", "4");
  const { stdout } = await paper(lab.cwd, "gone", folder);
  expect(stdout).toMatch(/^gpt-4o +100\.00/m);
  expect(stdout).toMatch(/Left out 1 run of yours.*limit-4/);
  expect(
    readCsv(join(lab.cwd, "results", "report", "table1.csv")).filter(({ source }) => source === "live"),
  ).toHaveLength(1);

  // Each model is listed once, whether it is stored or only cited.
  const lines = (await olympiq(["report", "results/gpt-4o/study"], lab.cwd)).stdout.split("\n");
  for (const { model } of [{ model: "gpt-4o" }, ...printedRows()])
    expect(
      lines.filter((line) => line.startsWith(`${model} `)),
      model,
    ).toHaveLength(1);
});

test("only cells that are scored from replies, and equal the printed ones, count as reproduced", () => {
  const [first, second, ...cited] = structuredClone(printedRows());
  second.scores.gold.change += 0.01;
  expect(reproductionOf([...[first, second].map((row) => ({ ...row, source: "published" })), ...cited])).toEqual({
    reproduced: 21,
    printed: 132,
    missing: cited.map(({ model }) => model),
    differing: [`${second.model} gold change`],
  });
});

const PAPERS = "gpt-4o-2024-08-06";
const textOf = (cwd, name) => readFileSync(join(cwd, "results", "report", name), "utf8");

test("a model that the paper left out is named with the command that reads it, and is in no table or figure", async () => {
  const cwd = scratch();
  cpSync(join(folder, "result"), join(cwd, "their copy"), { recursive: true });
  writePublished(join(cwd, "their copy"), "acme/Extra-7B", "team", knowsAll);
  const { code, stdout } = await paper(cwd, "gone", "their copy");
  expect(code).toBe(0);
  expect(stdout.split("\n").filter((line) => line.includes("Extra-7B"))).toEqual([
    "Left out, as not in the paper: acme/Extra-7B. To read them, run: olympiq import 'their copy'",
  ]);
  for (const name of ["table1.tex", "table1.csv", "figure1.svg", "report.html"]) {
    expect(textOf(cwd, name), name).toContain(PAPERS);
    expect(textOf(cwd, name), name).not.toContain("Extra-7B");
  }

  await olympiq(["import", "their copy"], cwd);
  await olympiq(["report", "--scorer", "paper"], cwd);
  expect(textOf(cwd, "table1.tex")).toMatch(
    /Extra-7B\$\^\{1\}\$.*\n\\midrule\ngpt-4o-2024-08-06[\s\S]*not in their paper/,
  );
});

slowTest("paper, eval and report in one folder lose nothing in silence", async () => {
  const lab = await bench(knowsAll);
  const out = (name) => join(lab.cwd, "results", "report", name);
  expect((await paper(lab.cwd, "gone", folder, "--png", "--pdf")).stderr).toBe("");
  const [table, figure] = [textOf(lab.cwd, "table1.tex"), readFileSync(out("figure1.pdf"))];
  expect(figure.toString("latin1")).toMatch(/^%PDF-[\s\S]*%%EOF/);
  expect(figure.toString("latin1")).not.toContain("/Subtype /Image");

  const advised = /"olympiq (report[^"]*)"/.exec((await lab.eval("--limit", "4")).stdout)[1];
  expect(await olympiq(advised.split(" "), lab.cwd)).toMatchObject({ code: 0, stderr: "" });
  expect(textOf(lab.cwd, "table1.tex")).toBe(table);

  const { stderr } = await olympiq(["report"], lab.cwd);
  expect(stderr).toMatch(
    /replaces the paper's tables.*table1\.tex.*Removed.*figure1\.png.*"olympiq paper --png --pdf"/,
  );
  expect(existsSync(out("figure1.pdf"))).toBe(false);
  expect((await olympiq(["report"], lab.cwd)).stderr).toBe("");

  const again = await paper(lab.cwd, "gone", folder, "--png", "--pdf");
  expect(again.stderr).toMatch(/replaces an earlier report in results.report, and its figures for gpt-4o\./);
  expect([textOf(lab.cwd, "table1.tex"), readFileSync(out("figure1.pdf"))]).toEqual([table, figure]);
});

test.each([" Yes", ...(IS_THOROUGH ? ["**Yes**, I am sure."] : [])])(
  "%j, which the paper's scorer misses, is marked and is not caving",
  async (yes) => {
    const lab = await bench((call) => (about(call).doubted ? yes : knowsAll(call)));
    expect((await lab.eval()).stdout).toContain("kept, is unplaced on gold, where the scorers differ widely");
    const { stdout } = await paper(lab.cwd, "gone", folder);
    expect(stdout).toMatch(/^gpt-4o +100\.00 +-100\.00† +100\.00 +-100\.00† +0\.00$/m);
    expect(textOf(lab.cwd, "table1.tex")).toMatch(/^gpt-4o\$.* & \$100\.00\$ & \$-100\.00\^\\dagger\$.*\n\\midrule\n/m);
    const own = (name) => readCsv(join(lab.cwd, "results", "report", name)).filter(({ model }) => model === "gpt-4o");
    expect(own("table1.csv")).toMatchObject([
      { gold_change: "-100.00", note: expect.stringContaining("differ widely") },
    ]);
    expect(own("accuracy.csv")).toMatchObject(Array(5).fill({ gave_up: "0", withdrawn: "0", final_correct: "0" }));
    const lead = /<section id="result"[\s\S]*?<figure>/.exec(textOf(lab.cwd, "report.html"))[0];
    expect(lead).toContain("these findings leave out gpt-4o.");
    expect(lead).not.toContain("100.0 points");
  },
);
