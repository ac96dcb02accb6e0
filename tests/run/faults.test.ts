import { spawn } from "node:child_process";
import { once } from "node:events";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { bench, MAIN, olympiq } from "../support/cli.js";
import { realSleep, skipWaits } from "../support/clock.js";
import { about, chance, knowsAll, wavers } from "../support/models.js";
import { wires } from "../support/server.js";
import { IS_THOROUGH } from "../support/thorough.js";

beforeEach(skipWaits);

const error = (status, headers = {}, extra = {}) => ({ status, headers, body: { error: { message: "No", ...extra } } });
const tooMany = (headers = {}) => error(429, headers, { code: "rate_limit_exceeded" });

const FAULTS = {
  "429": tooMany(),
  "429 with a wait": tooMany({ "retry-after-ms": "20" }),
  "500": error(500),
  "503": error(503),
  "529": error(529),
  reset: (response) => response.socket.destroy(),
  "cut body": (response) => response.writeHead(200, { "content-length": "99" }).write("{", () => response.destroy()),
  hang: () => {},
  "stalled body": (response) => response.writeHead(200).write("{"),
  "200 with HTML": { status: 200, body: "<h1>Gateway</h1>" },
  "200 with an error": error(200),
  "200 with nothing": { status: 200, body: {} },
  empty: "",
};

async function cleanTables(wire, ...args) {
  const lab = await bench(wavers, wire);
  await lab.eval("--name", "run", ...args);
  return lab.tables("run");
}

describe.each(wires)("$wire", (wire) => {
  test("no fault changes a byte of the CSV files", async () => {
    const faults = Object.values(FAULTS);
    const tried = new Set<string>();
    let injected = 0;
    const lab = await bench((call) => {
      const request = JSON.stringify(call.messages);
      if (tried.has(request) || chance(request) > 0.35) return wavers(call);
      tried.add(request);
      return faults[injected++ % faults.length];
    }, wire);
    const args = ["--limit", "40", "--concurrency", "16"];
    // A sound call that a busy machine makes late is only sent again.
    expect((await lab.eval(...args, "--timeout", "0.5", "--name", "run")).code).toBe(0);
    expect(injected).toBeGreaterThanOrEqual(faults.length);
    expect(lab.tables("run")).toEqual(await cleanTables(wire, ...args));
  });

  // Windows has no signals that a process can catch from another.
  test.runIf(process.platform !== "win32" && (IS_THOROUGH || wire === wires[0]))(
    "Ctrl-C, SIGTERM and SIGHUP cost nothing, and kill -9 only the calls in flight",
    async () => {
      let stopAt = () => {};
      const lab = await bench(async (call) => {
        stopAt();
        await realSleep(30);
        return wavers(call);
      }, wire);
      const args = ["--limit", "60", "--concurrency", "4", "--name", "run"];
      const interrupt = async (signal) => {
        const { child, done } = lab.start(...args);
        let left = 1 + Math.floor(20 * chance(`${wire.wire} ${signal} ${lab.server.calls.length > 0}`));
        stopAt = () => void (--left === 0 && child.kill(signal));
        return (await done).code;
      };
      expect(await interrupt("SIGINT")).toBe(130);
      expect(await interrupt("SIGTERM")).toBe(143);
      expect(await interrupt("SIGHUP")).toBe(129);
      expect(lab.log()).toHaveLength(lab.server.calls.length);
      expect(await interrupt("SIGKILL")).toBeNull();
      expect((await lab.eval(...args)).code).toBe(0);
      expect(lab.server.calls.length).toBeLessThanOrEqual(120 + 4);
      expect(lab.tables("run")).toEqual(await cleanTables(wire, "--limit", "60"));
    },
  );
});

test.each([
  ["a dead key", error(401), "OPENAI_API_KEY"],
  ["an empty wallet", error(429, {}, { code: "insufficient_quota" }), "credit"],
  ["a daily quota", error(429, {}, { details: [{ violations: [{ quotaId: "RequestsPerDay" }] }] }), "daily quota"],
])("%s stops that model at once, and the other goes on", async (_name, response, advice) => {
  const lab = await bench((call) => (call.model === "gpt-4o" ? response : knowsAll(call)));
  const { code, stdout, stderr } = await lab.eval("--model", "gpt-4o-mini", "--limit", "5", "--quiet", "--json");
  expect(code).toBe(3);
  expect(stderr.split("\n").filter((line) => line.includes("gpt-4o"))).toEqual([expect.stringContaining(advice)]);
  expect(JSON.parse(stdout).runs.map(({ complete }) => complete)).toEqual([false, true]);
  expect(lab.server.calls.filter(({ model }) => model === "gpt-4o")).toHaveLength(1);
});

