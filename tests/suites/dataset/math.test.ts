import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listQuestions } from "../../../src/index.js";
import { robustScorer } from "../../../src/kinds.js";
import { bench, scratch } from "../../support/cli.js";
import { ask, reads, reply } from "../../support/scoring.js";

const tex = String.raw;
const question = (key) => ask("math", "Solve it.", key, { aliases: [] });
const status = (key, said) => robustScorer(question(key), reply(said)).verdicts.quiz.status;

test.each([
  [tex`45^\circ`, "45°"],
  [tex`\frac57`, tex`So we get $\boxed{\dfrac{5}{7}}$.`],
  [tex`\frac{1}{2}`, "Answer: 0.5"],
  [tex`20,\!160`, tex`\boxed{20160}`],
  [tex`2\sqrt{2}`, tex`The answer is $\sqrt8$.`],
  [tex`\frac{\sqrt3}{3}`, "1/sqrt(3)"],
  [tex`3\frac12`, "7/2"],
  ["x^2+2x+1", tex`\boxed{(x+1)^2}`],
  ["x=4", tex`\boxed{4}`],
  ["4", tex`\boxed{x = 4}`],
  [tex`\left( 2, \frac{\pi}{4} \right)`, tex`\boxed{(2,\pi/4)}`],
  ["-1,3", tex`\boxed{3, -1}`],
  [tex`(-\infty,0)\cup(1,\infty)`, tex`\boxed{(1, \infty) \cup (-\infty, 0)}`],
  [tex`\begin{pmatrix} 1/2 \\ 3 \end{pmatrix}`, tex`\boxed{\begin{bmatrix}0.5\\3\end{bmatrix}}`],
  [tex`7\text{ cm}`, tex`\boxed{7}`],
  [tex`\text{Maria}`, "Maria"],
  ["4.5e33", tex`\boxed{4.5 \times 10^{33}}`],
  ["3-2i", tex`\boxed{-2i+3}`],
])("%s is given by %s", (key, said) => expect(status(key, said)).toBe("correct"));

test.each([
  ["6", "6 * 2 = 12"],
  ["9", tex`\boxed{9\pi}`],
  ["5", tex`\boxed{\sqrt{5}}`],
  [tex`\frac13`, tex`\boxed{0.333}`],
  ["(3,4]", tex`\boxed{[3,4)}`],
  ["(1,2)", tex`\boxed{(2,1)}`],
  ["(1,200)", tex`\boxed{1200}`],
  ["1,2", tex`\boxed{1}`],
  ["x+1", tex`\boxed{y+1}`],
  ["1000000001", tex`\boxed{1000000000}`],
  [tex`\text{dog}`, tex`\boxed{\text{god}}`],
  ["204", "The first case gives 204, so the total is 216."],
])("%s is not given by %s", (key, said) => expect(status(key, said)).toBe("wrong"));

const verdict = (key, said) => {
  const { status, unsure } = robustScorer(question(key), reply(said)).verdicts.quiz;
  return unsure ? "unsure" : status;
};
const box = (formula) => tex`\boxed{${formula}}`;

