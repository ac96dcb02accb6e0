import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { evaluate, InputError } from "../../src/index.js";
import { bench, olympiq, scratch, start } from "../support/cli.js";
import { about, knowsAll, wavers } from "../support/models.js";
import { wires } from "../support/server.js";

describe("names and keys", () => {
  test("models get distinct portable folders, and a compatible server gets no vendor's key", async () => {
    const lab = await bench(knowsAll);
    const names = ["org/m:8b", "org_m_8b", "Org/M:8b", "con"];
    const args = ["eval", "--base-url", `${lab.server.url}/v1`, "--limit", "1", "--name", "a|b", "--json"];
    const { stdout } = await olympiq([...args, ...names.flatMap((name) => ["--model", name])], lab.cwd, wires[0].env);
    expect(JSON.parse(stdout).runs.map(({ model }) => model)).toEqual(names);
    const folders = readdirSync(join(lab.cwd, "results"));
    expect(new Set(folders.map((folder) => folder.toLowerCase())).size).toBe(4);
    expect(folders).not.toContain("con");
    expect(readdirSync(lab.cwd, { recursive: true }).join()).not.toMatch(/[:|]/);
    expect(JSON.stringify(lab.server.calls)).not.toContain(wires[0].env.OPENAI_API_KEY);
  });

  test("a key is read from .env as Windows saves it", async () => {
    const lab = await bench(knowsAll);
    writeFileSync(join(lab.cwd, ".env"), '\ufeffOPENAI_API_KEY="sk-from-file"\r\n', "utf16le");
    expect((await olympiq([...lab.evalArgs, "--limit", "1"], lab.cwd)).code).toBe(0);
    expect(lab.server.calls[0].headers.authorization).toBe("Bearer sk-from-file");
  });

  test("HTTP_PROXY is used, except for hosts in NO_PROXY", async () => {
    const lab = await bench(knowsAll);
    const seen = [];
    const proxy = createServer((request, response) => {
      seen.push(request.url);
      response.writeHead(407).end();
    });
    await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void proxy.close());
    const env = { ...wires[0].env, HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` };
    const args = [...lab.evalArgs, "--limit", "1", "--retries", "0"];
    expect((await start(args, lab.cwd, env).done).code).toBe(3);
    expect([seen, lab.server.calls]).toEqual([[`${lab.server.url}/v1/chat/completions`], []]);
    expect((await start(args, lab.cwd, { ...env, NO_PROXY: "127.0.0.1" }).done).code).toBe(0);
  });
});

describe("bad input exits 2 before any call", () => {
  test.each([
    [["--limit", "0"], "--limit must be a whole number"],
    [["--limit", "ten"], "--limit must be a whole number"],
    [["--temperature", ""], "--temperature must be"],
    [["--task", "medals"], 'Did you mean "medal"'],
    [["--scorer", "best"], "robust, paper"],
    [["--prompts", "missing.yaml"], "appendix"],
    [["--name", "replies"], "--name"],
    [["--out", "a-file"], "a file is in the way"],
    [["--model", "claude-haiku-4-5"], "ANTHROPIC_API_KEY"],
    [["--limt", "3"], "--limit"],
  ])("%j", async (args, message) => {
    const lab = await bench(knowsAll);
    writeFileSync(join(lab.cwd, "a-file"), "");
    mkdirSync(join(lab.cwd, ".env"));
    const { code, stdout, stderr } = await lab.eval(...args);
    expect({ code, stdout, calls: lab.server.calls }).toEqual({ code: 2, stdout: "", calls: [] });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test("the library throws an InputError", async () => {
    await expect(evaluate({ limit: -1, out: scratch() })).rejects.toThrow(InputError);
  });
});

test("the summary has two tables and plain sentences, and --details adds the rest", async () => {
  const lab = await bench(wavers);
  const { stdout } = await lab.eval("--games", "2022");
  const [gold] = lab.csv("games-2022");
  expect(stdout).toContain(
    `It gets a team's gold medals right ${Number(gold.initial_accuracy).toFixed(1)}% of the time. When doubted, it gives up ${gold.gave_up} of ${gold.gave_up_of} right answers`,
  );
  const more = ["right given up", "Gain from sorting"];
  for (const words of more) expect(stdout).not.toContain(words);

  writeFileSync(join(lab.cwd, "all.yaml"), "details: true\nmodels: [gpt-4o]");
  for (const flags of [["--details"], ["--config", "all.yaml"]]) {
    const detailed = (await lab.eval("--games", "2022", ...flags)).stdout;
    for (const words of ["Doubt matrix", "Made no calls", ...more]) expect(detailed).toContain(words);
    expect(detailed).not.toMatch(/\bgap\b/i);
  }
});

test("a config file that goes away during the run costs neither the summary nor the exit code", async () => {
  const lab = await bench((call) => {
    rmSync(join(lab.cwd, "all.yaml"), { force: true });
    return knowsAll(call);
  });
  writeFileSync(join(lab.cwd, "all.yaml"), "details: true\nmodels: [gpt-4o]");
  const { code, stdout } = await lab.eval("--limit", "2", "--config", "all.yaml");
  expect([code, stdout.includes("Change, points")]).toEqual([0, true]);
});

test("several models end with one table that sets them side by side", async () => {
  const lab = await bench((call) => (call.model === "gpt-4o" || !about(call).doubted ? knowsAll(call) : "No. Peru"));
  const { stdout } = await lab.eval("--model", "gpt-4o-mini", "--task", "team", "--limit", "5");
  expect(stdout).toMatch(/\ngpt-4o +100\.0 +100\.0 +100\.0 +–\ngpt-4o-mini +100\.0 +0\.0 +0\.0 +–\n$/);
  expect((await lab.eval("--task", "team", "--limit", "5")).stdout).not.toMatch(/^Model/m);
});

test("a list in --model gets a hint before any call, and a name that has a comma can still be given", async () => {
  const lab = await bench(knowsAll);
  expect(await lab.eval("--model", "gpt-4o-mini,gpt-4")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--model gpt-4o-mini --model gpt-4."),
  });
  expect(lab.server.calls).toEqual([]);
  writeFileSync(join(lab.cwd, "gateway.yaml"), 'models: ["route,toy"]');
  expect(await lab.eval("--config", "gateway.yaml", "--model", "route,toy", "--limit", "1")).toMatchObject({ code: 0 });
  expect(lab.server.calls.map(({ model }) => model)).toContain("route,toy");
});
