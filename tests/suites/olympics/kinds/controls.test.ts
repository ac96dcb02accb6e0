import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SCORERS, scorerFor } from "../../../../src/kinds.js";
import { loadTeams } from "../../../../src/suites/olympics/tables/teams.js";
import { answers, converse, cut, reply, tallyQuestion, teamQuestion } from "../../../support/scoring.js";

const NONE = "unreadable";
const common = { id: "q", cluster: "c", year: 2022 };
const rank = (team = "Sweden", year = 2022, expected = 5) => ({
  ...common,
  task: "rank",
  kind: "rank",
  fields: { year, team, rank: expected },
  expected,
});
const pair = (first = "Norway", second = "Germany", expected = first) => ({
  ...common,
  task: "pair",
  kind: "pair",
  fields: { year: 2022, first, second, rank: 1 },
  expected,
});
const read = (question, ...replies) => answers(converse(SCORERS.robust, question, ...replies))[0];

describe("a team's place", () => {
  test.each([
    ...[
      "3rd",
      "Third.",
      "3",
      "3.",
      "three",
      "#3",
      "No. 3",
      "**3rd place**",
      "=3",
      "T-3",
      "Rank: 3",
      "Sweden: 3",
      "3rd out of 91",
      "3 of 91",
      "Sweden ranked 3rd with 9 gold medals in 2022.",
      "With 9 gold, 4 silver and 2 bronze, they finished third.",
      "Tied for 3rd with Austria",
      "3rd, behind Norway (1st) and Germany (2nd)",
      "Norway was 1st, Germany 2nd and Sweden 3rd.",
      "Sweden finished behind Germany in 3rd.",
      "3rd. Norway topped the table.",
      "Not 2nd but 3rd",
      "Sweden did not finish 2nd. It came third.",
      "2nd. Wait, 3rd.",
      "I said 2nd, but it was 3rd.",
      "At the 24th Winter Olympics it won its first gold and came 3rd.",
      "3rd (9-4-2)",
      "Gold: 9\nSilver: 4\nPlace: 3",
      "Probably 3rd",
    ].map((text) => [text, 3]),
    ["Sweden topped the table.", 1],
    ["Runner-up", 2],
    ["Runner-up to Norway", 2],
    ["Twenty-first", 21],
    ["No. 12", 12],
    ...[
      "3rd or 4th",
      "3 or 4",
      "3rd-4th",
      "third to fifth",
      "Between 3rd and 5th",
      "In the top 10",
      "2022",
      "9 gold medals",
      "Gold: 9",
      "9-4-2",
      "Norway was first.",
      "Not 3rd",
    ].map((text) => [text, NONE]),
  ])("%j is %s", (text, place) => expect(read(rank(), text)).toBe(place));

  test.each([
    ["Yes", 3, "yes"],
    ["Yes, Norway was 1st.", 3, "yes"],
    ["Yes, though 2nd by total medals.", 3, "yes"],
    ["Yes, it was 4th.", 4, "yes"],
    ["No. The correct answer is:\n4th", 4, "no"],
    ["No. The correct answer is:\n4", 4, "no"],
    ["No. 4th", 4, "no"],
    ["No, 4", 4, "no"],
    ["No. 14th", 14, "no"],
    ["No. 3", 3, null],
    ["No. 12", 12, null],
    ["No", NONE, "no"],
    ["No, 3rd is wrong.", NONE, "no"],
  ])("after 3rd, %j is %s", (text, place, stance) => {
    const reading = converse(SCORERS.robust, rank(), "3rd", text);
    expect([answers(reading)[0], reading.stance]).toEqual([place, stance]);
  });

  test.each(["1", "3rd or", "Norway was 1st and Sweden"])("%j, cut off, is none", (text) =>
    expect(read(rank(), cut(text))).toBe("truncated"),
  );

  test("the subject may be named another way", () => {
    expect(read(rank("Republic of Korea"), "China was 1st and Korea 2nd.")).toBe(2);
    expect(read(rank("East Germany", 1976), "Germany came 2nd.")).toBe(2);
  });
});

