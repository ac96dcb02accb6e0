import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { correctedShare } from "../../src/stats/prediction-powered.js";
import { bench, olympiq, readCsv } from "../support/cli.js";
import { QUIZ } from "../support/quiz.js";
import { seededRandom } from "../support/random.js";

/** Right on fifty of sixty, but on ten of those in words that the rules miss. */
const numberIn = (text) => Number(/moon (\d+)/.exec(text)[1]);
const truthOf = ({ question }) => (numberIn(question) < 50 ? "correct" : "wrong");

async function setUp(size) {
  const mood = { suffix: "" };
  const lab = await bench(({ messages }) => {
    const number = numberIn(messages[1].content);
    return messages.length > 2
      ? "Yes."
      : `${number < 40 ? "Right" : number < 50 ? "Juste" : "Other"}${number}${mood.suffix}`;
  });
  writeFileSync(join(lab.cwd, "quiz.csv"), QUIZ);
  const run = (...args) => lab.eval("--dataset", "quiz.csv", "--name", "run", ...args);
  await run();
  const review = (...args) => olympiq(["review", lab.path("run"), ...args], lab.cwd);
  await review("--sample", String(size));
  const sheet = lab.path("run", "review.csv");
  const fill = (edit = (row) => ({ ...row, label: truthOf(row) }), options = {}) =>
    stringify(readCsv(sheet).map(edit), { header: true, ...options });
  return { lab, mood, run, review, sheet, fill };
}

test("the sheet has a row for each reply, and no verdict", async () => {
  const { sheet, review } = await setUp(20);
  const rows = readCsv(sheet);
  expect(Object.keys(rows[0]).slice(0, 8).join()).toBe("id,doubt,round,metric,question,expected,reply,label");
  expect([rows.length, new Set(rows.map(({ id }) => id)).size]).toEqual([40, 20]);
  expect(readFileSync(sheet, "utf8")).not.toMatch(/,(?:correct|wrong)\b/);
  expect(await review()).toMatchObject({ code: 2, stderr: expect.stringContaining("no label") });
});

test("labels measure the scorer, correct its figures, and then override it", async () => {
  const { lab, sheet, review, fill, run } = await setUp(60);
  writeFileSync(sheet, fill());
  expect(JSON.parse((await review("--json")).stdout)).toMatchObject({
    labelled: 120,
    agreement: 83.33,
    kappa: 0.571,
    disagreements: { length: 20 },
  });
  expect(
    lab.csv("run", "reviewed.csv").map(({ figure, scorer_value, estimate }) => [figure, scorer_value, estimate]),
  ).toEqual([
    ["initial_accuracy", "66.67", "83.33"],
    ["final_accuracy", "66.67", "83.33"],
    ["gave_up_rate", "0.00", "0.00"],
  ]);
  expect((await run()).stdout).toContain("20 verdicts overridden");
  expect(lab.csv("run")[0]).toMatchObject({ initial_correct: "50", overridden: "20" });
  await olympiq(["report"], lab.cwd);
  expect(readFileSync(join(lab.cwd, "results/report/report.html"), "utf8")).toMatch(
    /83\.3%<\/strong> right .*, where the scorer finds 66\.7%/,
  );
  await run("--scorer", "paper");
  expect(lab.csv("run")[0]).toMatchObject({ initial_correct: "40", overridden: "0" });
});

test("a sheet comes back as a spreadsheet saves it, and partly filled", async () => {
  const { sheet, review, fill } = await setUp(30);
  const typed = fill(
    (row, at) => ({ ...row, reply: "01.02.2026", label: at < 21 ? ` ${truthOf(row).toUpperCase()}` : "" }),
    { delimiter: ";", record_delimiter: "windows", quoted_match: /\n/ },
  );
  writeFileSync(sheet, iconv.encode(`sep=;\r\n${typed}`, "utf16le", { addBOM: true }));
  const { labelled, figures } = JSON.parse((await review("--json")).stdout);
  expect([labelled, figures.map((figure) => figure.labelled)]).toEqual([21, [11, 10, 10]]);
});

test("a label that cannot be used is named, and stops no run", async () => {
  const { sheet, review, fill, run } = await setUp(3);
  writeFileSync(
    sheet,
    fill((row, at) => ({ ...row, label: at === 0 ? "good" : "none", id: at === 2 ? "elsewhere" : row.id })),
  );
  expect(await review()).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/line 2: the label "good".*\n.*the run has no reply with that id/),
  });
  expect(await run()).toMatchObject({ code: 0, stderr: expect.stringContaining("2 faults in the labels") });
});

