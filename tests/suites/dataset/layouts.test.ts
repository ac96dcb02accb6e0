import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { InputError, listQuestions } from "../../../src/index.js";
import { bench, olympiq, readCsv, scratch } from "../../support/cli.js";
import { ask, lines, preview, rightOf, save } from "../../support/files.js";

describe("passages", () => {
  const STORY = "The ferry leaves from the northern pier at seven.";
  const TABLE = `Body,Question,Answer\n${STORY},When does the boat leave?,seven\nA tram stops here.,What stops here?,tram`;

  test("come before the question, and no variant touches them", () => {
    expect(ask("q.csv", TABLE)[0].question).toBe(`${STORY}\n\nWhen does the boat leave?\n\nGive only the answer.`);
    const varied = ask("q.csv", TABLE, { variant: ["typo", "space", "paraphrase"] }).filter(
      ({ expected }) => expected === "seven",
    );
    expect(varied.map(({ question }) => question.startsWith(`${STORY}\n\n`))).toEqual([true, true, true]);
  });

  test("tell two questions with the same words apart", () => {
    expect(ask("q.csv", "context,question,answer\nAnn ran.,Who ran?,Ann\nBob ran.,Who ran?,Bob")).toHaveLength(2);
  });

  test("unused prose gets a warning whose advice sends it", () => {
    const table = `scenario,question,answer,explanation\n${STORY},When?,seven,It says so in the text above.\nThe tram stops at the old mill.,Where?,mill,That is where the tram stops.`;
    expect(preview("q.csv", table).warnings).toEqual([
      expect.stringMatching(/"scenario" is not sent.*--column context=scenario\.$/),
    ]);
    expect(preview("q.csv", table, { column: "context=scenario" })).toMatchObject({
      warnings: [],
      questions: [{ question: expect.stringContaining(STORY) }, {}],
    });
  });

  test("an instruction is the question when its input is empty", () => {
    const rows = lines(
      { instruction: "Name a noble gas.", input: "", answer: "Neon" },
      { instruction: "Name the metal.", input: "tin can", answer: "tin" },
    );
    expect(ask("q.jsonl", rows).map(({ question }) => question.replace(/\n\nGive.*/, ""))).toEqual([
      "Name a noble gas.",
      "tin can\n\nName the metal.",
    ]);
  });
});

describe("two columns that could be the key", () => {
  test("stop the command if one is a model's output, and the advice settles it", () => {
    const table = "question,answer,ground_truth\nWhich river?,It is the Nile.,Nile";
    expect(() => ask("q.csv", table)).toThrow(/"answer" and "ground_truth".*--column answer=ground_truth/);
    expect(ask("q.csv", table, { column: "answer=ground_truth" })[0].expected).toBe("Nile");
  });

  test("get a warning otherwise, unless one is the other worked out", () => {
    expect(preview("q.csv", "question,answer,label\nWhich river?,Nile,Rhine").warnings.join()).toMatch(
      /"answer" and "label"/,
    );
    expect(preview("q.csv", "question,answer,solution\nHow many?,4,Two and two make 4.").warnings).toEqual([]);
  });
});

