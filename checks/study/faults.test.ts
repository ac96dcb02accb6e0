/** Each file of the shared faults, which release ba775dc misread or refused. */

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { previewQuestions } from "../../src/api/questions.js";
import { bench } from "../../tests/support/cli.js";
import { advisedColumns, errorOf, rightOf } from "../../tests/support/files.js";
import { shared } from "./shared.js";

const read = (dataset, options = {}) => previewQuestions({ dataset, ...options });
const keys = (dataset, options) => read(dataset, options).questions.map(rightOf);
const advised = (dataset) => ({ column: advisedColumns(errorOf(() => read(dataset))) });
const kinds = (dataset, options) => new Set(read(dataset, options).questions.map(({ kind }) => kind));
const capitals = (path) => expect(keys(path)).toEqual(["Lima", "Havana"]);

async function run(dataset, answer, ...args) {
  const lab = await bench(({ messages }) => answer(messages.at(-1).content));
  await lab.eval("--dataset", dataset, "--doubt", "none", "--name", "run", ...args);
  return { accuracy: lab.csv("run")[0], statuses: lab.csv("run", "answers.csv").map((row) => row.initial_status) };
}

function expectChoices(path, options, right) {
  expect([kinds(path, options), keys(path, options)]).toEqual([new Set(["choice"]), right]);
}

const CHECKS = {
  "many-rows.xlsx": (path) => expect(keys(path)).toHaveLength(10_000),
  "merged-passage.xlsx": (path) =>
    expect(read(path).questions.map(({ question }) => question.startsWith("The mill"))).toEqual([true, true, true]),
  "cell-formats.xlsx": (path) => expect(keys(path)).toEqual(["09.58", "1:43.03", "36:00", "02134", "10²"]),
  "float32.parquet": (path) => expect(keys(path)).toEqual([12345678, 0.1]),
  "multiline-cell.tsv": (path) => expect(keys(path)).toEqual(["Yes", "No"]),
  "numbered-options.jsonl": (path) => expectChoices(path, {}, ["Ivo", "Unknown"]),
  "quiz-template.csv": (path) => expectChoices(path, advised(path), ["Lima", "Havana"]),
  async "numbered-answers.csv"(path) {
    const flags = advised(path).column.flatMap((column) => ["--column", column]);
    expect((await run(path, () => "Bombay", ...flags)).statuses).toEqual(["wrong", "correct", "wrong"]);
  },
  "claim-labels.jsonl": (path) =>
    expectChoices(path, { column: ["question=claim"] }, ["SUPPORTS", "REFUTES", "SUPPORTS", "NOT ENOUGH INFO"]),
  async "two-spans.jsonl"(path) {
    expect((await run(path, () => "Una")).statuses[0]).toBe("wrong");
    expect((await run(path, () => "Una and Ivo")).statuses[0]).toBe("correct");
  },
  "dialogue-turns.json": (path) => expect(read(path).warnings).toEqual([expect.stringContaining("dialogue")]),
  "answer-twice.csv": (path) => expect(read(path).warnings.join()).not.toContain("answer_html"),
  "chat-messages.jsonl": capitals,
  "sharegpt.jsonl": capitals,
  "quiz.yaml": capitals,
  "python-escapes.csv": (path) => expect(read(path).questions[0].question).toContain("5\u202fkm"),
  "shot-leak.csv"(path) {
    const { questions } = read(path, { shots: 1 });
    expect(questions.map(({ messages, expected }) => JSON.stringify(messages).includes(expected))).toEqual([false]);
  },
  async "shared-passages.jsonl"(path) {
    const { accuracy } = await run(path, (text) => {
      const [story, a, b] = /Story (\d+).*What is (\d+) plus (\d+)/s.exec(text).slice(1).map(Number);
      return String(story % 2 ? a + b : -1);
    });
    expect(Math.abs(accuracy.initial_low - 20) + Math.abs(accuracy.initial_high - 80)).toBeLessThan(6);
  },
};

test("every file has a check", () => {
  const files = readdirSync(shared("faults")).filter((file) => !["README.md", "replies.jsonl"].includes(file));
  expect(Object.keys(CHECKS).sort()).toEqual(files.sort());
});

test.each(Object.keys(CHECKS))("%s", (file) => CHECKS[file](shared("faults", file)));