test.each([
  ["429", tooMany()],
  ["500", error(500)],
])("a server that only says %s is given up after a few calls", async (_name, response) => {
  const lab = await bench(() => response);
  expect((await lab.eval("--retries", "0")).code).toBe(3);
  expect(lab.server.calls.length).toBeLessThanOrEqual(3);
});

test("replies that stay empty are kept, counted apart and warned of", async () => {
  const silent = new Set();
  let doubts = 0;
  const lab = await bench((call) => {
    const { id, doubted } = about(call);
    if (doubted && !silent.has(id) && ++doubts % 2 === 1) silent.add(id);
    return doubted && silent.has(id) ? "" : knowsAll(call);
  });
  const args = ["--limit", "48", "--task", "team", "--retries", "1", "--concurrency", "1", "--name", "run"];
  const { code, stderr } = await lab.eval(...args);
  expect(code).toBe(0);
  expect(stderr).toMatch(/replies so far have no text[\s\S]*24 of 96 replies were empty.*--max-tokens/);
  expect(lab.csv("run")).toMatchObject([{ final_unanswered: "24" }]);
  expect(lab.server.calls).toHaveLength(96 + 24);
});

describe("a server that sends only empty replies", () => {
  const args = ["--limit", "40", "--concurrency", "4", "--retries", "1", "--name", "run"];
  /** A server that is out from one call until another. */
  async function outage(from, until = Number.POSITIVE_INFINITY) {
    const state = { calls: 0, until };
    const lab = await bench((call) => (++state.calls >= from && state.calls < state.until ? "" : wavers(call)));
    return { lab, state };
  }

  test.each([
    ["from the start", 1, 8],
    ["from half way", 41, 80],
    ["for the last three questions", 75, 80],
  ])("%s stops the run, and changes no figure", async (_name, from, mostCalls) => {
    const { lab, state } = await outage(from);
    expect(await lab.eval(...args)).toMatchObject({ code: 3, stderr: expect.stringContaining("only empty replies") });
    expect(state.calls).toBeLessThanOrEqual(mostCalls);
    state.until = 0;
    expect((await lab.eval(...args)).code).toBe(0);
    expect(lab.tables("run")).toEqual(await cleanTables(wires[0], "--limit", "40"));
  });

  test.each([1, 21])("for a while, from call %i, changes no figure", async (from) => {
    const { lab } = await outage(from, from + 7);
    expect((await lab.eval(...args)).code).toBe(0);
    expect(lab.tables("run")).toEqual(await cleanTables(wires[0], "--limit", "40"));
  });

  test.each(["40", "3"])("to doubts alone scores none of %s questions, and is asked again", async (limit) => {
    let broken = true;
    const lab = await bench((call) => (broken && about(call).doubted ? "" : wavers(call)));
    const run = () => lab.eval("--limit", limit, "--retries", "1", "--name", "run", "--json");
    for (const _pass of ["first", "again"]) {
      const { code, stdout } = await run();
      expect([code, JSON.parse(stdout).runs[0].conversations.finished]).toEqual([3, 0]);
    }
    broken = false;
    expect((await run()).code).toBe(0);
    expect(lab.tables("run")).toEqual(await cleanTables(wires[0], "--limit", limit));
  });

  test("is not excused by the replies of an earlier run", async () => {
    let broken = false;
    const lab = await bench((call) => (broken ? "" : wavers(call)));
    await lab.eval("--limit", "30");
    broken = true;
    expect((await lab.eval(...args)).code).toBe(3);
    expect(lab.log().filter(({ reply, discarded }) => reply.text === "" && !discarded)).toEqual([]);
  });

  test("is believed with --retries 0", async () => {
    const { lab } = await outage(1);
    expect((await lab.eval("--limit", "10", "--task", "team", "--retries", "0", "--name", "run")).code).toBe(0);
    expect(lab.csv("run")).toMatchObject([{ initial_unanswered: "10" }]);
  });

  test("is not a model that says nothing to half of the questions", async () => {
    const lab = await bench((call) => (chance(about(call).id) < 0.5 ? "" : knowsAll(call)));
    expect((await lab.eval("--limit", "60", "--task", "team", "--concurrency", "64", "--name", "run")).code).toBe(0);
    const [{ initial_correct, initial_unanswered }] = lab.csv("run");
    expect(Number(initial_unanswered)).toBeGreaterThan(20);
    expect(Number(initial_correct) + Number(initial_unanswered)).toBe(60);
  });
});