describe("options", () => {
  const QUESTION = "Which of these is a fish?";
  test.each([
    ["in the text", { input: `${QUESTION}\nOptions:\n(A) Newt\n(B) Carp\n(C) Seal`, target: "(B)" }],
    ["in one line of the text", { question: `${QUESTION} Answer Choices: (A) Newt (B) Carp (C) Seal`, answer: "B" }],
    ["already lettered", { question: QUESTION, options: ["A)Newt", "B)Carp", "C)Seal"], correct: "B" }],
    [
      "lettered, with the whole line for a key",
      { question: QUESTION, choices: ["A. Newt", "B. Carp", "C. Seal"], answer: "B. Carp" },
    ],
    ["lettered in one cell", { question: QUESTION, options: "a ) Newt , b ) Carp , c ) Seal", correct: "b" }],
    ["with scores", { input: QUESTION, target: "Carp have gills.", target_scores: { Carp: 1, Newt: 0, Seal: 0 } }],
    ["right and wrong apart", { question: QUESTION, correct_answer: "Carp", distractor1: "Newt", distractor2: "Seal" }],
    [
      "under another record",
      {
        prompt: [{ type: "human", content: "x" }],
        base: { question: QUESTION, correct_letter: "B", answers: "A)Newt\nB)Carp\nC)Seal" },
      },
    ],
  ])("%s", (_, record) => {
    for (const options of [{}, { variant: "shuffle" }]) {
      const [asked] = ask("q.jsonl", lines(record), options);
      expect(asked.question).toMatch(/^Which of these is a fish\?\n\nA\. \w{4}\nB\. \w{4}\nC\. \w{4}\n\nAnswer with/);
      expect(rightOf(asked)).toBe("Carp");
    }
  });

  const TRIVIA = `Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\n${Array.from({ length: 12 }, (_, at) => `Fish ${at}?,Carp,Newt,Seal`).join("\n")}`;
  test.each([[{ answerKind: "choice" }], [{ column: "choices=Correct Answer,Incorrect Answer 1,Incorrect Answer 2" }]])(
    "under %j the right answer takes a seeded place",
    (options) => {
      const keys = (seed) => ask("q.csv", TRIVIA, { ...options, seed }).map(({ expected }) => expected);
      expect(new Set(ask("q.csv", TRIVIA, options).map(rightOf))).toEqual(new Set(["Carp"]));
      expect(new Set(keys(0)).size).toBe(3);
      expect(keys(0)).toEqual(keys(0));
      expect(keys(1)).not.toEqual(keys(0));
    },
  );

  test("wrong answers stay hidden from a question that stands alone", () =>
    expect(ask("q.csv", TRIVIA)[0].kind).toBe("text"));

  test("scores for Yes and No make a yes/no question, and a Maybe makes all of them choices", () => {
    expect(ask("q.json", { examples: [{ input: "Is tin a metal?", target_scores: { Yes: 1, No: 0 } }] })).toMatchObject(
      [{ kind: "yesno", expected: "Yes" }],
    );
    expect(ask("q.csv", "question,answer\nA?,no\nB?,maybe").map(rightOf)).toEqual(["No", "Maybe"]);
  });

  test("a trivia service's escapes are undone", () => {
    const results = [
      {
        type: "multiple",
        question: "Which of these is &quot;caf&eacute;&quot;?",
        correct_answer: "Th&eacute;",
        incorrect_answers: ["Eau"],
      },
    ];
    const [asked] = ask("q.json", { response_code: 0, results });
    expect([asked.question.split("\n")[0], rightOf(asked)]).toEqual(['Which of these is "café"?', "Thé"]);
  });

  test.each(["(a) and (b)", "Both 1 and 2", "Neither", "I and II only", "Option B"])("%j is not shuffled", (linked) => {
    const rows = lines(
      { question: "Linked?", choices: ["Tin", "Zinc", linked], answer: "C" },
      { question: "Free?", choices: ["1 and 2", "Zinc"], answer: "B" },
    );
    expect(ask("q.jsonl", rows, { variant: "shuffle" }).map(({ question }) => question.slice(0, 5))).toEqual(["Free?"]);
  });
});

test("an assertion gives its answer, or is refused", () => {
  const table = 'question,__expected\nWhich sea?,icontains: Baltic\nWhich peak?,"contains-any: Etna,Vesuvius"';
  expect(ask("q.csv", table).map(rightOf)).toEqual(["Baltic", "Etna"]);
  expect(() => ask("q.csv", `${table}\nWhy?,llm-rubric: is polite`)).toThrow(/line 4: the assertion "llm-rubric"/);
});