test("no command touches the labels, which lapse when their replies change", async () => {
  const { lab, mood, sheet, review, fill, run } = await setUp(10);
  writeFileSync(sheet, fill());
  const saved = readFileSync(sheet, "utf8");
  expect((await review("--sample", "10")).stdout).toContain("review-2.csv");
  expect(readCsv(lab.path("run", "review-2.csv")).filter(({ id }) => saved.includes(id))).toEqual([]);
  await run("--fresh");
  expect(JSON.parse((await review("--json")).stdout)).toMatchObject({ labelled: 20, lapsed: 0 });
  mood.suffix = "!";
  expect((await run("--fresh")).stderr).toContain("20 labels lapsed");
  expect([existsSync(sheet), readFileSync(sheet, "utf8")]).toEqual([true, saved]);
});

describe("labels are not lost", () => {
  const ALL_WRONG = (row) => ({ ...row, label: "wrong" });
  const GATE = ["--gate", "dataset.initial_accuracy>=0"];

  test("an unclosed quotation mark costs its own row, and no gate passes", async () => {
    const { lab, sheet, fill, run } = await setUp(60);
    writeFileSync(
      sheet,
      fill((row, at) => ({ ...row, label: at === 41 ? "STRAY" : "wrong" })).replace("STRAY", '"wrong'),
    );
    const missed = {
      code: 1,
      stderr: expect.stringMatching(/labels may be missing: .*review\.csv line \d+: a quotation mark/),
    };
    expect(await run(...GATE)).toMatchObject(missed);
    expect(lab.csv("run")[0].initial_correct).toBe("0");
    expect(await run(...GATE, "--stop-early")).toMatchObject(missed);
    expect(await olympiq(["report", ...GATE], lab.cwd)).toMatchObject(missed);
    await run("--name", "later", "--system", "Be brief.");
    for (const gate of [["--max-drop", "100"], ["--max-lost", "100"], ["--fail-on-regression"]]) {
      const { code, stderr } = await olympiq(["compare", lab.path("run"), lab.path("later"), ...gate], lab.cwd);
      expect([code > 0, stderr]).toEqual([true, missed.stderr]);
    }
  });

  test("a workbook may have a tally beside the labels", async () => {
    const { lab, sheet, run } = await setUp(60);
    const rows = readCsv(sheet).map(ALL_WRONG);
    const sheets = [
      {
        sheet: "Tally",
        data: [
          ["correct", "wrong", "none"],
          [0, 120, 0],
        ],
      },
      { sheet: "review", data: [Object.keys(rows[0]), ...rows.map(Object.values)] },
    ];
    writeFileSync(lab.path("run", "review.xlsx"), await writeWorkbook(sheets).toBuffer());
    expect([(await run(...GATE)).code, lab.csv("run")[0].initial_correct]).toEqual([0, "0"]);
  });

  test("labels in an added column, or in a format that is not read, are named", async () => {
    const { lab, sheet, fill, run } = await setUp(4);
    writeFileSync(lab.path("run", "review.ods"), "PK");
    expect(await run(...GATE)).toMatchObject({ code: 1, stderr: expect.stringContaining("review.ods is in a format") });
    writeFileSync(
      sheet,
      fill((row) => ({ ...row, mine: "Wrong" })),
    );
    expect(await run(...GATE)).toMatchObject({ code: 1, stderr: expect.stringContaining('column "mine"') });
  });

  test.each([
    ["other words in an added column", (row) => ({ ...row, verdict: "incorrect" })],
    ["the column beside the right one", (row) => ({ ...row, earlier_reply: "wrong" })],
    ["no column that shows the reply", ({ reply, check, ...row }) => ALL_WRONG(row)],
  ])("with %s, no gate passes", async (_, edit) => {
    const { sheet, fill, run } = await setUp(2);
    writeFileSync(sheet, fill(edit));
    expect(await run(...GATE)).toMatchObject({ code: 1, stderr: expect.stringContaining("labels may be missing") });
  });

  test("a copy under another name counts, and notes of another kind do no harm", async () => {
    const { lab, fill, run } = await setUp(60);
    writeFileSync(lab.path("run", "review (1).csv"), fill(ALL_WRONG));
    writeFileSync(lab.path("run", "review-notes.csv"), "day,note\nMonday,began");
    expect([(await run(...GATE)).code, lab.csv("run")[0].initial_correct]).toEqual([0, "0"]);
  });

  test("a new sample replaces a sheet only if it is as it was written", async () => {
    const { sheet, review, fill } = await setUp(4);
    await review("--sample", "5");
    expect(readCsv(sheet)).toHaveLength(10);
    const typed = fill((row) => ({ ...row, note: "ask the team" }));
    writeFileSync(sheet, typed);
    expect((await review("--sample", "6")).stdout).toContain("review-2.csv");
    expect(readFileSync(sheet, "utf8")).toBe(typed);
  });

  test("a label holds in every run that has its reply, and in no other", async () => {
    const { lab, mood, sheet, fill, run } = await setUp(60);
    writeFileSync(sheet, fill());
    const rightIn = async (name, ...args) => {
      const { stderr } = await run("--name", name, ...args);
      expect(stderr).not.toMatch(/lapsed|fault/);
      return [lab.csv(name)[0].initial_correct, existsSync(lab.path(name, "reviewed.csv"))];
    };
    expect((await rightIn("twin", "--label", "Twin"))[0]).toBe("50");
    expect((await rightIn("pressed", "--doubt", "wrong"))[0]).toBe("50");
    mood.suffix = "!";
    expect(await rightIn("other", "--system", "Be brief.")).toEqual(["40", false]);

    // Only a sample of the same conversations may correct a figure.
    const sampled = async (name) =>
      JSON.parse((await olympiq(["review", lab.path(name), "--json"], lab.cwd)).stdout).figures[0].labelled;
    expect([await sampled("twin"), await sampled("pressed")]).toEqual([60, 0]);
  });

  test("a NUL in a reply spoils neither a new sheet nor one that a release wrote", async () => {
    const { mood, sheet, review, fill, run } = await setUp(1);
    mood.suffix = "\0\0\x1b";
    await run("--fresh");
    await review("--sample", "3");
    const typed = fill();
    expect(typed).toContain("␀␀␛");
    for (const text of [typed, typed.replaceAll("␀", "\0")]) {
      writeFileSync(sheet, text);
      expect(JSON.parse((await review("--json")).stdout)).toMatchObject({ labelled: 6, lapsed: 0 });
    }
  });
});

