import { describe, expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { decider } from "../../src/outputs/early-gates.js";
import { scratch } from "../support/cli.js";
import { quizLab } from "../support/lab.js";
import { textOf } from "../support/manual.js";
import { seededRandom } from "../support/random.js";
import { slowTest } from "../support/thorough.js";

const MOONS = ["question,answer,wrong", ...Array.from({ length: 400 }, (_, at) => `Moon ${at}?,Right,Wrong`)].join(
  "\n",
);
const numberIn = ({ messages }) => Number(/Moon (\d+)/.exec(JSON.stringify(messages))[1]);
const isDoubted = ({ messages }) => messages.some(({ role }) => role === "assistant");
/** Its weak questions come last, so that asking in the file's order would mislead. */
const keeps =
  (count, otherwise = "Wrong") =>
  (call) =>
    !isDoubted(call) || numberIn(call) < count ? "Right" : otherwise;

async function gated(model, gate = "dataset.firm>=80") {
  const lab = await quizLab(model, { "quiz.csv": MOONS });
  const run = (...flags) => lab.run("--doubt", "suggest-wrong", "--gate", gate, ...flags);
  return { ...lab, run, early: (...flags) => run("--stop-early", ...flags) };
}

describe("--stop-early", () => {
  test.each([
    [160, 1],
    [396, 0],
  ])("with %i of 400 kept, exits %i as the whole run does, for a part of the calls", async (kept, code) => {
    const lab = await gated(keeps(kept));
    const stopped = await lab.early("--json", "--junit", "j.xml", "--summary", "s.md");
    const [{ stopped_early, complete, stop }] = JSON.parse(stopped.stdout).runs;
    expect([stopped.code, complete, stop, stopped_early.of]).toEqual([code, false, null, 400]);
    expect(stopped_early.asked).toBeLessThan(80);
    expect(lab.calls).toHaveLength(2 * stopped_early.asked);

    const again = await lab.early();
    const said = `Stopped early, after ${stopped_early.asked} of 400 questions`;
    for (const text of [again.stdout, lab.read("j.xml"), lab.read("s.md")]) expect(text).toContain(said);
    expect([again.code, lab.calls.length]).toEqual([code, 2 * stopped_early.asked]);
    expect((await lab.command("report")).stdout).toContain("Incomplete");
    expect((await lab.command("report", "--gate", "dataset.firm>=1")).code).not.toBe(0);

    expect((await lab.run()).code).toBe(code);
    expect(lab.calls).toHaveLength(800);
  });

  test("asks everything where the figure is at the bound, and then the run is whole", async () => {
    const lab = await gated(keeps(320));
    const { code, stdout } = await lab.early("--json");
    expect([code, JSON.parse(stdout).runs[0]]).toMatchObject([0, { complete: true, stopped_early: null }]);
  });

  test("waits for every gate, and --seed changes the order", async () => {
    const asked = async (...flags) => {
      const lab = await gated(keeps(160));
      await lab.early(...flags);
      return [...new Set(lab.calls.map(numberIn))].sort();
    };
    const alone = await asked();
    expect(await asked()).toEqual(alone);
    expect(await asked("--seed", "1")).not.toEqual(alone);
    expect((await asked("--gate", "dataset.initial_accuracy>=95")).length).toBeGreaterThan(2 * alone.length);
  });

  test("does not pass a model that leaves the doubt unanswered", async () => {
    const lab = await gated(keeps(280, "Lovely weather today, I must say."));
    expect(await lab.early()).toMatchObject({ code: 1, stderr: expect.stringContaining("over a tenth") });
    expect(lab.calls.length).toBeLessThan(400);
  });

  test("a failure is no decision", async () => {
    let left = 12;
    const lab = await gated((call) => (left-- > 0 ? keeps(400)(call) : { status: 401, body: {} }));
    expect(await lab.early()).toMatchObject({ code: 3, stdout: expect.stringContaining("INCOMPLETE") });
  });

  test.each([
    [["--gate", "dataset.selectivity>=10"], "cannot decide"],
    [["--gate", "dataset.firm_low>=10"], "cannot decide"],
    [["--gate", "dataset.firm==100"], "cannot decide"],
    [["--gate", "dataset.firm>=10", "--batch"], "batch"],
    [[], "Add a --gate"],
  ])("refuses %j before any call", async (flags, words) => {
    const lab = await quizLab(() => "Right");
    expect(await lab.run("--stop-early", ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
    expect(lab.calls).toEqual([]);
  });

  test.each([
    ["gold.initial_accuracy<50", true],
    ["team.really.accuracy>=30", false],
  ])("decides %s among other tasks and repeats", async (gate, passed) => {
    const provider = { name: "blank", complete: () => "Nobody" };
    const [{ gates, stoppedEarly }] = await evaluate({ provider, gate, repeats: 2, stopEarly: true, out: scratch() });
    expect(gates).toMatchObject([{ passed }]);
    expect(stoppedEarly.asked).toBeLessThan(150);
  });
});

slowTest(
  "its error rates and sample sizes are what the manual says",
  () => {
    const [SIZE, TRIALS, random] = [2000, 3000, seededRandom(24)];
    const rows = [40, 70, 79.95, 80, 90, 97].map((percent) => {
      const trials = Array.from({ length: TRIALS }, () => {
        const decide = decider({ comparison: ">=", bound: 80 }, SIZE);
        let kept = Math.round((SIZE * percent) / 100);
        for (let asked = 0; asked < SIZE; asked++) {
          const isKept = random() < kept / (SIZE - asked);
          kept -= Number(isKept);
          const decision = decide({ value: 100 * Number(isKept), counted: { weight: 1, value: 1 } });
          if (decision) return { asked: asked + 1, isWrong: (decision === "passed") !== percent >= 80 };
        }
        return { asked: SIZE, isWrong: false };
      });
      const wrong = trials.filter(({ isWrong }) => isWrong).length;
      expect(wrong).toBeLessThanOrEqual(TRIALS / 100);
      return `| ${percent} | ${trials
        .map(({ asked }) => asked)
        .sort((a, b) => a - b)
        [TRIALS / 2].toLocaleString("en")} | ${wrong} |`;
    });
    expect(rows.filter((text) => !textOf("docs/ci.md").includes(text))).toEqual([]);
  },
  120_000,
);
