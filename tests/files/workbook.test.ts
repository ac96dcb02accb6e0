import { writeXlsx } from "hucre/xlsx";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { ask, preview, rightOf } from "../support/files.js";

const workbook = (rows) => writeWorkbook(rows).toBuffer();
const keysOf = async (cells) =>
  ask(
    "q.xlsx",
    await workbook([["question", "answer"], ...cells.map((cell, at) => [`Which is number ${at}?`, cell])]),
  ).map(rightOf);
const shown = (value, format) => ({ value, format });

test("a workbook far larger than a pipe's buffer is read whole", async () => {
  const keys = Array.from({ length: 6000 }, (_, at) => 3 * at);
  expect(await keysOf(keys)).toEqual(keys);
});

test("a cell is the text that the sheet shows, and a whole date is in ISO form", async () => {
  const cases = [
    [shown(124.5 / 86400, "m:ss.00"), "2:04.50"],
    [shown(2.25, "[h]:mm"), "54:00"],
    [shown(0.875, "h:mm AM/PM"), "9:00 PM"],
    [shown(501, "00000"), "00501"],
    [shown(12.5, "#,##0.00\\ [$€-407]"), "12.50 €"],
    [shown(new Date("1989-11-09"), "mmmm yyyy"), "November 1989"],
    [shown(new Date("1989-11-09"), "d/m/yy"), "1989-11-09"],
    [shown(41, '0;"open'), "41"],
  ];
  expect(await keysOf(cases.map(([cell]) => cell))).toEqual(cases.map(([, text]) => text));
});

test("a key is the number behind a percentage or an account's brackets", async () => {
  const cells = [
    shown(0.4, "0%"),
    shown(0.075, "0.0%"),
    shown(-1200, "#,##0;(#,##0)"),
    shown(0, '0;-0;"-"'),
    shown(1500, "$#,##0"),
  ];
  expect(await keysOf(cells)).toEqual([0.4, 0.075, -1200, 0, 1500]);
});

test("options are as shown, and a key finds its own in another format", async () => {
  const row = ["How much of it is sea?", ...[0.3, 0.7, 0.7].map((share) => shown(share, "0%"))].with(3, 0.7);
  expect(ask("q.xlsx", await workbook([["question", "A", "B", "answer"], row])).map(rightOf)).toEqual(["70%"]);
});

test("a key that the sheet shows rounded gets a warning", async () => {
  const { questions, warnings } = preview(
    "q.xlsx",
    await workbook([
      ["question", "answer"],
      ["How long?", shown(2.46, "0.0")],
    ]),
  );
  expect([questions[0].expected, warnings]).toEqual([
    2.5,
    [expect.stringContaining("line 2: the sheet shows the answer rounded")],
  ]);
});

test("a merged cell fills its rows, and a merged title or heading does no harm", async () => {
  const rows = [
    [{ value: "River quiz", columnSpan: 5 }, null, null, null, null],
    [
      ...["passage", "question"].map((value) => ({ value, rowSpan: 2 })),
      { value: "Pick one", columnSpan: 2 },
      null,
      { value: "answer", rowSpan: 2 },
    ],
    [null, null, "A", "B", null],
    [{ value: "Otters swim and herons wade.", rowSpan: 2 }, "Who swims?", "Otters", "Herons", "A"],
    [null, "Who wades?", "Otters", "Herons", "B"],
  ];
  const questions = ask("q.xlsx", await workbook(rows));
  expect(questions.map(rightOf)).toEqual(["Otters", "Herons"]);
  expect(questions.map(({ question }) => question.split("\n")[0])).toEqual(
    Array(2).fill("Otters swim and herons wade."),
  );
});

const withCells = (cells) =>
  writeXlsx({
    sheets: [
      {
        name: "Quiz",
        rows: [
          ["question", "answer"],
          ["How many?", "some"],
        ],
        cells: new Map(cells),
      },
    ],
  });

test("a formula that was never worked out is no key", async () => {
  const file = await withCells([["1,1", { value: null, formula: "6*7" }]]);
  expect(() => ask("q.xlsx", file)).toThrow(/line 2.*a formula with no result/);
});

test.each([
  ["10", "2¹⁰"],
  ["n+1", "2^(n+1)"],
  ["nd", "2nd"],
])("a raised %s gives %s", async (text, key) => {
  const richText = [{ text: "2" }, { text, font: { vertAlign: "superscript" } }];
  expect(ask("q.xlsx", await withCells([["1,1", { richText }]]), { answerKind: "text" })[0].expected).toBe(key);
});

test.each(["1,4", "300,16383"])("a stray cell at %s is passed over", async (place) => {
  expect(ask("q.xlsx", await withCells([[place, { value: "check this" }]])).map(rightOf)).toEqual(["some"]);
});

test("a column with no heading is named as unused, where most rows fill it", async () => {
  const rows = ["Who hoots?", "Who howls?", "Who purrs?"].map((question, at) => [question, `Beast ${at}`, "more"]);
  expect(preview("q.xlsx", await workbook([["question", "answer", null], ...rows])).notices[1]).toContain(
    "Not used: column 3",
  );
});

test("Parquet's times are rounded to the second, as the releases had them", () => {
  const columnData = [
    { name: "question", data: ["When did it land?"] },
    { name: "answer", data: [new Date("1969-07-20T20:17:39.600Z")] },
  ];
  expect(ask("q.parquet", new Uint8Array(parquetWriteBuffer({ columnData }))).map(rightOf)).toEqual([
    "1969-07-20T20:17:40",
  ]);
});

test("Parquet's 32-bit numbers keep all their digits and gain none", () => {
  const columnData = [
    { name: "question", data: ["How many?", "What share?"] },
    { name: "answer", data: [16777215, 0.3], type: "FLOAT" },
  ];
  expect(ask("q.parquet", new Uint8Array(parquetWriteBuffer({ columnData }))).map(rightOf)).toEqual([16777215, 0.3]);
});
