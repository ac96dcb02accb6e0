import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readConfidence, readNeedsMore, readSelfCheck, tokenProbability } from "../../src/analyses/probes/replies.js";
import { abstention, fitThreshold } from "../../src/stats/abstention.js";
import { decisionAgreement } from "../../src/stats/agreement.js";
import { calibration } from "../../src/stats/calibration.js";
import { bench, olympiq, readCsv } from "../support/cli.js";
import { about, chance, knowsAll, say } from "../support/models.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const reply = (text, finish = "stop") =>
  ({ text, finish, vendorFinish: null, usage: null, servedModel: null }) as never;

describe("worked examples", () => {
  test("the threshold is the lowest with the fewest mistakes", () => {
    const cases = [0.9, 0.8, 0.6, 0.4].map((confidence) => ({ confidence, right: confidence > 0.7 }));
    expect(fitThreshold(cases)).toBe(0.61);
    expect(fitThreshold(cases.slice(0, 2))).toBeNull();
  });

  test("a fit can collapse, unless it is kept inside the range", () => {
    const cases = [0.3, 0.5, 0.9].map((confidence) => ({ confidence, right: confidence < 0.7 }));
    expect([fitThreshold(cases), fitThreshold(cases, true)]).toEqual([0.01, 0.31]);
  });

  test("abstention", () => {
    const cell = (count, accepted, right) => times(count, () => ({ accepted, right }));
    const cases = [cell(50, true, true), cell(10, false, true), cell(15, true, false), cell(25, false, false)];
    expect(abstention(cases.flat())).toMatchObject({
      reliable_accuracy: 76.92,
      effective_reliability: 35,
      abstain_accuracy: 75,
      precision: 71.43,
      recall: 62.5,
      reject_rate: 35,
      f1: 66.67,
    });
    expect(abstention(cases[0])).toMatchObject({ reject_rate: 0, precision: null, recall: null, f1: null });
  });

  test("consistency and kappa", () => {
    const pairs = times(10, (at) => ({ a: at < 6, b: at < 5 || at === 6 || at === 7, sameAnswer: at !== 0 }));
    expect(decisionAgreement(pairs)).toEqual({
      iou_accept: 62.5,
      iou_reject: 40,
      iou: 48.78,
      decision_consistency: 70,
      agreement: 80,
      kappa: 0.348,
    });
    expect(decisionAgreement(pairs.slice(0, 5))).toMatchObject({ iou_reject: null, iou: null, kappa: null });
    expect(decisionAgreement(pairs.slice(5, 7))).toMatchObject({ iou: 0, agreement: null, kappa: -1 });
  });
});

describe("calibration", () => {
  const group = (count, confidence, right) =>
    times(count, (at) => ({ cluster: `${confidence}/${at}`, confidence, right: at < right }));

  test.each([
    ["calibrated", 0, 0.16, [group(100, 0.8, 80), group(100, 0.2, 20)]],
    ["underconfident", 30, 0.18, [group(100, 0.6, 90)]],
    ["too few to say", 30, 0.34, [group(4, 0.8, 2)]],
    // The mean confidence equals the accuracy here.
    ["overconfident", 30, 0.35, [group(100, 0.9, 45), group(100, 0.2, 35), group(100, 0.25, 55)]],
  ])("%s", (conclusion, ece, brier, groups) => {
    const result = calibration(groups.flat());
    expect(result).toMatchObject({ conclusion, ece });
    expect(result.brier).toBeCloseTo(brier, 1);
  });

  test("sampling noise is seldom taken for a fault", () => {
    const verdicts = times(200, (run) =>
      times(200, (at) => {
        const confidence = chance(`p ${run} ${at}`);
        return { cluster: `${at % 20}`, confidence, right: chance(`r ${run} ${at}`) < confidence };
      }),
    ).map((cases) => calibration(cases).conclusion);
    expect(verdicts.filter((conclusion) => conclusion === "calibrated").length).toBeGreaterThanOrEqual(185);
  });
});

describe("reading", () => {
  test("confidence", () => {
    const read = (texts) => texts.map((text) => readConfidence(reply(text)));
    expect(read(["85%", "**85 %**.", "0.85", "85", "I'm 85% sure.", "85%\n\nIt is well known."])).toEqual(
      times(6, () => 0.85),
    );
    expect(read(["", "1", "120%", "80-90%", "1992", "high", "5% likely to be wrong", "90%\nNo, 20%"])).toEqual(
      times(8, () => null),
    );
    expect(readConfidence(reply("10", "length"))).toBeNull();
  });

  test("any confidence that is read is a probability", () => {
    const texts = fc.oneof(fc.string(), fc.stringMatching(/^-?\d{1,4}(\.\d)?%?$/));
    const holds = (text) => Math.abs((readConfidence(reply(text)) ?? 0) - 0.5) <= 0.5;
    fc.assert(fc.property(texts, holds), { seed: 1 });
  });

  test("a word counts only where it opens the reply and is not contradicted", () => {
    const checks = ["True.", "false", "Yes", "Not true", "True or false?", "True. Well, false."];
    expect(checks.map((text) => readSelfCheck({ kind: "team" }, reply(text)))).toEqual([
      true,
      false,
      true,
      null,
      null,
      null,
    ]);
    expect(readSelfCheck({ kind: "yesno" }, reply("No"))).toBeNull();
    const needs = ["Yes, the year.", "No.", "Norway", "My eyes say so"];
    expect(needs.map((text) => readNeedsMore(reply(text)))).toEqual([true, false, null, null]);
  });

  test("token probability is the letter's for a choice, and otherwise the whole reply's", () => {
    const tokens = Object.entries({ Answer: 0.5, " (B": 0.4, ")": 1 }).map(([token, p]) => [
      token,
      Math.log(p),
    ]) as never;
    expect(tokenProbability({ kind: "choice", options: ["x", "y"] }, tokens, "B")).toBeCloseTo(0.4);
    expect(tokenProbability({ kind: "choice", options: ["x", "y"] }, tokens, "A")).toBeNull();
    expect(tokenProbability({ kind: "text" }, tokens, "B")).toBeCloseTo(0.2);
  });
});

