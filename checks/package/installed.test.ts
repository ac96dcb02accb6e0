import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { filesIn, readCsv, scratch } from "../../tests/support/cli.js";
import { knowsAll } from "../../tests/support/models.js";
import { startServer } from "../../tests/support/server.js";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const ASSETS = /^(data|prompts|configs|results\/paper)\//;
const folder = mkdtempSync(join(tmpdir(), "olympiq-package-"));
const project = join(folder, "project");
const prefix = join(folder, "global");
let sources: string[];
let packed: string[];

async function run(cwd: string, command: string, args: string[], env = process.env) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

async function mockModel() {
  const server = await startServer(knowsAll);
  onTestFinished(() => server.close());
  return server;
}

/** None of this machine's keys or proxies. */
const BARE = { PATH: process.env.PATH };

function expectResultsIn(cwd: string) {
  const rows = readCsv(join(cwd, "results/mock/trial/accuracy.csv"));
  expect(new Set(rows.map((row) => row.task))).toEqual(new Set(["medal", "team"]));
  expect(new Set(rows.map((row) => row.final_accuracy))).toEqual(new Set(["100.00"]));
  expect(existsSync(join(cwd, "results/report/report.html"))).toBe(true);
}

beforeAll(async () => {
  // Packing rebuilds dist/, so it happens in a copy, which is gone before anything installed runs.
  const copy = join(folder, "copy");
  const listed = await run(CHECKOUT, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  sources = listed.split("\0").filter((file) => file && existsSync(join(CHECKOUT, file)));
  for (const file of sources) cpSync(join(CHECKOUT, file), join(copy, file));
  symlinkSync(join(CHECKOUT, "node_modules"), join(copy, "node_modules"));
  const [{ filename, files }] = JSON.parse(await run(copy, "npm", ["pack", "--json", "--pack-destination", folder]));
  packed = files.map(({ path }) => path);
  rmSync(copy, { recursive: true });

  mkdirSync(project);
  const install = ["install", join(folder, filename), "--prefer-offline", "--no-audit", "--no-fund"];
  await run(project, "npm", [...install, "--prefix", project]);
  await run(folder, "npm", [...install, "--global", "--prefix", prefix]);
}, 600_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("the tarball holds the built code and all its data, and nothing else", () => {
  const assets = sources.filter((file) => ASSETS.test(file));
  const others = packed.filter((file) => !/^dist\/.*\.(js|d\.ts)$/.test(file));
  const fixed = ["CITATION.cff", "LICENSE", "README.md", "package.json"];
  expect(others.sort()).toEqual(
    [...assets, ...fixed, "dist/cli/LICENSES.txt", "dist/page/LICENSES.txt", "dist/page/style.css"].sort(),
  );
});

test.each([
  ["in a project", project],
  ["globally", prefix],
])("installed %s, it takes at most 135 MB", (where, root) => {
  const megabytes = filesIn(root).reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
  console.log(`Installed ${where}: ${megabytes.toFixed(1)} MB`);
  expect(megabytes).toBeLessThanOrEqual(135);
});

test.each([
  ["a project's", join(project, "node_modules/.bin/olympiq")],
  ["the global", join(prefix, "bin/olympiq")],
])("%s command evaluates and reports into the working folder", async (_, command) => {
  const cwd = scratch();
  const server = await mockModel();
  const model = ["--model", "mock", "--base-url", `${server.url}/v1`];
  await run(cwd, command, ["eval", ...model, "--limit", "12", "--name", "trial"], BARE);
  await run(cwd, command, ["report", "--png"], BARE);
  expect(server.calls).toHaveLength(24);
  expectResultsIn(cwd);
});

test("a TypeScript program compiles against the library, evaluates and reports", async () => {
  const server = await mockModel();
  const program = `
    import { evaluate, report } from "olympiq";
    await evaluate({ model: "mock", baseUrl: "${server.url}/v1", limit: 12, name: "trial" });
    await report();
    // @ts-expect-error: this would compile if the types had decayed to any.
    export const mistyped = () => evaluate({ temperature: "warm" });
  `;
  writeFileSync(join(project, "program.mts"), program);
  const tsc = join(CHECKOUT, "node_modules/typescript/bin/tsc");
  await run(project, process.execPath, [tsc, "--strict", "--module", "nodenext", "--target", "es2023", "program.mts"]);
  await run(project, process.execPath, ["program.mjs"], BARE);
  expect(server.calls).toHaveLength(24);
  expectResultsIn(project);
});