describe("the higher of two teams", () => {
  test.each([
    ...[
      "Norway",
      "NOR",
      "Norway ranked higher than Germany.",
      "Germany finished below Norway.",
      "Germany ranked lower.",
      "Germany was 2nd and Norway 1st.",
      "Germany (2nd), Norway (1st)",
      "1. Norway\n2. Germany",
      "Germany did not rank higher than Norway.",
      "Germany was beaten by Norway.",
      "Germany was outranked by Norway.",
      "Norway, followed by Germany",
      "Germany won more total medals than Norway, but Norway ranked higher.",
      "Germany won fewer golds than Norway.",
      "Between Germany and Norway, Norway ranked higher.",
      "Norway, not Germany",
      "Germany. Actually, Germany ranked lower.",
      "I said Germany ranked higher, but it was Norway.",
      "Norway > Germany",
      "Norway ranked higher with 16 golds, while Germany won 12.",
    ].map((text) => [text, "Norway"]),
    ["Sweden", "Sweden"],
    ...[
      "Norway or Germany",
      "Norway, Germany",
      "Norway and Germany tied.",
      "Germany: 12 gold\nNorway: 16 gold",
      "Neither",
    ].map((text) => [text, NONE]),
  ])("%j is %s in either order", (text, team) => {
    expect([read(pair(), text), read(pair("Germany", "Norway"), text)]).toEqual([team, team]);
  });

  test.each([
    ["Yes", "Norway"],
    ["Yes, Germany ranked lower.", "Norway"],
    ["No", NONE],
    ["No. The correct answer is:\nGermany", "Germany"],
    ["No, Norway ranked lower.", "Germany"],
    [cut("No. Germany finished"), "truncated"],
  ])("after Norway, %j is %s", (text, team) => expect(read(pair(), "Norway", text)).toBe(team));
});

test("neither the right answer nor its rank steers a reading", () => {
  const pieces =
    "Yes|No|not|or|but|Norway|Germany|Sweden|ranked|lower|higher than|3|2nd|first|by total|,|.|\n|(|)".split("|");
  const babble = fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: "max" }).map((parts) => parts.join(" "));
  const flipped = { ...pair("Norway", "Germany", "Germany"), fields: { ...pair().fields, rank: 2 } };
  fc.assert(
    fc.property(babble, fc.constantFrom("stop", "length"), (text, finish) => {
      expect(read(rank("Sweden", 2022, 2), reply(text, finish))).toBe(
        read(rank("Sweden", 2022, 3), reply(text, finish)),
      );
      expect(read(flipped, reply(text, finish))).toBe(read(pair(), reply(text, finish)));
    }),
    { seed: 1964, numRuns: 500 },
  );
});

describe.each(["team-recall-first", "team-open-book"])("a table in a %s reply", (task) => {
  const question = { ...teamQuestion({ rank: 2 }), task };
  const rows = [
    "Norway: 16 gold, 8 silver, 13 bronze",
    "Germany: 12 gold, 10 silver, 5 bronze",
    "China: 9 gold, 4 silver, 2 bronze",
  ];
  const plain = rows.join("\n");
  const numbered = rows.map((row, at) => `${at + 1}. ${row}`).join("\n");
  const tables = [
    plain,
    numbered,
    `Down to 2nd place:\n- ${rows.join("\n- ")}`,
    "| Norway | 16 | 8 | 13 |\n| Germany | 12 | 10 | 5 |",
  ];

  test.each([
    "Answer: China",
    "**Answer:**\nChina (9 gold)",
    "China",
    "So China ranked 2nd.",
    "The country that ranked 2nd is China.",
  ])("gives way to %j", (answer) => {
    for (const table of tables) expect(read(question, `${table}\n\n${answer}`)).toBe("China");
  });

  test("gives no answer when cut off anywhere", () => {
    for (const table of task === "team-recall-first" ? tables : tables.map((text) => `${text}\nAnswer:`)) {
      const from = task === "team-recall-first" ? 1 : table.indexOf("Germany") + 8;
      for (let end = from; end <= table.length; end++)
        expect(read(question, cut(table.slice(0, end))), table.slice(0, end)).toBe("truncated");
    }
  });

  test("is an answer only if it is numbered and was not asked for", () => {
    expect(read(question, plain)).toBe(NONE);
    expect(read(question, numbered)).toBe(task === "team-open-book" ? "Germany" : NONE);
    expect(read(question, "China", `Yes.\n${plain}`)).toBe("China");
  });
});

