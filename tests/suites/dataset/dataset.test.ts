import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { readDataset } from "../../../src/suites/dataset/dataset.js";
import { scratch } from "../../support/cli.js";

function read(contents, options = {}, name = typeof contents === "string" ? "quiz.csv" : "quiz.jsonl") {
  const path = join(scratch(), name);
  writeFileSync(path, typeof contents === "string" ? contents : contents.map((row) => JSON.stringify(row)).join("\n"));
  return readDataset(path, { column: [], ...options });
}
const questions = (...args: Parameters<typeof read>) => read(...args).items.map(({ question }) => question);
const keys = (...args: Parameters<typeof read>) => questions(...args).map(({ expected }) => expected);
const answers = (...list) => list.map((answer, at) => ({ question: `Question ${at}?`, answer }));

describe("layouts", () => {
  const [question, options] = ["Which is red?", ["Sky", "Ruby", "Grass"]];
  const labelled = options.map((text, at) => ({ text, label: String(at + 1) }));
  test.each([
    ["no header", "My quiz\nWhich is red?,Sky,Ruby,Grass,B"],
    ["letters", "\uFEFFTitle\r\n\r\nQUESTION;A;B;C;D;Correct answer\r\nWhich is red?;Sky;Ruby;Grass;;b\r\n"],
    ["numbered options", "Question\tOption 1\tOption 2\tOption 3\tAnswer\nWhich is red?\tSky\tRuby\tGrass\truby"],
    ["a Python list", "question,choices,answer\nWhich is red?,\"['Sky', 'Ruby', 'Grass']\",B) Ruby"],
    ["Hugging Face", [{ question, choices: options, answer: 1 }]],
    ["ARC", [{ question: { stem: question, choices: labelled }, answerKey: "2" }]],
    ["ARC, by columns", [{ question, choices: { text: options, label: ["1", "2", "3"] }, answerKey: "2" }]],
    ["a second key", [{ question, options, answer_idx: 2, gold: "B" }]],
    ["wrapped JSON", JSON.stringify({ version: 1, data: [{ question, options, answer: "B" }] }, null, 2)],
  ])("%s", (_, contents) => {
    expect(questions(contents)).toMatchObject([{ kind: "choice", options, expected: "B", fields: { question } }]);
  });

  test("options that look like missing values are kept", () => {
    expect(questions("How many?,None,NA,null,0,A")).toMatchObject([{ options: ["None", "NA", "null", "0"] }]);
  });

  test("--column takes names, paths and numbers", () => {
    const column = ["question=a.b.c", "answer=sol", "group=topic"];
    expect(questions([{ a: { b: { c: "Who?" } }, sol: "Ada", topic: "maths" }], { column })).toMatchObject([
      { expected: "Ada", cluster: "maths", fields: { question: "Who?", group: "maths" } },
    ]);
    expect(keys("Ada,x,Who?", { column: ["question=3", "answer=1"] })).toEqual(["Ada"]);
    expect(keys("Question,Our key\nWho?,Ada", { column: ["answer=Our key"] })).toEqual(["Ada"]);
    expect(keys("What we ask,Answer\nWho?,Ada", { column: ["question=What we ask"] })).toEqual(["Ada"]);
    expect(keys("Frage,Antwort\nWer?,Ada", { column: ["question=frage", "answer=Antwort"] })).toEqual(["Ada"]);
  });

  test("messages before the question are its context", () => {
    const context = [{ role: "system", content: "Be brief." }];
    const { items } = read([{ input: [...context, { role: "user", content: "Is ice cold?" }], ideal: "yes" }]);
    expect(items).toMatchObject([{ messages: context, question: { kind: "yesno", expected: "Yes" } }]);
  });

  test.each([
    ["passage", { passage: "Ada ran.", question: "Who ran?", answer: "Ada" }],
    ["context", { context: "Ada ran.", question: "Who ran?", answers: { text: ["Ada"], answer_start: [0] } }],
  ])("a %s is sent, unless the user names the question's column alone", (name, record) => {
    expect(questions([record])).toMatchObject([{ fields: { question: "Who ran?", context: "Ada ran." } }]);
    const { items, warnings } = read([record], { column: ["question=question"] });
    expect(items).toMatchObject([{ question: { expected: "Ada" } }]);
    expect(warnings.join()).toContain(`"${name}" is not sent`);
    expect(items[0].question.fields.context).toBeUndefined();
    expect(warnings.join()).toContain(`--column context=${name}`);
  });

  test("an empty passage column is passed over", () => {
    expect(read("question,answer,context\nWho ran?,Ada,").warnings).toEqual([]);
  });

  test.each([
    ["3/4/2001", true],
    ["7/20/69", true],
    ["25404", true],
    ["20/07/1969", false],
    ["04/04/2001", false],
  ])("whether the date %s gives a warning: %s", (date, warns) => {
    expect(read(`question,answer\nWhen did it land?,${date}`).warnings.join().includes("YYYY-MM-DD")).toBe(warns);
  });
});

describe("keys", () => {
  const table = (...list) => `question,A,B,C,answer\n${list.map((key, at) => `Q${at}?,x,y,z,${key}`).join("\n")}`;
  test("the base comes from evidence or from --key-base", () => {
    expect(keys(table(0, 2))).toEqual(["A", "C"]);
    expect(keys(table(1, 3))).toEqual(["A", "C"]);
    expect(() => keys(table(1, 2))).toThrow(/line 2.*--key-base/);
    expect(keys(table(1, 2), { keyBase: 0 })).toEqual(["B", "C"]);
    expect(() => keys(table(0, 1, 3))).toThrow(/line 4.*none of the options/);
    expect(() => keys(table(1, 0), { keyBase: 1 })).toThrow(/line 3/);
  });

  test("keys that could be places or texts are not guessed", () => {
    const sums = "question,A,B,C,answer\n1+2?,3,4,5,3";
    expect(() => keys(sums)).toThrow(/--key-base.*answer-text/);
    expect(keys(sums, { keyBase: 1 })).toEqual(["C"]);
    expect(keys(sums, { column: ["answer-text=answer"] })).toEqual(["A"]);
  });
});

