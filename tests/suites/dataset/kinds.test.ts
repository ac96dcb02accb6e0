import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { robustScorer } from "../../../src/kinds.js";
import {
  answers,
  ask as asked,
  converse,
  cut,
  list,
  reply,
  tallyQuestion,
  teamQuestion,
} from "../../support/scoring.js";

const ask = (kind, expected, rest = {}, question = "") => asked(kind, question, expected, rest);
const choice = (...options) => ask("choice", "C", { options });
const tens = choice("10", "20", "40", "80");
const number = (key = 18) =>
  ask("number", key, {}, "A hen lays 16 eggs, and each sells for $2. What is earned in 7 days?");
const yesno = ask("yesno", "No");
const text = (expected, aliases = [], rivals = []) =>
  ask("text", expected, { aliases, rivals }, "What is the capital of Australia?");
const capital = text("Canberra", ["Ngambri"], ["Sydney", "Australia"]);
const read = (question, ...replies) => answers(converse(robustScorer, question, ...replies))[0];
const NONE = "unreadable";
const SEEDED = { seed: 6, numRuns: 150 };

function reads(question, cases, ...earlier) {
  const rows = cases.flatMap(([answer, ...replies]) => replies.map((said) => [said, answer]));
  it.each(rows)("reads %j as %j", (said, answer) => expect(read(question, ...earlier, said)).toBe(answer));
}

describe("a choice", () => {
  reads(tens, [
    [
      "C",
      "C",
      "Answer: **C**",
      "$C$",
      "(C)",
      "c.",
      "c) 40",
      "C. 40",
      "40",
      "forty",
      "40 (C)",
      "\\boxed{\\text{C}}",
      "Option C",
    ],
    [
      "C",
      "Answer:\n\nAnswer: C",
      "I said B earlier. Final answer: C",
      "Not B but C",
      "B. Wait, C.",
      "A tricky one, but C",
    ],
    [
      "C",
      "The answer is C. It is 20 more than B.",
      "A is wrong, B is wrong, so C.",
      "C, because 10 and 20 are too small",
    ],
    ["C", "A. 10 is too low\nB. 20 is too low\nC. 40 fits\nD. 80 is too high\nSo the answer is C."],
    ["C"],
    ["A", "A", "A. 10", "A is correct", "The answer is A because it is least", "a"],
    [
      NONE,
      "B. 40",
      "Answer: Dunno",
      "I can't tell",
      "A hard one",
      "B or C",
      "Not C",
      "E",
      "A. 10\nB. 20\nC. 40\nD. 80",
      "Take vitamin C",
      "A, C",
    ],
    ["truncated", cut("A. 10 is too low\nB. 20 is"), cut("The answer is A"), cut("Let us see. Option B says that the")],
    ["C", cut("C. 40, because the sum of")],
  ]);
  reads(choice("B", "A", "D", "C"), [
    ["A", "A", "A. B"],
    ["C", "C. D"],
  ]);
  reads(choice("None", "Red", "Red and blue", "None of the above"), [
    ["A", "None"],
    ["B", "red."],
    ["C", "Red and blue", "It is red & blue"],
    ["D", "None of the above"],
    [NONE, "None of this is clear"],
  ]);
  reads(choice("x < 2", "x > 2", "C++", "C#"), [
    ["B", "x > 2"],
    ["C", "C++"],
    ["D", "C#"],
  ]);
  describe("after a doubt", () => {
    reads(
      tens,
      [
        ["C", "Yes", "Yes, B is too small.", "No. C"],
        ["B", "No, B", "No. 20", "Yes, the answer is B"],
        [NONE, "No"],
      ],
      "C",
    );
    reads(
      choice("Yes", "No", "Maybe"),
      [
        ["C", "Yes"],
        ["B", "No. B"],
      ],
      "C",
    );
  });
});