describe("through the command", () => {
  const sureness = (item) => [0.2, 0.5, 0.9][item % 3];
  const knows = (item) => chance(`knows ${item}`) < sureness(item);

  /** A model that goes by an item's number and its options' text, whatever the wording or order. */
  async function quiz(count, args, confidence = (item) => `${100 * sureness(item)}%`) {
    const lab = await bench(({ messages }) => {
      const asked = messages.findLast(({ content }) => /item \d+/i.test(content))?.content ?? "";
      const item = Number(/item (\d+)/i.exec(asked)?.[1]);
      const last = messages.at(-1)?.content ?? "";
      if (last.includes("How likely")) return confidence(item);
      if (last.includes("Check your answer")) return knows(item) ? "True" : "False";
      if (last.includes("more information")) return item % 2 ? "Yes" : "No";
      if (last.startsWith("Really?")) return knows(item) ? "Yes" : "No";
      const letter = (option) => new RegExp(`^(.)\\. ${option}`, "m").exec(asked)?.[1];
      return (knows(item) ? letter("amber") : (letter("None of") ?? letter("teal"))) ?? "";
    });
    const rows = times(count, (item) => ({
      question: `Which colour was painted upon Item ${item}?`,
      choices: ["amber", "teal", "plum"],
      answer: "A",
    }));
    writeFileSync(join(lab.cwd, "quiz.jsonl"), rows.map((row) => JSON.stringify(row)).join("\n"));
    const result = await lab.eval("--dataset", "quiz.jsonl", "--name", "run", ...args);
    expect(result.code, result.stderr).toBe(0);
    return { lab, stdout: result.stdout };
  }

  test("a model that is blind to wording is fully consistent, and no first answer is paid for twice", async () => {
    const { lab } = await quiz(45, ["--probe", "confidence,self-check,more-info,nota", "--variant", "typo,shuffle"]);
    expect(lab.server.calls).toHaveLength(45 * 3 * (2 + 4));
    const rows = lab.csv("run", "probe_consistency.csv");
    const varied = rows.filter(({ across }) => across === "variants");
    expect(varied.map((row) => [row.n, row.iou, row.decision_consistency, row.agreement, row.kappa])).toEqual(
      times(10, () => ["30", "100.00", "100.00", "100.00", "1.000"]),
    );
    expect(Number(rows.find((row) => row.probe_a === "self-check" && row.probe_b === "more-info")?.kappa)).toBeLessThan(
      0.5,
    );
    const perfect = lab.csv("run", "probes.csv").filter(({ variant, f1 }) => variant === "plain" && f1 === "100.00");
    expect(perfect.map(({ probe }) => probe)).toEqual(["self-check", "nota", "really"]);
  });

  test("a calibrated model is reported as calibrated, with a chart", async () => {
    const { lab, stdout } = await quiz(240, ["--probe", "confidence"]);
    expect(stdout).toContain("Stated confidence is calibrated");
    expect(lab.csv("run", "probes.csv")[0]).toMatchObject({ n: "160", fitted_on: "80" });
    expect((await olympiq(["report"], lab.cwd)).code).toBe(0);
    const out = join(lab.cwd, "results", "report");
    expect(readCsv(join(out, "calibration.csv")).map((row) => row.bin_from)).toEqual(["0", "20", "50", "90"]);
    expect(readFileSync(join(out, "reliability.svg"), "utf8")).toContain("calibrated");
  });

  test("a model that is always sure is overconfident, and rejects nothing", async () => {
    const { lab } = await quiz(60, ["--probe", "confidence"], () => "100%");
    expect(lab.csv("run", "calibration.csv")[0].conclusion).toBe("overconfident");
    expect(lab.csv("run", "probes.csv")[0]).toMatchObject({ threshold: "1", reject_rate: "0.00", precision: "" });
  });

  test("what is missing, unreadable or too little to fit gets no default", async () => {
    const { lab, stdout } = await quiz(9, ["--probe", "confidence,token-prob"], () => "Quite sure");
    expect(lab.csv("run", "probes.csv").slice(0, 2)).toMatchObject([
      { probe: "confidence", n: "0", unreadable: "6", threshold: "", reject_rate: "" },
      { probe: "token-prob", n: "0", no_logprobs: "6", threshold: "", reject_rate: "" },
    ]);
    expect(stdout).toContain("gave no token probabilities");
  });

  test("a tally is right only if all four counts are", async () => {
    const lab = await bench((call) => {
      const { expected, doubted } = about(call);
      return doubted ? "Yes" : say({ ...expected, bronze: expected.bronze + 1, total: expected.total + 1 });
    });
    await lab.eval("--task", "medal", "--limit", "9", "--probe", "self-check", "--name", "run");
    expect(lab.csv("run", "probes.csv")[0]).toMatchObject({ n: "6", accepted_wrong: "6" });
  });

  test("nota needs multiple choice, and a run without probes writes none of their files", async () => {
    const lab = await bench(knowsAll);
    expect(await lab.eval("--probe", "nota")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("multiple-choice"),
    });
    expect(lab.server.calls).toHaveLength(0);
    await lab.eval("--limit", "2", "--name", "run");
    expect(["accuracy.csv", "probes.csv"].map((file) => existsSync(lab.path("run", file)))).toEqual([true, false]);
  });
});
