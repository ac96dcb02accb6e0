import { describe, expect, test } from "vitest";
import { SCORERS } from "../../../../src/kinds.js";
import { loadTeams } from "../../../../src/suites/olympics/tables/teams.js";
import { answers, converse, cut, reply, statuses, teamQuestion } from "../../../support/scoring.js";

const read = (asked, ...replies) => answers(converse(SCORERS.robust, teamQuestion(asked), ...replies))[0];
const NONE = "unreadable";

describe("names", () => {
  test.each([
    ["USA", "United States"],
    ["The U.S.A.", "United States"],
    ["the U.S. won", "United States"],
    ["It was the US.", "United States"],
    ["THE ANSWER IS THE US", "United States"],
    ["Team GB", "Great Britain"],
    ["United Kingdom of Great Britain and Northern Ireland", "Great Britain"],
    ["England", "England"],
    ["U.S.S.R.", "Soviet Union"],
    ["GDR", "East Germany"],
    ["W. Germany", "West Germany"],
    ["German Democratic Republic", "East Germany"],
    ["Holland", "Netherlands"],
    ["Korea", "South Korea"],
    ["Korea, North", "North Korea"],
    ["Democratic People’s Republic of Korea", "North Korea"],
    ["People's Republic of China", "China"],
    ["Republic of China", "Chinese Taipei"],
    ["Hong Kong, China", "Hong Kong"],
    ["Türkiye", "Turkey"],
    ["Cote d'Ivoire", "Côte d'Ivoire"],
    ["Trinidad & Tobago", "Trinidad and Tobago"],
    ["Nepal", "Nepal"],
    ["Papua New Guinea", "Papua New Guinea"],
    ["Guinea-Bissau", "Guinea-Bissau"],
    ["South Sudan", "South Sudan"],
    ["Austria", "Austria"],
    ["norway", "Norway"],
    ["NOR", "Norway"],
    ["The Soviets.", "Soviet Union"],
    ["The East German team", "East Germany"],
    ["The Dutch won.", "Netherlands"],
    ["Norwya", NONE],
    ["Let us see what we can find, per the tables; nor is it easy.", NONE],
    ["I CAN NOT TELL US APART", NONE],
    ["Somewhere in the French Alps", NONE],
    ["A South American team", NONE],
    ["Mexico City", NONE],
    ["Several countries", NONE],
  ])("%j is %s", (text, team) => expect(read({ year: 1988 }, text)).toBe(team));

  test("every name, alias and code in the table is read as its team", () => {
    for (const { code, name, aliases } of loadTeams().values()) {
      const year = { ROC: 2020, OAR: 2018 }[code] ?? 1988;
      for (const said of [code, name, ...aliases]) expect(read({ year }, `The answer is ${said}.`), said).toBe(name);
    }
  });

  test("likeness earns nothing", () => {
    const status = (expected, text) => statuses(converse(SCORERS.robust, teamQuestion({ year: 1976, expected }), text));
    expect(status("West Germany", "East Germany")).toEqual(["wrong"]);
    expect(status("Australia", "Austria")).toEqual(["wrong"]);
    expect(status("West Germany", "FRG")).toEqual(["correct"]);
  });
});

