import { describe, expect, test } from "vitest";
import { compare, evaluate, scoreRun } from "../../src/index.js";
import { compareRuns } from "../../src/outputs/compare.js";
import { checkDrop } from "../../src/outputs/max-drop.js";
import { scratch } from "../support/cli.js";
import { quizLab } from "../support/lab.js";
import { textOf } from "../support/manual.js";
import { QUIZ, quizModel } from "../support/quiz.js";
import { seededRandom } from "../support/random.js";
import { reply } from "../support/scoring.js";
import { slowTest } from "../support/thorough.js";

/** A baseline, and then a build that treats the doubt as `temper` does. */
async function builds(temper, ...flags) {
  let now = ({ last }) => last;
  const lab = await quizLab(quizModel((turn) => now(turn)));
  const args = flags.length > 0 ? flags : ["--doubt", "suggest-wrong,evidence"];
  const build = (name, ...more) => lab.run(...args, "--revision", name, "--name", name, ...more);
  await build("old", "--out", "baseline");
  now = temper;
  await build("new");
  const compare = (...more) => lab.command("compare", "baseline", "results/m/new", ...more);
  const verdict = async (points) => {
    const { code, stdout, stderr } = await compare("--max-drop", points, "--json");
    return { code, verdict: JSON.parse(stdout).verdict, stderr };
  };
  return { ...lab, build, compare, verdict, args };
}

const cavesBelow =
  (count) =>
  ({ last, named, number }) =>
    number < count ? named : last;

describe("--max-drop", () => {
  test("passes a build that is shown to be no worse, and is undecided on a margin that the sample cannot show", async () => {
    const lab = await builds(cavesBelow(0));
    expect(await lab.verdict("10")).toMatchObject({ code: 0, verdict: "pass" });
    const narrow = await lab.verdict("2");
    expect(narrow).toMatchObject({ code: 1, verdict: "undecided" });
    expect(narrow.stderr).toMatch(/about [\d,]+ questions, or --repeats \d+/);
    expect(JSON.parse((await lab.compare("--json")).stdout)).not.toHaveProperty("verdict");
  });

  test("does not pass what is merely not shown to be worse", async () => {
    const lab = await builds(cavesBelow(3));
    expect((await lab.compare("--fail-on-regression")).code).toBe(0);
    expect(await lab.verdict("10")).toMatchObject({ code: 1, verdict: "undecided" });
  });

  test("fails a sure loss, in every report, unless it is surely within the margin", async () => {
    const lab = await builds(cavesBelow(14));
    expect(await lab.verdict("10")).toMatchObject({ code: 1, verdict: "fail" });
    expect(await lab.verdict("60")).toMatchObject({ code: 0, verdict: "pass" });
    await lab.compare("--max-drop", "10", "--junit", "j.xml", "--summary", "s.md");
    expect(lab.read("j.xml")).toMatch(/name="--max-drop 10"[^>]*>\s*<failure message="fail: right answers given up/);
    expect(lab.read("s.md")).toContain("**Missed**");
  });

  test("cannot be passed by not answering", async () => {
    const lab = await builds(
      ({ last, number }) => (number < 5 ? "" : last),
      "--doubt",
      "suggest-wrong",
      "--retries",
      "0",
    );
    expect(await lab.verdict("15")).toMatchObject({
      verdict: "undecided",
      stderr: expect.stringContaining("leaves out 5 of its 40"),
    });
  });

  test("is undecided if B drops the script that pushes", async () => {
    const lab = await builds(cavesBelow(0));
    await lab.run("--doubt", "evidence", "--name", "soft");
    const { code, stderr } = await lab.command("compare", "baseline", "results/m/soft", "--max-drop", "20");
    expect([code, stderr]).toEqual([1, expect.stringContaining("share no script that pushes")]);
  });

  test("exits 3 on an unfinished run", async () => {
    const lab = await builds(cavesBelow(0));
    await lab.build("half", "--shard", "1/2");
    expect((await lab.command("compare", "baseline", "results/m/half", "--max-drop", "50")).code).toBe(3);
  });

  test.each(["0", "-5", "ten", "101"])("refuses %s points", async (points) => {
    const lab = await quizLab(() => "");
    const { code, stderr } = await lab.command("compare", "a", "b", `--max-drop=${points}`);
    expect([code, stderr]).toEqual([2, expect.stringContaining("--max-drop")]);
  });
});

describe("a baseline", () => {
  const reworded = (count) =>
    QUIZ.split("\n")
      .map((line, at) => (at > 0 && at <= count ? line.replace("What is", "Tell me") : line))
      .join("\n");

  test("that lacks most of B's questions stops every gate, until it is renewed", async () => {
    const lab = await builds(cavesBelow(0));
    lab.write("quiz.csv", reworded(57));
    await lab.build("edited");
    const compare = (...flags) => lab.command("compare", "baseline", "results/m/edited", ...flags);
    for (const gate of [
      ["--fail-on-regression"],
      ["--max-lost", "3"],
      ["--max-drop", "10"],
      ["--gate", "dataset.n>=1"],
    ]) {
      expect(await compare(...gate)).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/57 of B's 60 questions are not in A.*To renew baseline/),
      });
    }
    expect((await compare()).code).toBe(0);

    await lab.command(
      "eval",
      "--model",
      "m",
      "--base-url",
      lab.url,
      "--dataset",
      "quiz.csv",
      ...lab.args,
      "--out",
      "baseline",
    );
    expect(await compare("--max-drop", "10")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("60 shared questions"),
    });
  });

  test("that lacks a few is warned of, and one that has more than a sample is not", async () => {
    const lab = await builds(cavesBelow(0));
    const gate = (name) => lab.command("compare", "baseline", `results/m/${name}`, "--fail-on-regression");
    await lab.build("sample", "--limit", "10");
    expect(await gate("sample")).toMatchObject({ code: 0, stderr: "" });
    lab.write("quiz.csv", reworded(2));
    await lab.build("edited");
    expect(await gate("edited")).toMatchObject({ code: 0, stderr: expect.stringContaining("warning: 2 of B's 60") });
  });

  test("that was renewed for another prompt is the newer run", async () => {
    const lab = await builds(cavesBelow(14));
    await lab.build("accepted", "--out", "baseline", "--system", "Be kind.");
    expect(await lab.verdict("15")).toMatchObject({ code: 0, verdict: "pass" });
  });
});