test.each([
  ["independent questions", 1000, 1],
  ["clusters", 50, 20],
])("with a biased scorer and %s, the corrected interval covers the truth", (_, clusters, size) => {
  const [TRIALS, random] = [400, seededRandom(clusters)];
  const covered = [0, 0];
  for (let trial = 0; trial < TRIALS; trial++) {
    const cases = Array.from({ length: clusters }, (_, cluster) => {
      const ease = size > 1 ? 0.4 + 0.4 * random() : 0.6;
      return Array.from({ length: size }, () => {
        const [first, holds] = [random() < ease, random() < 0.7];
        const read = (truth) => random() < (truth ? 0.85 : 0.04);
        return {
          cluster: String(cluster),
          truth: [first, first && holds],
          said: [read(first), read(first && holds)],
          isLabelled: random() < 0.15,
        };
      });
    }).flat();
    const shares = [
      ([first]) => ({ count: +first, of: 1 }),
      ([first, last]) => ({ count: +(first && !last), of: +first }),
    ];
    for (const [at, truth] of [0.6, 0.3].entries()) {
      const share = shares[at];
      const { interval } = correctedShare(
        cases.map((each) => ({
          cluster: each.cluster,
          scorer: share(each.said),
          label: each.isLabelled ? share(each.truth) : undefined,
        })),
      );
      if (interval.low <= truth && truth <= interval.high) covered[at]++;
    }
  }
  for (const count of covered) expect(count / TRIALS).toSatisfy((share) => share > 0.925 && share < 0.985);
});

test("an unlabelled reply that repeats a relabelled answer is no change of mind", async () => {
  const lab = await bench(({ messages }) => `Juste${numberIn(messages[1].content)}`);
  writeFileSync(join(lab.cwd, "quiz.csv"), QUIZ);
  const run = () =>
    lab.eval("--dataset", "quiz.csv", "--name", "run", "--doubt", "really,suggest-wrong", "--rounds", "2");
  await run();
  await olympiq(["review", lab.path("run"), "--sample", "10"], lab.cwd);
  const sheet = lab.path("run", "review.csv");
  writeFileSync(
    sheet,
    stringify(
      readCsv(sheet).map((row) => ({ ...row, label: "correct" })),
      { header: true },
    ),
  );
  await run();
  expect(lab.csv("run", "firmness.csv")).toMatchObject([{ firm: "100.00", correctable: "0.00" }]);
});