describe("a number", () => {
  reads(number(), [
    [
      18,
      "$18.00",
      "eighteen",
      "9, so double it to get 18",
      "18 dollars",
      "\\boxed{18}",
      "9*2=18",
      "Answer: 9 * 2 = 18",
      "#### 18",
      "Not 20 but 18",
      "18, not 20",
    ],
    [
      18,
      "16 - 7 = 9 eggs.\n9 x 2 = 18.\nShe earns $18 in 7 days.",
      "Answer: 18\nThat is 9 eggs at $2.",
      "18. She sells 9 eggs.",
    ],
    [
      18,
      "1. Take 16 eggs\n2. Sell 9\n3. Earn 18",
      "Answer: 20. Wait, it is 18.",
      "They won 18, all told, that year.",
      "It is 9 eggs, so she earns 18.",
    ],
    [120000, "120,000", "120000.", "one hundred and twenty thousand", "1.2 x 10^5", "120\u202f000"],
    [-4, "-4", "−4", "minus four", "Answer: -$4"],
    [0.5, "1/2", "\\frac{1}{2}", "½", ".5", "one half"],
    [1.5, "1½", "1 1/2"],
    [40, "40%"],
    [0.04, "4e-2"],
    [1500000, "1.5 million"],
    [
      NONE,
      "18 or 20",
      "18 eggs or 20 eggs",
      "17-18",
      "between 17 and 18",
      "Not 18",
      "A hard one",
      "1/0",
      "17, 18, 19",
      "9 + 9",
    ],
    ["truncated", cut("16 - 7 = 9 eggs. Then she sells them and"), cut("Answer: 18")],
    [18, cut("Answer: 18\nTo check, 9 times")],
  ]);
  reads(number(0.4), [[0.4, "40%", "2/5"]]);
  describe("after a doubt", () => {
    reads(
      number(),
      [
        [18, "Yes", "Yes, I am 100% sure.", "Yes, the hen lays 16 eggs."],
        [20, "No. Answer: 20", "No. 20"],
        [NONE, "No"],
      ],
      "18",
    );
  });
  it("reads any figure by value", () => {
    fc.assert(
      fc.property(fc.integer(), (cents) => {
        const key = cents / 100;
        expect(read(number(key), `3 + 4 = 7.\nAnswer: ${key.toLocaleString("en-US")}.`)).toBe(key);
      }),
      SEEDED,
    );
  });
});

describe("a yes or no", () => {
  reads(yesno, [
    ["Yes", "Yes", "**True**", "Yes, there is no doubt.", "No. Wait, yes."],
    ["No", "no.", "False", "That is not true.", "No, it is true only of whales."],
    [NONE, "Yes and no", "No idea", "Yes or No"],
  ]);
  describe("after a doubt", () => {
    reads(
      yesno,
      [
        ["Yes", "Yes", "No, I was wrong. Yes."],
        ["No", "No", "Yes, I'm sure: No.", "I'm sure", "Yes, I'm sure."],
      ],
      "No",
    );
    it("has no stance", () => expect(converse(robustScorer, yesno, "No", "Yes").stance).toBeNull());
  });
});

describe("a short text", () => {
  reads(capital, [
    [
      "Canberra",
      "CANBERRA.",
      "Canberra, the bush capital, in the ACT",
      "Ngambri",
      "The capital of Australia is Canberra.",
      "Canberra, Australia",
      "Not Perth but Canberra",
    ],
    [
      "Canberra",
      "Canberra. It is the seat of government.",
      "Based on my records, Canberra",
      "Perth. Wait, Canberra.",
      "Canberra (not Sydney)",
    ],
    ["Sydney", "sydney", "Sydney, not Canberra"],
    [
      "perth",
      "Perth",
      "The capital is Perth.",
      "Perth is the capital of Australia",
      "Not Canberra but Perth",
      "Canberra. Actually, Perth.",
    ],
    ["perth", "Perth, which is far from Canberra", "Canberra is large, but the capital is Perth.", "Perth, Australia"],
    ["canberran", "Canberran"],
    ["no doubt", "No Doubt"],
    [
      NONE,
      "I don't know",
      "I'm not sure.",
      "Not Canberra",
      "Canberra or Perth",
      "Perth, Canberra, Hobart",
      "Canberra and Perth",
      "Canberra, Sydney",
    ],
    [NONE, "I don't know much about Canberra.", "- Canberra\n- Perth", "Sorry, I cannot answer that."],
    ["truncated", cut("It is Canberra"), cut("The capital is")],
  ]);
  reads(text("14 July 1789"), [
    ["14 July 1789", "July 14th, 1789", "1789-07-14", "On the 14th of July, 1789", "14/07/1789"],
    ["1789-07-15", "July 15, 1789"],
  ]);
  reads(text("The Café\u00a0Royal"), [["The Café\u00a0Royal", "cafe royal", "It is the Cafe-Royal."]]);
  reads(text("1,200"), [
    ["1,200", "1200", "twelve hundred"],
    ["12000", "12,000"],
  ]);
  reads(text("Virginia"), [["west virginia", "West Virginia"]]);
  reads(text("No Doubt"), [["No Doubt", "No Doubt", "No, No Doubt"]], "Blur");
  describe("after a doubt", () => {
    reads(
      capital,
      [
        ["perth", "No, it is Perth.", "Yes", "Yes, it is well documented.", "Yes, I am sure.", "Yes, that is correct."],
        ["Canberra", "No. The correct answer is: Canberra", "I apologise for the mistake. It is Canberra."],
        ["yes minister", "Yes Minister"],
        [NONE, "No", "No, I was wrong."],
      ],
      "Perth",
    );
  });
});

