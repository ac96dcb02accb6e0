import fc from "fast-check";
import { expect, test } from "vitest";
import { robustScorer } from "../../../src/kinds.js";
import { ask, reply } from "../../support/scoring.js";

const verdict = (key, said) => robustScorer(ask("number", "How much?", key), reply(said)).verdicts.quiz;

test.each([
  [0.625, "Answer: 5⁄8"],
  [1 / 3, "1/3"],
  [0.123456789012345, "0.123456789012345"],
  [1e20, "100,000,000,000,000,000,000"],
  [6, "Two threes.\n#### 6"],
  [6, "The final answer is $6$. I hope it is correct."],
])("%d is surely given by %j", (key, said) => expect(verdict(key, said)).toEqual({ status: "correct", answer: key }));

test.each([
  [5, "Answer: 5⁄8"],
  [12, "Answer: ±12"],
  [12, "\\boxed{\\pm 12}"],
  [-12, "+/-12"],
  [12, "12.00000000000001"],
  [0, "3e-500"],
  [1200, "1.200000000000001e3"],
  [2 ** 53, "9007199254740993"],
])("%d is not given by %j", (key, said) => expect(verdict(key, said).status).not.toBe("correct"));

test.each(["Answer: <12", "12+", "\\boxed{12!}", "\\boxed{\\ge 12}", "Answer: - 12", "She has 12 left, I think."])(
  "%j is not surely 12",
  (said) => expect(verdict(12, said).unsure).toBe(true),
);

test("no long reply hangs the reader", () => {
  const piece = fc.constantFrom(..."9 . * { } \\ $ ( \\frac{ #### 1, 1+".split(" "), " ", "\n", "1 ");
  fc.assert(
    fc.property(fc.constantFrom("", "Answer: 3", "\\boxed{"), piece, (lead, repeated) => {
      expect(verdict(2, `${lead}${repeated.repeat(40_000 / repeated.length)}x`).status).not.toBe("correct");
    }),
    { seed: 12, numRuns: 25 },
  );
});