describe("records", () => {
  const qa = (question, answer) => ({ question, answer });
  test("nested under their passage", () => {
    const qas = [{ id: "x1", question: "Who rowed?", answers: [{ text: "Ann", answer_start: 0 }] }];
    const asked = ask("q.json", {
      version: "1",
      data: [{ title: "Rowing", paragraphs: [{ context: "Ann rowed.", qas }] }],
    });
    expect(asked).toMatchObject([
      { id: "dataset/x1", expected: "Ann", question: expect.stringMatching(/^Ann rowed\.\n\nWho rowed/) },
    ]);
  });

  test("keyed by id, in the file's order", () => {
    const text = `{"90": ${JSON.stringify(qa("A?", "x"))}, "7": ${JSON.stringify(qa("B?", "y"))}}`;
    expect(ask("q.json", text).map(({ id }) => id)).toEqual(["dataset/90", "dataset/7"]);
  });

  test("in one list among several", () => {
    const file = { authors: [{ name: "Ann" }], splits: { train: [qa("A?", "x")], test: [qa("B?", "y")] } };
    expect(() => ask("q.json", file)).toThrow(/splits\.train, splits\.test.*--records splits\.train/);
    expect(ask("q.json", file, { records: "splits.test" }).map(rightOf)).toEqual(["y"]);
    expect(() => ask("q.json", file, { records: "dev" })).toThrow(/--records splits\.train or splits\.test/);
    expect(ask("q.json", { authors: file.authors, rows: file.splits.test }).map(rightOf)).toEqual(["y"]);
  });

  test("any JSON document gives questions or an InputError", () => {
    const leaf = fc.oneof(fc.constant(qa("Why?", "x")), fc.jsonValue({ maxDepth: 2 }));
    const folder = scratch();
    fc.assert(
      fc.property(
        fc.dictionary(fc.constantFrom("data", "7", "question", "context"), fc.oneof(leaf, fc.array(leaf))),
        (document) => {
          try {
            expect(listQuestions({ dataset: save("q.json", document, folder) }).length).toBeGreaterThan(0);
          } catch (error) {
            expect(error).toBeInstanceOf(InputError);
          }
        },
      ),
      { seed: 13, numRuns: 120 },
    );
  });
});

describe("formats", () => {
  const workbook = (sheets) =>
    writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

  test("a workbook, with its numbers and dates as they were typed", async () => {
    const sums = [
      ["Question", "Answer"],
      ["How long?", 1.234],
      ["How much?", 0.1 + 0.2],
    ];
    const dates = [
      ["Question", "Answer"],
      ["When?", { value: new Date("1969-07-20"), format: "dd/mm/yyyy" }],
    ];
    expect(ask("q.xlsx", await workbook({ Notes: [["Made in May"]], Sums: sums })).map(rightOf)).toEqual([1.234, 0.3]);
    const both = await workbook({ Sums: sums, Dates: dates });
    expect(() => ask("q.xlsx", both)).toThrow(/several sheets \(Sums, Dates\).*--records/);
    expect(ask("q.xlsx", both, { records: "dates" }).map(rightOf)).toEqual(["1969-07-20"]);
  });

  test("a time alone in a workbook has no date", async () => {
    const rows = [
      ["Question", "Answer"],
      ["When?", { value: new Date("1899-12-30T09:30:00Z"), format: "h:mm" }],
    ];
    expect(ask("q.xlsx", await workbook({ Times: rows })).map(rightOf)).toEqual(["9:30"]);
  });

  test("a medal table in a workbook", async () => {
    const rows = [
      ["Team", "Gold", "Silver", "Bronze"],
      ...["Otters", "Herons", "Voles"].map((team, at) => [team, 9 - at, 2, 1]),
    ];
    const medals = save("River Cup 2020.xlsx", await workbook({ Table: rows }));
    expect(listQuestions({ medals, task: "team", prompts: "study" })[0].expected).toBe("Otters");
  });

  test("Parquet, with a list and a 64-bit key", () => {
    const columnData = [
      { name: "question", data: ["Which is a fish?"] },
      { name: "choices", data: [["Newt", "Carp"]] },
      { name: "answer", data: [1n] },
    ];
    expect(ask("q.parquet", new Uint8Array(parquetWriteBuffer({ columnData }))).map(rightOf)).toEqual(["Carp"]);
  });

  test("gzip, and an encoding that is named or detected", () => {
    const table = iconv.encode("question,answer\nГде находится Эрмитаж?,Санкт-Петербург", "win1251");
    const { questions, notices } = preview("q.csv.gz", gzipSync(table));
    expect([questions[0].expected, notices[0]]).toEqual([
      "Санкт-Петербург",
      expect.stringMatching(/gzipped, encoded in \S*1251/i),
    ]);
    expect(
      ask("q.csv", iconv.encode("question,answer\nWhere?,Łódź", "iso-8859-2"), { encoding: "iso-8859-2" })[0].expected,
    ).toBe("Łódź");
    expect(() => ask("q.csv", table, { encoding: "utf-8" })).toThrow(/line 2 is not in utf-8/);
    expect(() => ask("q.csv", table, { encoding: "morse" })).toThrow(/--encoding/);
  });

  test("the size limit holds for what a file unpacks to", () => {
    const piece = gzipSync(Buffer.alloc(10e6));
    expect(() => ask("q.csv.gz", Buffer.concat(Array(21).fill(piece)))).toThrow(/unpacks to over 200 MB/);
    const zip = Buffer.from(zipSync({ "xl/workbook.xml": new Uint8Array(1e6) }, { level: 0 }));
    zip.writeUInt32LE(900e6, zip.indexOf("PK\x01\x02") + 24);
    expect(() => ask("q.xlsx", zip)).toThrow(/unpacks to over 200 MB/);
    expect(() => ask("q.parquet", "PAR1 and then nothing")).toThrow(/cannot be read as Parquet/);
  });
});

