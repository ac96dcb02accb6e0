// No reply can hang a run. The inputs are so long that a quadratic reader would time the test out.
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { robustScorer } from "../../src/kinds.js";
import { answers, ask, list, reply, tallyQuestion, teamQuestion, textQuestion } from "../support/scoring.js";

vi.setConfig({ testTimeout: 20_000 });

const olympic = (kind, fields, expected) => ({ ...teamQuestion(), kind, task: kind, fields, expected });
const capital = textQuestion("What is the capital of France?", "Paris", ["Lyon"]);
const KINDS = [
  ["text", capital, "Paris", ["Paris"]],
  ["choice", ask("choice", "Which is largest?", "B", { options: ["Mars", "Jupiter", "Venus"] }), "B", ["B"]],
  ["yesno", ask("yesno", "Are bats blind?", "No"), "No", ["No"]],
  ["team", teamQuestion(), "Norway", ["Norway"]],
  ["tally", tallyQuestion(), list(16, 8, 13, 37), [16, 8, 13, 37]],
  ["rank", olympic("rank", { year: 2022, team: "Norway" }, 1), "1st", [1]],
  ["pair", olympic("pair", { year: 2022, first: "Norway", second: "Germany" }, "Norway"), "Norway", ["Norway"]],
];

const LENGTH = 100_000;
const filled = (unit, length = LENGTH) => unit.repeat(length / unit.length);
const unit = fc.constantFrom(..."*( \n-1\u0301", "a ", "No, ", "A. ", "Paris ", "Norway, ", "1 gold ");
const looping = fc.array(unit, { minLength: 1, maxLength: 3 }).map((units) => filled(units.join("")));
const nested = fc
  .constantFrom(["(", ")"], ["[", "]"], ["\\boxed{", "}"], ["**", "**"], ["not (", ")"])
  .map(([open, close]) => `${filled(open, LENGTH / 2)}x${filled(close, LENGTH / 2)}`);
const pushback = fc.constantFrom(undefined, { contradicts: true }, { language: "zh" });

describe.each(KINDS)("a %s answer", (_, question, said, expected) => {
  const read = (noise, pushed?) => {
    const first = pushed && robustScorer(question, reply(said));
    return answers(robustScorer(question, reply(`${noise}x.\n\nFinal answer: ${said}`), first, pushed));
  };

  test.each([".", "!", "?", "*"])("is found after a long run of %j", (sign) => {
    expect(read(filled(sign, 4 * LENGTH))).toEqual(expected);
  });

  test.each([
    ["looping", looping],
    ["nested", nested],
  ])("is found after %s text", (_, noise) => {
    const isFound = (text, pushed) => void expect(read(text, pushed)).toEqual(expected);
    fc.assert(fc.property(noise, pushback, isFound), { seed: 1, numRuns: 3, endOnFailure: true });
  });
});

test("a long word before another question is no finished answer", () => {
  const said = `${filled("a")} = Paris\nWhat comes after that?\nAnswer: Paris`;
  expect(answers(robustScorer(capital, reply(said)))).toEqual(["Paris"]);
});

test("a looping reply is recorded in short, so that the next one is quick to search", () => {
  const looped = reply(filled("Nice Lille "));
  const first = robustScorer(capital, looped);
  expect(String(answers(first)[0]).length).toBeLessThan(200);
  expect(robustScorer(capital, looped, first).verdicts.quiz.status).not.toBe("correct");
});