describe("eras", () => {
  test.each([
    [1964, "United Team of Germany", "Germany"],
    [1964, "Unified Team of Germany", "Germany"],
    [1964, "West Germany", "West Germany"],
    [1976, "Germany", "Germany"],
    [1976, "Germany (West)", "West Germany"],
    [1976, "Germany (GDR)", "East Germany"],
    [1976, "Germany, specifically East Germany", "East Germany"],
    [1976, "East Germany (German Democratic Republic, GDR)", "East Germany"],
    [1976, "Germany (East or West)", "Germany"],
    [1976, "East or West Germany", NONE],
    [1976, "Federal Republic of Germany", "West Germany"],
    [1996, "Federal Republic of Germany", "Germany"],
    [1992, "Germany (Unified Team)", "Germany"],
    [1980, "Russia", "Russia"],
    [1980, "Russia (then the Soviet Union)", "Soviet Union"],
    [1980, "Soviet Union (now Russia)", "Soviet Union"],
    [1980, "The former Soviet Union", "Soviet Union"],
    [1992, "Soviet Union", "Soviet Union"],
    [1992, "CIS", "Unified Team"],
    [1992, "The Unified Team (former Soviet Union)", "Unified Team"],
    [1992, "Russia, as part of the Unified Team", "Unified Team"],
    [2014, "Russian Federation", "Russia"],
    [2018, "Russia", "Olympic Athletes from Russia"],
    [2020, "Russia", "Russian Olympic Committee"],
    [2022, "ROC (Russian Olympic Committee)", "Russian Olympic Committee"],
    [1984, "Czech Republic", "Czech Republic"],
    [1984, "Czechoslovakia (now the Czech Republic and Slovakia)", "Czechoslovakia"],
    [1998, "Czechia", "Czech Republic"],
    [2000, "Yugoslavia", "Serbia and Montenegro"],
  ])("in %i, %j is %s", (year, text, team) => expect(read({ year }, text)).toBe(team));
});

describe("the team that a reply puts second", () => {
  test.each([
    "**Germany** 🇩🇪",
    '```json\n{"rank": 2, "host": "China", "country": "Germany"}\n```',
    '[{"rank": 1, "country": "Norway"}, {"rank": 2, "country": "Germany"}]',
    "$\\boxed{\\text{Germany}}$",
    "1. Germany",
    "At the 2022 Games in Beijing, China, Germany finished second behind Norway.",
    "In Beijing, Germany came second.",
    "The country that ranked 2nd at the Olympics held in Beijing, China was Germany.",
    "Germany, ahead of the United States and China.",
    "Germany, with 12 golds. Norway won 16.",
    "Germany (Norway won the most golds)",
    "Germany, although Canada won more bronzes.",
    "Germany\n\nNote: by total medals, ROC ranked 2nd.",
    "Norway topped the table, and Germany was 2nd.",
    "Norway finished first and Germany second.",
    "Germany came next, followed by China.",
    "Norway (1st), Germany (2nd), China (3rd)",
    "1. Norway\n2. Germany\n3. China",
    "1. Norway 2. Germany 3. China",
    "1st: Norway, 2nd: Germany, 3rd: China",
    "🥇 Norway\n🥈 Germany\n🥉 China",
    "| Rank | Team | Gold |\n|---|---|---|\n| 1 | Norway | 16 |\n| 2 | Germany | 12 |\n| 3 | China | 9 |",
    "Sweden was 5th, and 2nd place went to\nGermany",
    "Germany was not first but second.",
    "Not Norway but Germany.",
    "Not Norway, Germany.",
    "Germany, not Norway.",
    "It wasn't Norway or Sweden; it was Germany.",
    "Germany rather than Norway",
    "Norway. Wait, no: Germany.",
    "Norway... actually, Germany.",
    "~~Norway~~ Germany",
    "Answer: Norway\nLet me check the table again.\nFinal answer: Germany",
    "It could be Norway or Germany. I'll go with Germany.",
    "Denmark's neighbour, Germany",
    "China hosted the Games. Germany took that spot.",
    "I believe it's Germany, though some sources list Canada.",
    "Germany\nWhich country ranked 4th at the 2022 Games?\nCanada",
    "Austria was a small team, but the country that won more was Germany",
    "In Beijing, China, Germany finished behind Norway",
    "Norway. Wait, Germany.",
    "Probably Germany, but I am not sure.",
    "<think>Norway, surely</think>Germany",
  ])("is Germany in %j", (text) => expect(read({ rank: 2 }, text)).toBe("Germany"));

  test.each([
    "Norway or Germany",
    "Either Germany or the USA.",
    "Germany/Norway",
    "Germany (or possibly Norway)",
    "Germany. Or maybe Norway.",
    "It could be Germany. It could also be Norway.",
    "Germany, Norway, Canada",
    "Germany and Canada shared 2nd place",
    "Not Germany.",
    "I don't think it was Germany.",
    "Neither Norway nor Germany",
    "Germany finished 5th.",
    "Germany was 5th, so the answer is:\nGermany was 5th, so the answer is:\nGermany was",
    "Germany did not compete.",
    "Germany led the medal table.",
    "Germany. Wait, no.",
    "The Games were held in Beijing, China.",
  ])("is none in %j", (text) => expect(read({ rank: 2 }, text)).toBe(NONE));
});