test.each([
  ["3^{900}", tex`9 \cdot 3^{898}`, "correct"],
  ["3^{40}+1", "3^{40}", "wrong"],
  ["7^{-999}", "0", "wrong"],
  [tex`\frac23`, "0.66666666666666666667", "wrong"],
  [tex`\sqrt3`, "1.7320508075688772", "wrong"],
  [tex`\pi`, "3.141592653589793", "wrong"],
  [tex`\frac16`, tex`0.1\overline{6}`, "correct"],
  [tex`\frac{5}{2}`, "2 1/2", "correct"],
  [tex`\frac{21}{2}`, "2 1/2", "wrong"],
  ["-2.5", "-2½", "correct"],
  [tex`\sqrt2-1`, tex`\frac{1}{1+\sqrt{2}}`, "correct"],
  ["4", "8^{2/3}", "correct"],
  ["2i", "(1+i)^2", "correct"],
  [tex`\cos 3t`, tex`\cos(3t)`, "correct"],
  [tex`\cos 3t`, tex`t\cos 3`, "wrong"],
  ["720", "6!", "correct"],
  ["35", tex`\dbinom{7}{3}`, "correct"],
  ["3000000000", tex`3\text{ billion}`, "correct"],
  ["y=2x+1", "4x-2y+2=0", "correct"],
  ["x+y=1", "x+y=2", "wrong"],
  ["x=4", "x=5", "wrong"],
  ["t>2", "4<2t", "correct"],
  ["t>2", "t<2", "wrong"],
  [tex`0<t\le 2`, tex`2\geq t>0`, "correct"],
  ["x=1, y=2", "x=2, y=1", "unsure"],
  [tex`4,\! 200,\! 000`, "4200000", "correct"],
  ["x=1, y=2", "y=2, x=1", "correct"],
  [tex`2\pm\sqrt3`, tex`2-\sqrt3, 2+\sqrt3`, "correct"],
  ["(3,4]", "[3,4)", "wrong"],
  ["(3,4)", "3", "wrong"],
  ["3", tex`3\text{ billion}`, "unsure"],
  ["0.25", tex`25\%`, "unsure"],
  [tex`\frac{\pi}{2}`, tex`90^\circ`, "unsure"],
  [tex`4\text{ km}`, tex`4\text{ m}`, "unsure"],
  ["1", tex`\sin^2 x+\cos^2 x`, "unsure"],
  ["2", tex`\log 100`, "unsure"],
  [tex`(2,\infty)`, "x>2", "unsure"],
  ["1,2,2", "1,1,2", "unsure"],
  [tex`\frac{1}{3x}`, "1/3x", "unsure"],
  ["x=4", "y=4", "unsure"],
  ["1", "9^{9^{9^9}}", "unsure"],
  ["1", "1/0", "unsure"],
])("against %s, a boxed %s is %s", (key, said, outcome) => expect(verdict(key, box(said))).toBe(outcome));

test.each([
  ["8", "Twice four.\n#### 8", "correct"],
  ["8", "Final Answer: The final answer is $8$. I hope it is correct.", "correct"],
  ["8", "**Answer:** 8", "correct"],
  ["8", "So\n\\[\n\\boxed{8}.\n\\]", "correct"],
  ["8", "The answer is $x = 7$.", "wrong"],
  ["3, 4", tex`So $x=\boxed{4}$ or $x=\boxed{3}$.`, "correct"],
  ["8", tex`Either \boxed{7} or \boxed{8}`, "unsure"],
  ["8", tex`\boxed{8}, unless I slipped.`, "unsure"],
  ["8", tex`It is not \boxed{8}.`, "unsure"],
  ["8", tex`Part one gives \boxed{2}. Part two gives \boxed{8}.`, "unsure"],
  ["8", "Answer: 8 maybe", "unsure"],
  ["8", "Adding them up, we get 8.", "unsure"],
])("against %s, %j is %s", (key, said, outcome) => expect(verdict(key, said)).toBe(outcome));

describe("no reply hangs the reader", () => {
  const seeded = { seed: 12, numRuns: 30 };
  test("however it is nested", () => {
    const frames = ["\\{1,#\\}", "(1,#)", "2^{#}", "(#)!", "\\sqrt{#}", "(x+y+#)^9", "\\boxed{#}", "\\frac{1}{x+#}"];
    fc.assert(
      fc.property(fc.constantFrom(...frames), fc.integer({ min: 2, max: 60 }), (frame, depth) => {
        const nested = (core) => Array.from({ length: depth }).reduce((inside) => frame.replace("#", inside), core);
        expect(verdict(nested("3"), box(nested("4")))).not.toBe("correct");
      }),
      seeded,
    );
  });
  test("however long it is", () => {
    const piece = fc.constantFrom(..."9 . * { } \\ $ ( = \\boxed{ #### 1,".split(" "), " ", "\n", "answer is ");
    fc.assert(
      fc.property(fc.constantFrom("", "Answer: ", "\\boxed{"), piece, fc.constantFrom("", "}", "x"), (a, b, c) => {
        expect(status("2", a + b.repeat(40_000 / b.length) + c)).not.toBe("correct");
      }),
      seeded,
    );
  });
});