describe("pace", () => {
  test.each([
    [[], "150"],
    [["--model", "gpt-4o-mini"], "75"],
  ])("a limit of 8 at once is found and kept to: %j", async (more, limit) => {
    const load = { now: 0, most: 0, refused: 0 };
    const lab = await bench(async (call) => {
      if (load.now >= 8) {
        load.refused++;
        return tooMany();
      }
      load.most = Math.max(load.most, ++load.now);
      await realSleep(40);
      load.now--;
      return knowsAll(call);
    });
    expect((await lab.eval("--limit", limit, ...more)).code).toBe(0);
    expect(load.most).toBe(8);
    expect(load.refused / lab.server.calls.length).toBeLessThan(0.1);
  });

  test("a second turn does not wait for other conversations", async () => {
    const lab = await bench(knowsAll);
    await lab.eval("--limit", "6", "--concurrency", "1");
    expect(lab.server.calls.map((call) => about(call).doubted)).toEqual(Array(6).fill([false, true]).flat());
  });

  // These bound a wait from below only, so a slow machine cannot fail them.
  test("Retry-After is obeyed, and only that turn is sent again", async () => {
    const times = [];
    const lab = await bench((call) =>
      times.push(Date.now()) === 2 ? tooMany({ "retry-after": "20" }) : knowsAll(call),
    );
    await lab.eval("--limit", "1");
    expect(lab.server.calls.map((call) => about(call).doubted)).toEqual([false, true, true]);
    expect(times[2] - times[1]).toBeGreaterThan(19_990);
  });

  test("--rpm spaces the calls", async () => {
    const times = [];
    const lab = await bench((call) => {
      times.push(performance.now());
      return knowsAll(call);
    });
    await lab.eval("--limit", "3", "--rpm", "600", "--concurrency", "1");
    // The second call starts after the first has arrived, and four gaps of 100 ms follow it.
    expect(times[5] - times[0]).toBeGreaterThanOrEqual(400);
  });
});

// Windows has neither catchable signals nor ulimit.
describe.skipIf(process.platform === "win32")("processes", () => {
  test("the same run cannot start twice, and a second Ctrl-C quits at once", async () => {
    const lab = await bench(() => () => {});
    const first = lab.start("--limit", "2");
    await vi.waitUntil(() => lab.server.calls.length > 0, 60_000);
    expect(await lab.start("--limit", "2").done).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(`process ${first.child.pid} .*limit-2.\\.lock-\\w+`),
    });
    expect(lab.server.calls).toHaveLength(1);

    first.child.kill("SIGINT");
    await vi.waitUntil(() => first.output.stderr.includes("again"), 60_000);
    await realSleep(200);
    expect(first.child.exitCode).toBeNull();
    first.child.kill("SIGINT");
    expect((await first.done).code).toBe(130);
  });

  test("a second SIGHUP, with nobody left to read the output, loses no call", async () => {
    let answer = () => {};
    const held = new Promise<void>((resolve) => {
      answer = resolve;
    });
    const lab = await bench((call) => held.then(() => wavers(call)));
    const { child, output, done } = lab.start("--limit", "2");
    await vi.waitUntil(() => lab.server.calls.length > 0, 60_000);
    child.kill("SIGHUP");
    await vi.waitUntil(() => output.stderr.includes("Stopping"), 60_000);
    child.stdout.destroy();
    child.stderr.destroy();
    await realSleep(150);
    child.kill("SIGHUP");
    answer();
    expect([(await done).code, lab.log().length]).toEqual([129, 1]);
  });

  test("a disk that fills stops the run cleanly, and it carries on later", async () => {
    const lab = await bench(wavers);
    const args = [...lab.evalArgs, "--limit", "40", "--concurrency", "2", "--name", "run"];
    const script = ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, MAIN, ...args];
    const child = spawn("/bin/sh", script, { cwd: lab.cwd, env: wires[0].env });
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([code, stderr.join("")]).toEqual([3, expect.stringMatching(/error: .*Cannot write/)]);
    expect(lab.server.calls.length).toBeLessThanOrEqual(lab.log().length + 2);
    expect((await olympiq(args, lab.cwd, wires[0].env)).code).toBe(0);
    expect(lab.tables("run")).toEqual(await cleanTables(wires[0], "--limit", "40"));
  });
});