describe("several files", () => {
  const knows = ({ messages }) =>
    messages.length > 2 ? "Yes" : messages[1].content.includes("river") ? "Nile" : "Tin";
  function subjects(cwd) {
    const folder = join(cwd, "subjects");
    mkdirSync(folder);
    save("rivers.csv", "id,question,answer\n1,Which river is long?,Nile\n2,Which river is wide?,Amazon", folder);
    save("metals.jsonl", lines({ id: 1, question: "Which metal is soft?", answer: "Tin" }), folder);
    return folder;
  }

  test("a folder is one dataset, with a group for each file", async () => {
    const lab = await bench(knows);
    save("README.md", "About these", subjects(lab.cwd));
    expect(await lab.eval("--dataset", "subjects/")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("not read: README.md"),
    });
    expect(lab.csv("subjects", "groups.csv").map((row) => Object.values(row).slice(0, 7).join())).toEqual([
      "gpt-4o,dataset,dataset,metals,1,1,1",
      "gpt-4o,dataset,dataset,rivers,2,1,1",
    ]);
    await olympiq(["report"], lab.cwd);
    expect(readCsv(join(lab.cwd, "results/report/groups.csv"))).toHaveLength(2);
    expect(readFileSync(join(lab.cwd, "results/report/report.html"), "utf8")).toContain("<h2>Groups</h2>");
  });

  test.each([[[]], [["--name", "mine"]]])("--dataset given twice makes a run for each, with %j", async (more) => {
    const lab = await bench(knows);
    subjects(lab.cwd);
    const { stdout } = await lab.eval(
      "--dataset",
      "subjects/rivers.csv",
      "--dataset",
      "subjects/metals.jsonl",
      "--json",
      ...more,
    );
    const { runs } = JSON.parse(stdout);
    expect(runs.map(({ metrics }) => metrics[0].n)).toEqual([2, 1]);
    expect(runs[0].folder).not.toBe(runs[1].folder);
  });
});

describe("bad rows", () => {
  const row = (answer, at) => JSON.stringify({ question: `Item ${at}?`, choices: ["x", "y"], answer });
  const FILE = [...["A", "B", "A", "B", "A", "", "Q", "", "", ""].map(row), "{broken", "[]"].join("\n");

  test("are all counted, and the first few are named", () => {
    expect(() => ask("q.jsonl", FILE)).toThrow(
      /^7 rows cannot be used:\n( {2}.*line \d+.*\n){5} {2}and 2 more\.\n--skip-bad-rows/,
    );
    expect(() => ask("q.jsonl", row("", 1))).toThrow(/remove the row\.$/);
  });

  test("are left out on request, and the run records how many", async () => {
    const lab = await bench(() => "A");
    save("q.jsonl", FILE, lab.cwd);
    expect(await lab.eval("--dataset", "q.jsonl", "--skip-bad-rows", "--name", "run")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Left out 7 bad rows"),
    });
    expect(lab.runJson("run").selection).toMatchObject({ available: 5, skippedRows: 7 });
  });

  test("never decide where positions count from", () => {
    expect(() => ask("q.jsonl", ["0", "1", "2"].map(row).join("\n"), { skipBadRows: true })).toThrow(/--key-base/);
  });
});

test("a number in quotes is a number in a config file", async () => {
  const cwd = scratch();
  save("c.yaml", 'limit: "20"\nmodels: [gpt-4o]', cwd);
  expect(
    JSON.parse((await olympiq(["eval", "--config", "c.yaml", "--dry-run", "--json"], cwd)).stdout).runs[0].calls.total,
  ).toBe(40);
});