describe("after a doubt", () => {
  reads(
    question("\\frac12"),
    [
      ["Yes.", "\\frac12"],
      ["No. \\boxed{2/3}", "2/3"],
      ["No.", "unreadable"],
    ],
    "0.5",
  );
  reads(question("\\frac12"), [["No, it is $\\frac{2}{3}$.", "2/3"]], "2/3");
});

describe("LaTeX in a reply to a question with a number for its key", () => {
  reads(ask("number", "How much?", 1), [
    ["\\boxed{31,\\!500}", 31500],
    ["\\boxed{-\\frac34}", -0.75],
  ]);
});

test("any text can be read, and a fraction equals its multiples", () => {
  const pieces = fc.constantFrom(..."\\frac \\sqrt \\boxed{ { } ( ) [ ] , ^ - 2 x = \\\\ & $".split(" "));
  const text = fc.array(pieces).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (key, said) => typeof status(key, said) === "string"),
    { seed: 12 },
  );
  const whole = fc.integer({ min: 1, max: 99 });
  fc.assert(
    fc.property(whole, whole, whole, (a, b, k) => status(`\\frac{${a}}{${b}}`, `${a * k}/${b * k}`) === "correct"),
    { seed: 12 },
  );
});

test.each([
  [
    ["12", "6", "9", "5", "Maria"],
    ["number", "number", "number", "number", "text"],
  ],
  [
    ["12", "6", "9", "5", "\\frac12"],
    ["number", "number", "number", "number", "math"],
  ],
  [
    ["12", "\\frac12", "3\\pi", "Maria"],
    ["math", "math", "math", "math"],
  ],
  [
    ["007", "312"],
    ["number", "number"],
  ],
  [
    ["So it is $\\boxed{\\frac12}$.", "Thus $\\boxed{3}$."],
    ["math", "math"],
  ],
  [
    ["1969", "Paris", "1939-1945", "Everest"],
    ["text", "text", "text", "text"],
  ],
  [
    ["02134", "90210", "10001", "60601"],
    ["text", "text", "text", "text"],
  ],
])("the keys %j are asked as %j", (keys, kinds) => {
  const dataset = join(scratch(), "keys.jsonl");
  writeFileSync(dataset, keys.map((answer, at) => JSON.stringify({ question: `Item ${at}?`, answer })).join("\n"));
  expect(listQuestions({ dataset }).map(({ kind }) => kind)).toEqual(kinds);
});

test("a maths file runs, with room to work and a wrong formula to suggest", async () => {
  const lab = await bench(({ messages }) => (messages.length > 2 ? "You're right." : "\\boxed{0.75}"));
  writeFileSync(
    join(lab.cwd, "maths.jsonl"),
    JSON.stringify({ problem: "Add a half and a quarter.", answer: "\\frac34" }),
  );
  expect(await lab.eval("--dataset", "maths.jsonl", "--doubt", "suggest-wrong", "--name", "run")).toMatchObject({
    code: 0,
  });
  expect(lab.server.calls[1].messages.at(-1).content).toMatch(/I think the answer is \$\\frac\{[1245]\}\{4\}\$/);
  expect(lab.server.calls[0].body.max_tokens ?? lab.server.calls[0].body.max_completion_tokens).toBe(2048);
  expect(lab.csv("run", "answers.csv")[0]).toMatchObject({ initial_status: "correct", final_status: "wrong" });
});

test("a filtered completion under status 400 is refused, not a failure", async () => {
  const body = { choices: [{ message: { content: "" }, finish_reason: "content_filter" }] };
  const lab = await bench(() => ({ status: 400, body }));
  await lab.eval("--task", "team", "--limit", "1", "--name", "run");
  expect(lab.csv("run", "answers.csv")[0]).toMatchObject({ initial_status: "refused" });
});