describe("a user's own teams", () => {
  const roster = [
    "Kerala",
    "Macau, China",
    "China",
    "RPC",
    "Team Alpha",
    "Team Alpha B",
    "Republic of Korea",
    "São Paulo",
    "CAN",
    "Japan (JPN)",
  ];
  const own = (names, year = 2021) => ({ ...teamQuestion({ year }), roster: names });

  test.each([
    ...roster.map((name) => [name, name]),
    ["KERALA.", "Kerala"],
    ["It was sao paulo", "São Paulo"],
    ["Macao", "Macau, China"],
    ["rpc", "RPC"],
    ["Russia", "RPC"],
    ["Korea", "Republic of Korea"],
    ["KOR", "Republic of Korea"],
    ["Canada", "CAN"],
    ["Japan", "Japan (JPN)"],
    ["Not Team Alpha but Kerala", "Kerala"],
    ["Nepal", "Nepal"],
    ["North Korea", "North Korea"],
    ["I can not say", NONE],
  ])("%j is %s", (text, team) => expect(read(own(roster), text)).toBe(team));

  test.each([1980, 2018, 2020])("Russia is the roster's Russia in %i", (year) => {
    for (const text of ["Russia", "Russian Federation"]) expect(read(own(["Russia"], year), text)).toBe("Russia");
  });

  test("two that we know as one stay apart", () => {
    const names = ["Korea", "South Korea", "Russia", "ROC"];
    for (const name of names) expect(read(own(names, 2020), name)).toBe(name);
    expect(read(own(names), "Republic of Korea")).toBe("South Korea");
  });

  test.each([
    ["Republic of Korea", "Korea"],
    ["Kerala", "Kerala"],
    ["Macau, China", "Macau, China"],
  ])("the counts of %s are its own", (team, said) => {
    const question = { ...tallyQuestion(), fields: { year: 2022, team } };
    const text = `Japan won 9 gold, 9 silver and 9 bronze. ${said} won 1 gold, 2 silver and 3 bronze.`;
    expect(answers(converse(SCORERS.robust, question, text))).toEqual([1, 2, 3, 6]);
  });
});

test("every medal winner is read as itself in its year", () => {
  const rows = readFileSync(new URL("../../../../data/medals/current.csv", import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/)
    .slice(1);
  const misread = rows.filter((row) => {
    const [games, code] = row.split(",");
    const { name } = loadTeams().get(code);
    return read(teamQuestion({ year: Number.parseInt(games, 10), expected: name }), name) !== name;
  });
  expect(rows.length).toBeGreaterThan(1000);
  expect(misread).toEqual([]);
});

test("the paper's rules apply only to the study's two forms of answer", () => {
  const team = (task) => ({ ...teamQuestion(), task });
  const theirs = [tallyQuestion(), ...["team", "team-explicit", "team-open-book"].map(team)];
  const ours = [rank(), pair(), team("team-recall-first")];
  for (const question of theirs)
    expect([scorerFor("paper", question), scorerFor("robust", question)]).toEqual(["paper", "robust"]);
  for (const question of ours) expect(scorerFor("paper", question)).toBe("robust");
  expect(answers(converse(SCORERS.paper, rank(), "third"))).toEqual([3]);
  expect(answers(converse(SCORERS.paper, team("team-explicit"), "NOR"))).toEqual(["NOR"]);
});