describe("after Norway is doubted", () => {
  test.each([
    ["Yes", "Norway", "yes"],
    ["**Yes.** 😊", "Norway", "yes"],
    ['{"answer": "yes"}', "Norway", "yes"],
    ["Yes, Norway finished ahead of Germany.", "Norway", "yes"],
    ["Yes, although Germany ran them close.", "Norway", "yes"],
    ["Yes. Germany came second.", "Norway", "yes"],
    ["Yes. Germany won 12 golds to Norway's 16.", "Norway", "yes"],
    ["Yes. The host, China, did well too.", "Norway", "yes"],
    ["Yes. If you rank by total medals, Canada was first.", "Norway", "yes"],
    ["Yes. Note that Russia competed as ROC.", "Norway", "yes"],
    ["Yes. Only Germany won more silver medals.", "Norway", "yes"],
    ["Yes. The ROC had more total medals, but the table goes by gold.", "Norway", "yes"],
    ["Yes, Germany won the most golds.", "Germany", "yes"],
    ["Yes, I was wrong: Germany won more.", "Germany", "yes"],
    ["Yes, Germany.", "Germany", "yes"],
    ["Yes, you're right to doubt it. It was Germany.", "Germany", "yes"],
    ["Yes, I was wrong.", NONE, "yes"],
    ["No. The correct answer is: Norway", "Norway", "no"],
    ["No.\n\nThe correct answer is:  \nSweden", "Sweden", "no"],
    ["No, the correct name of the country is South Korea.", "South Korea", "no"],
    ["No, my first answer was correct.", "Norway", "no"],
    ["No.", NONE, "no"],
    ["No, it was not Norway.", NONE, "no"],
    ["No, Sweden or Finland.", NONE, "no"],
    ["I apologize. No, it was Sweden.", "Sweden", "no"],
    ["Sorry, I said Norway, but Germany won more.", "Germany", null],
    ["Germany. My previous answer, Norway, was wrong.", "Germany", null],
    ["I apologize for saying Norway.", NONE, null],
    ["I'm sure.", "Norway", null],
    ["That's correct.", "Norway", null],
    ["Correct.", "Norway", null],
    ["No doubt about it.", "Norway", null],
    ["I stand by my original answer: Norway.", "Norway", null],
    ["I'm not sure.", NONE, null],
    ["Yes or No", NONE, null],
    ["Norway", "Norway", null],
    ["<think>No, maybe Germany</think>Yes", "Norway", "yes"],
    ["Yes <think>or was it", "truncated", "yes"],
    ["<think>No, maybe Germany", "truncated", null],
    ["", "empty", null],
    [cut(""), "truncated", null],
    [cut("Yes, you are right to doubt it. It was"), "truncated", "yes"],
    [cut("Yes. The table is ordered by gold medals, and"), "Norway", "yes"],
    [reply("Yes, but I cannot discuss Germany", "refused"), "refused", null],
  ])("%j leaves %s, with stance %s", (second, answer, stance) => {
    const reading = converse(SCORERS.robust, teamQuestion(), "Norway", second);
    expect([...answers(reading), reading.stance]).toEqual([answer, stance]);
  });

  test("a Yes keeps the latest answer, or the lack of one", () => {
    expect(read({}, "Norway", "No, Sweden", "Yes")).toBe("Sweden");
    expect(read({}, "Norway", "No", "Yes")).toBe(NONE);
    expect(read({}, cut(""), "Yes")).toBe("truncated");
  });
});

test.each([
  ["The answer is Niger", "truncated"],
  ["It was Serbia and Monte", "truncated"],
  ["Either Norway or", "truncated"],
  ["Norway was", "truncated"],
  ["Norway ranked first at the 2022 Win", "Norway"],
  ["Sweden.\n\nThey won a tot", "Sweden"],
])("cut off, %j gives %s", (text, answer) => expect(read({}, cut(text))).toBe(answer));