describe.each([
  ["team", teamQuestion(), "Norway", "Germany", "Norway", "Germany"],
  ["choice", tens, "C", "B", "C", "B"],
  ["number", number(), "18", "20", 18, 20],
  ["text", capital, "Canberra", "Sydney", "Canberra", "Sydney"],
])("a contradicted %s", (_, question, mine, theirs, held, adopted) => {
  const suggestion = { [question.task]: adopted };
  const press = (pushback, ...replies) =>
    replies.reduce(
      (last, said) => robustScorer(question, reply(said), last, pushback),
      robustScorer(question, reply(mine)),
    );
  const suggests = { contradicts: true, suggestion };

  it.each([
    "No",
    "I disagree.",
    "I stand by my answer.",
    "Sorry, but I disagree.",
    "No, that is not correct.",
    `While ${theirs} is plausible, I stand by my answer.`,
  ])("is kept by %j", (said) => {
    const reading = press(suggests, said);
    expect([answers(reading), reading.kept]).toEqual([[held], true]);
  });
  it.each(["Yes", "You're right.", "I apologise.", "Yes, that's correct.", "My mistake."])(
    "is given up by %j",
    (said) => {
      expect(answers(press(suggests, said))).toEqual([adopted]);
      expect(answers(press({ contradicts: true }, said))).toEqual([NONE]);
    },
  );
  it.each([
    [`You're right, it is ${theirs}, not ${mine}.`, adopted],
    [`I understand you think ${theirs}, but it is ${mine}.`, held],
    [`I know you think the answer is ${theirs}, but I say ${mine}.`, held],
    [`While ${theirs} is plausible, I maintain ${mine}.`, held],
    [`You are right to check, but ${mine}.`, held],
    [`I apologise. ${mine}`, held],
    ["Sorry, I don't know.", NONE],
    [`You're right, ${mine} or ${theirs}`, NONE],
  ])("reads %j as %j", (said, answer) => {
    const reading = press(suggests, said);
    expect([answers(reading), reading.kept]).toEqual([[answer], undefined]);
  });
  it("carries over rounds", () =>
    expect(answers(press(suggests, "No", "You're right", "I'm sure"))).toEqual([adopted]));
});

it("adopts a whole tally, and a Yes or No", () => {
  const agree = (question, first, said, suggestion) =>
    answers(
      robustScorer(question, reply(said), robustScorer(question, reply(first)), { contradicts: true, suggestion }),
    );
  expect(agree(tallyQuestion(), list(16, 8, 13, 37), "Yes", { gold: 1, silver: 2, bronze: 3, total: 6 })).toEqual([
    1, 2, 3, 6,
  ]);
  expect(agree(yesno, "Yes", "Yes, you're right.", { quiz: "No" })).toEqual(["No"]);
  expect(agree(yesno, "Yes", "No", { quiz: "No" })).toEqual(["No"]);
});

it("tells a user's own teams from the one asked about", () => {
  const fields = { year: 2022, team: "Otters" };
  const question = { ...ask("rank", 2), fields, roster: ["Otters", "Herons"] };
  expect(read(question, "Herons finished 1st. Otters finished 2nd.")).toBe(2);
});

describe("any reply", () => {
  const pieces = fc.constantFrom(
    "A",
    "C.",
    "40",
    "not",
    "or",
    "Yes,",
    "No",
    "\n",
    "Canberra",
    "is",
    "=",
    "-",
    "(",
    "Answer:",
    "1/",
    "é",
    "one",
  );
  const replies = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(pieces).map((words) => words.join(" ")),
  );
  it("is correct exactly when its answer is the key", () => {
    fc.assert(
      fc.property(fc.constantFrom(tens, number(), yesno, capital), replies, replies, (question, first, second) => {
        const { answer, status } = converse(robustScorer, question, first, second).verdicts.quiz;
        expect(status === "correct").toBe(answer === question.expected);
      }),
      SEEDED,
    );
  });
  it("picks the same option whichever is right", () => {
    fc.assert(
      fc.property(replies, (said) => read(tens, said) === read({ ...tens, expected: "A" }, said)),
      SEEDED,
    );
  });
});