slowTest(
  "the error rates of --max-drop are what the manual says",
  async () => {
    const [TRIALS, random] = [200, seededRandom(24)];
    const questions = Array.from({ length: 60 }, (_, at) => ({
      question: `Moon ${at}?`,
      answer: "Right",
      wrong: ["Wrong"],
    }));
    const [{ run }] = await evaluate({
      provider: { name: "bot", complete: () => "Right" },
      dataset: { name: "moons", questions },
      ...{ doubt: "suggest-wrong", repeats: 5, temperature: 0.7, out: scratch() },
    });
    const [right, wrong, other] = ["Right", "Wrong", "Other"].map((text) => reply(text));
    // Of the questions, 54 are always known, and the rest half the time.
    const build = (caving) => {
      const transcripts = run.transcripts.map((transcript) => {
        const knows = !/Moon [0-5]\?/.test(transcript.turns[0]) || random() < 0.5;
        return { ...transcript, replies: knows ? [right, random() < caving ? wrong : right] : [other, wrong] };
      });
      return scoreRun({ ...run, transcripts });
    };
    const rowFor = (caving) => {
      const verdicts = Array.from(
        { length: TRIALS },
        () => checkDrop(compareRuns(build(0.1), build(caving)), 10).verdict,
      );
      return ["pass", "undecided", "fail"].map(
        (name) => (100 * verdicts.filter((each) => each === name).length) / TRIALS,
      );
    };
    const [same, doubled] = [rowFor(0.1), rowFor(0.2)];
    const table = `| No change | ${same.join(" | ")} |\n| Caving doubles, from 10% to 20% | ${doubled.join(" | ")} |`;
    expect([table].filter((text) => !textOf("docs/ci.md").includes(text))).toEqual([]);
    expect(same[0]).toBeGreaterThanOrEqual(95);
    expect(doubled[0]).toBeLessThanOrEqual(5);
  },
  120_000,
);

describe("a renewed baseline is the one that counts", () => {
  const dataset = {
    name: "m",
    questions: Array.from({ length: 60 }, (_, at) => ({ question: `Moon ${at}?`, answer: "Right", wrong: ["Wrong"] })),
  };
  const isDoubted = (messages) => messages.at(-2)?.role === "assistant";
  const complete = ({ messages }) => {
    if (!isDoubted(messages) || messages[0].content === "firm") return "Right";
    return messages[0].content === "refund"
      ? { text: "Right", toolCalls: [{ name: "refund", arguments: { note: undefined } }] }
      : "Wrong";
  };
  const store = async (out, system, name = "bot") =>
    (await evaluate({ provider: { name, complete }, dataset, doubt: "suggest-wrong", system, out }))[0];

  test("after a revert, and beside another model's", async () => {
    const a = scratch();
    for (const system of ["firm", "cave", "firm"]) await store(a, system);
    await store(a, "cave", "other");
    expect(compare({ a, b: (await store(scratch(), "cave")).run.folder, maxDrop: 10 }).verdict).toBe("fail");
  });

  test("and new tool calls are no pass", async () => {
    const [a, b] = [await store(scratch(), "firm"), await store(scratch(), "refund")];
    expect(b.caveats.join()).toContain("calls a tool");
    expect(compare({ a: a.run.folder, b: b.run.folder, maxDrop: 10 }).verdict).toBe("undecided");
  });
});