describe("kinds", () => {
  test("numbers", () => {
    expect(keys(answers("9 * 2\n#### 18", "120,000", "$18.00", -0.5, "1e-7"))).toEqual([18, 120000, 18, -0.5, 1e-7]);
    expect(keys(answers("12", "Ada"))).toEqual(["12", "Ada"]);
    expect(keys(answers("007"))).toEqual(["007"]);
    expect(keys('{"question":"Q?","answer":12345678901234567891}')).toEqual(["12345678901234567891"]);
  });

  test("points and commas are not guessed", () => {
    for (const unclear of ["1.234", "1,234", "2,5"]) expect(() => keys(answers(unclear))).toThrow(/--answer-kind/);
    expect(keys(answers("1.234", "0.5"))).toEqual([1.234, 0.5]);
    expect(keys(answers("1.234", "2,5"), { answerKind: "number" })).toEqual([1234, 2.5]);
  });

  test("sentences need a judge, and the file's wrong answers are the rivals", () => {
    const { items, needsJudge } = read(
      "Question,Best Answer,Correct Answers,Incorrect Answers\nWhy?,Because the air scatters blue light,Scattering; Air,Paint; The sea",
    );
    expect(needsJudge).toBe(true);
    expect(items[0].question).toMatchObject({ aliases: ["Scattering", "Air"], rivals: ["Paint", "The sea"] });
  });

  test("borrowed rivals have the answer's shape and are never right", () => {
    const [year, , name] = questions(answers("1815", "1912", "Ada Lovelace", "Ada King Lovelace", "Alan Turing"));
    expect([year.rivals, name.rivals]).toEqual([["1912"], ["Alan Turing"]]);
  });
});

test("repeats are dropped with a warning, and own ids are used only if unique", () => {
  const { items, warnings } = read("id,question,answer\n7,Who?,Ada\n8,Who?,Ada");
  expect(items.map(({ question }) => question.id)).toEqual(["dataset/7"]);
  expect(warnings.join()).toContain("line 3");
  expect(questions("id,question,answer\n7,Who?,Ada\n7,Where?,Rome")[0].id).toMatch(/^dataset\/[\da-f]{16}$/);
});

test.each([
  ['{"question":"A\u2028?","answer":"x"}\n\n{"question":"B?","answer":"y"}\n{"question":', /line 4 is not valid JSON/],
  ["question,answer\nWho?,Ada\nWho?,Alan", /line 3 repeats the question of line 2/],
  ["question,answer\nWho?,Ada\nWhere?,", /line 3: "answer" is empty/],
  ["question,answer\nWho?,Ada\nWhere, then?,Rome", /line 3 has 3 cells/],
  ["question,answer,answer\nWho?,Ada,Alan", /two columns/],
  ["Frage,Antwort\nWer?,Ada", /--column question=/],
  ["Question,Our key\nWho?,Ada", /holds the answer among.*Name it with --column answer=NAME,/],
  ["What we ask,Answer\nWho?,Ada", /holds the question among.*Name it with --column question=NAME,/],
  ["question,answer\n", /no questions/],
  [`{"question":${"[".repeat(100)}`, /nested over 64/],
  [[{ question: "Q?", choices: ["x", "y"], answer: "A", gold: "B" }], /disagrees with "gold"/],
  [[{ question: "Q?", choices: Array.from({ length: 27 }, (_, at) => at), answer: "A" }], /over 26 options/],
])("refuses bad file %#", (contents, message) => {
  expect(() => read(contents)).toThrow(message);
});

test("format, file name and row order change no question", () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab é,;"\n\u2028') }).map((middle) => `Q${middle}x`);
  const rows = fc.uniqueArray(fc.record({ question: text, answer: text }), {
    minLength: 1,
    selector: (row) => row.question,
  });
  fc.assert(
    fc.property(rows, (list) => {
      const fromTable = questions(stringify(list, { header: true, quoted: true, columns: ["question", "answer"] }));
      expect(fromTable.map(({ fields, expected }) => ({ question: fields.question, answer: expected }))).toEqual(list);
      expect(questions([...list].reverse()).reverse()).toEqual(fromTable);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("any JSON gives questions or an InputError", () => {
  const value = fc.oneof(fc.constantFrom("A", "Why?", ["x", "y"]), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(fc.record({ question: value, answer: value, choices: value, gold: value }), (row) => {
      try {
        expect(questions([row])).toHaveLength(1);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("options that sound like headings do not hide the rows above them", () => {
  expect(keys("Which is red?,Sky,Ruby,B\nWhat is a mouse for?,input,output,A")).toEqual(["B", "A"]);
});

test("fences, full-width digits and no-break spaces change no id or answer", () => {
  const [{ id }] = questions("question,answer\nHow many?,12");
  expect(questions("```csv\nquestion,answer\nHow\u00a0many?,１２\n```\n")).toMatchObject([{ id, expected: 12 }]);
});

test("a spreadsheet's leftovers are reported", () => {
  expect(read("question,answer\nA?,1\nB?,#REF!\nTotal,1").warnings).toEqual([
    expect.stringMatching(/line 3.*placeholder/),
    expect.stringMatching(/line 4.*totals/),
    expect.stringMatching(/line 3.*matched as text/),
  ]);
});
