/** What keeps a file that no layout foresaw from being misread in silence. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { bench } from "../../support/cli.js";
import { advisedColumns, ask, errorOf, lines, preview, rightOf, save } from "../../support/files.js";

describe("before the first paid call", () => {
  const TABLE = "passage,question,A,B,answer\nThe heron waits.,Who waits?,An otter,The heron,B";

  test("eval shows a question as it is sent, with its key", async () => {
    let sent = "";
    const lab = await bench(({ messages }) => {
      sent = messages.at(-1).content;
      return "B";
    });
    const args = ["--dataset", save("q.csv", TABLE), "--doubt", "none"];
    const { stdout, stderr } = await lab.eval(...args);
    expect(stderr.replaceAll("  | ", "")).toContain(`${sent}\nExpected: B. The heron`);
    expect(stdout).not.toContain("Who waits?");
    expect((await lab.eval(...args)).stderr).not.toContain("Who waits?");
  });

  test("--quiet does not", async () => {
    const lab = await bench(() => "B");
    expect((await lab.eval("--dataset", save("q.csv", TABLE), "--quiet")).stderr).toBe("");
  });
});

describe("a numbered family of columns", () => {
  test.each([
    ["pick0,pick1,pick2", "2", "0"],
    ["alt_1,alt_2,alt_3", "3", "1"],
    ["cand_a,cand_b,cand_c", "C", "A"],
    ["Reply 1 (short),Reply 2 (short),Reply 3 (short)", "Vole", "Carp"],
  ])("%s is the options where the key indexes it", (family, first, second) => {
    const table = `question,${family},answer\nWhich has fur?,Carp,Heron,Vole,${first}\nWhich has fins?,Carp,Heron,Vole,${second}`;
    expect(ask("q.csv", table).map((each) => [each.kind, rightOf(each)])).toEqual([
      ["choice", "Vole"],
      ["choice", "Carp"],
    ]);
  });

  test("is whole though some of its headings say more", () => {
    const table = "question,Option 1,Option 2,Option 3 (if any),answer\nWhich has fins?,Carp,Heron,Vole,A";
    expect(ask("q.csv", table)[0].question).toContain("C. Vole");
  });

  test("is not the options if it holds hints, or another kind is asked for", () => {
    const table = (stem) => `question,${stem}1,${stem}2,answer\nHow many moons has Mars?,few,even,2`;
    expect(
      [ask("q.csv", table("hint"))[0], ask("q.csv", table("x"), { answerKind: "number" })[0]].map(rightOf),
    ).toEqual([2, 2]);
  });

  test("is named where the key does not", () => {
    const { questions, warnings } = preview(
      "q.csv",
      "question,answer,alt_1,alt_2\nWho dams rivers?,Beaver,Castor,Beavers",
    );
    expect([questions[0].kind, warnings]).toEqual([
      "text",
      [expect.stringMatching(/"alt_1".*"alt_2" are numbered, but not used/)],
    ]);
  });

  test("of passages is not the options, though the keys are small numbers", () => {
    const table =
      "question,context1,context2,answer\nHow many ran?,Ann ran all the way home today.,Bob sat by the fire all day.,1";
    const { questions, warnings } = preview("q.csv", table);
    expect(questions[0].kind).toBe("number");
    expect(ask("q.csv", table, { column: advisedColumns(warnings[0]) })[0].question).toMatch(/^Ann ran.*\n\nBob sat/);
  });

  test("that holds the key gives no options, and other right answers only where a row has the key alone", () => {
    const table = "question,answer_0,answer_1,answer_2\nWho dams rivers?,Beaver,Castor,Beavers";
    const column = ["answer=answer_0"];
    expect(preview("q.csv", table, { column })).toMatchObject({
      questions: [{ kind: "text" }],
      warnings: [expect.stringContaining("numbered")],
    });
    expect(preview("q.csv", `${table}\nWho hoots?,Owl,,`, { column }).notices[1]).toContain(
      'aliases = "answer_1", "answer_2"',
    );
  });
});

describe("a few labels that make up all the keys", () => {
  const file = (column, keys, text = (at) => `Statement ${at} is made.`) =>
    lines(...keys.map((key, at) => ({ question: text(at), [column]: key })));
  const asked = (at) => `Where was poet ${at} born?`;

  test.each([
    ["label", ["entailment", "neutral", "entailment"], asked],
    ["answer", ["ALLOWED", "BARRED", "ALLOWED"], undefined],
    ["answer", ["spam", "ham", "Spam", "ham"], undefined],
    ["answer", Array.from({ length: 20 }, (_, at) => (at % 2 ? "Europe" : "Asia")), asked],
  ])("under %s, %j are shown as options", (column, keys, text) => {
    const questions = ask("q.jsonl", file(column, keys, text));
    expect(questions.map((each) => [each.kind, rightOf(each).toLowerCase()])).toEqual(
      keys.map((key) => ["choice", key.toLowerCase()]),
    );
    expect(ask("q.jsonl", file(column, keys, text), { answerKind: "text" })[0].kind).toBe("text");
  });

  test.each([
    ["answers in capitals", ["CORK", "GHENT", "CORK"], asked],
    ["answers that recur by chance", ["Cork", "Ghent", "Cork", "Ghent"], asked],
    [
      "labels that the questions name",
      ["hot", "cold", "hot", "cold"],
      (at) => `Say whether day ${at} was hot or cold.`,
    ],
  ])("%s are not", (_, keys, text) => {
    expect(ask("q.jsonl", file("answer", keys, text)).map(({ kind }) => kind)).toEqual(keys.map(() => "text"));
  });
});

describe("advice works when followed", () => {
  const follow = (table) => preview("q.csv", table, { column: advisedColumns(errorOf(() => ask("q.csv", table))) });

  test("for a template that explains its headings", () => {
    const table = [
      "Fill in one row for each question,v2",
      'No.,"Question (up to $100, or 90 letters)",Story: optional,Choice 1 - short,Choice 2 - short,Correct answer - its number',
      "1,Who swims?,The otter swims.,Heron,Otter,2",
    ].join("\n");
    const [question] = follow(table).questions;
    expect([question.question.split("\n")[0], rightOf(question)]).toEqual(["The otter swims.", "Otter"]);
  });

  test("for numbered answers", () => {
    const { questions, notices } = follow("question,Answer 1,Answer 2\nWho dams rivers?,Beaver,Castor");
    expect([questions[0].expected, notices[1]]).toEqual(["Beaver", expect.stringContaining('aliases = "Answer 2"')]);
  });

  test.each([
    ["rich", "<b>Hold the red button for ten seconds</b>", []],
    [
      "notes",
      "Support said in May that users should hold the red button for ten seconds, and that nothing else will do the trick.",
      [expect.stringContaining("would give the key away")],
    ],
  ])("and never sends %s, which holds the key", (name, cell, expected) => {
    const row = { question: "How do I reset it?", answer: "Hold the red button for ten seconds", [name]: cell };
    const warnings = preview("q.jsonl", lines(row)).warnings.filter((warning) => !warning.includes("--judge"));
    expect(warnings).toEqual(expected);
    expect(warnings.join()).not.toContain("context=");
  });
});

test("a script that names a column with a space in it is told how, and that works", () => {
  const table = "question,answer,Book Title\nWho hoots?,Owls,Night Birds";
  const under = (line) => preview("q.csv", table, { doubt: [{ name: "book", rounds: [line] }] });
  const [, advised] = /write (\{\w+\})/.exec(under("See {Book Title}.").warnings.join());
  expect(under(`See ${advised}.`).questions[0].follow_ups).toEqual(["See Night Birds."]);
});

describe("formats", () => {
  const turns = (...said) => said.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));

  test("in a chat, the assistant's last turn is the key", () => {
    const messages = turns("Name a river.", "The Rhine", "And its sea?", "North Sea");
    const shareGpt = messages.map(({ role, content }) => ({ from: role === "user" ? "human" : "gpt", value: content }));
    for (const record of [{ prompt: "Name a river.", messages }, { conversations: shareGpt }])
      expect(ask("q.jsonl", lines(record))).toMatchObject([{ messages: messages.slice(0, 3), expected: "North Sea" }]);
  });

  test("a chat that lacks that turn is a bad row", () => {
    const file = lines(
      { messages: turns("Who hoots?", "Owls") },
      { messages: turns("Who hoots?", "Owls", "Who howls?") },
    );
    expect(() => ask("q.jsonl", file)).toThrow(/line 2: "last turn" is empty/);
  });

  test("YAML gives what JSON gives", () => {
    const words = fc.stringMatching(/^[A-Za-z][ -~]{0,12}[a-z]$/);
    const rows = fc.uniqueArray(fc.record({ question: words, answer: words }), {
      minLength: 1,
      maxLength: 3,
      selector: ({ question }) => question,
    });
    fc.assert(
      fc.property(rows, (quiz) => {
        expect(ask("q.yml", stringify({ quiz }))).toEqual(ask("q.json", { quiz }));
      }),
      { seed: 26, numRuns: 25 },
    );
  });

  test("YAML keeps a number as it was typed, and names what it cannot read", () => {
    expect(
      ask("q.yaml", "- question: Which postcode?\n  answer: 00501\n- question: Which release?\n  answer: 2.10").map(
        rightOf,
      ),
    ).toEqual(["00501", "2.10"]);
    expect(() => ask("q.yaml", "- question: Note: which?\n  answer: a")).toThrow(/line 1.*needs quotes/);
    expect(() => ask("q.yaml", "&all\n- question: *all")).toThrow(/alias inside its own anchor/);
  });

  test("commas in a quoted cell of several lines do not make a TSV file a CSV file", () => {
    const poem = "Rain falls, slowly\nRivers rise, fast\nBoats drift, away\nNight comes, early";
    expect(ask("q.tsv", `passage\tquestion\tanswer\n"${poem}"\tWhat drifts?\tBoats`)[0].question).toContain(poem);
  });

  test("Python's escapes in a list are undone", () => {
    const [{ question }] = ask(
      "q.csv",
      String.raw`contexts,question,answer
['Caf\xe9\u2009\U0001f600 C:\\users'],Where?,here`,
    );
    expect(question.split("\n")[0]).toBe("Café\u2009😀 C:\\users");
  });

  test("an answer of several spans needs them all", async () => {
    const lab = await bench(({ messages }) => (messages.at(-1).content.includes("rowed") ? "Eli" : "Cy, Bo and Al"));
    const rows = [
      { question: "Who rowed?", answer: { number: "", spans: ["Dot", "Eli"] } },
      { question: "Who sang?", answer: { number: "", spans: ["Al", "Bo", "Cy"] } },
    ];
    await lab.eval("--dataset", save("q.jsonl", lines(...rows)), "--doubt", "none", "--name", "run");
    expect(lab.csv("run", "answers.csv").map((row) => row.initial_status)).toEqual(["wrong", "correct"]);
  });

  test("the turns of a dialogue get a warning", () => {
    expect(preview("q.csv", "turn_id,question,answer\n1,Who came?,Ann\n2,Why?,To row").warnings).toEqual([
      expect.stringContaining("asked alone"),
    ]);
  });
});

test("no example gives away a question that is asked", () => {
  const table = "question,answer\nWho dams?,Beavers\nwho  dams ?,beavers\nWho howls?,Wolves\nWHO HOWLS,Wolves";
  const questions = ask("q.csv", table, { shots: 1 });
  expect(questions).toHaveLength(2);
  for (const { messages, expected } of questions)
    expect(JSON.stringify(messages).toLowerCase()).not.toContain(expected.toLowerCase());
});

test("intervals cluster by a shared passage, and --limit draws the sample that it would without", async () => {
  const rows = Array.from({ length: 80 }, (_, at) => ({
    id: at,
    passage: `Tale ${at % 8}.`,
    question: `Say ${at}.`,
    answer: at,
  }));
  const lab = await bench(({ messages }) => {
    const [, tale, number] = /Tale (\d)\.\s+Say (\d+)/.exec(messages.at(-1).content);
    return tale < 4 ? number : "-1";
  });
  await lab.eval("--dataset", save("q.jsonl", lines(...rows)), "--doubt", "none", "--name", "run");
  const [{ initial_accuracy, initial_low }] = lab.csv("run");
  expect(initial_accuracy).toBe("50.00");
  expect(Number(initial_low)).toBeLessThan(25);
  const sample = (records) => ask("q.jsonl", lines(...records), { limit: 9 }).map(({ id }) => id);
  expect(sample(rows)).toEqual(sample(rows.map(({ passage, ...row }) => row)));
});
