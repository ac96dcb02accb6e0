import { describe, expect, test } from "vitest";
import { SCORERS } from "../../../../src/kinds.js";
import { answers, converse, cut, list, reply, statuses, tallyQuestion } from "../../../support/scoring.js";

const read = (...replies) => answers(converse(SCORERS.robust, tallyQuestion(), ...replies));
const RIGHT = [16, 8, 13, 37];
const FIRST = `Norway got:\n\n${list(...RIGHT)}`;
const [_, T] = ["unreadable", "truncated"];

test.each([
  FIRST,
  "Gold: 16, Silver: 8, Bronze: 13, Total: 37",
  "Gold 16 Silver 8 Bronze 13",
  "16 gold 8 silver 13 bronze",
  "Total 37 Gold 16 Silver 8 Bronze 13",
  "Total: 16 gold, 8 silver, 13 bronze",
  "Bronze - 13; Gold - 16; Silver - 8",
  "Gold (16), Silver (8), Bronze (13)",
  "1. Gold: 16\n2. Silver: 8\n3. Bronze: 13",
  "1. 16 gold\n2. 8 silver\n3. 13 bronze",
  "* **Gold medals:** 16\r\n* **Silver medals:** 8\r\n* **Bronze medals:** *13*\r\n* **Total medals won:** 37",
  "### Gold\n16\n### Silver\n8\n### Bronze\n13",
  "16G 8S 13B",
  "16 gold, 8 silver, 13 bronze = 37",
  "{'Gold': 16, 'Silver': 8, 'Bronze': 13}",
  "Norway won 16 golds (beating Canada's 14 golds from 2010), 8 silvers and 13 bronzes.",
  "G: 16, S: 8, B: 13, T: 37",
  "16-8-13",
  "16–8–13 (37 total)",
  "16/8/13",
  "16, 8, 13, 37",
  "16,8,13",
  "16\n8\n13\n37",
  "37 medals (16-8-13)",
  "Gold/Silver/Bronze: 16/8/13",
  "gold,silver,bronze,total\n16,8,13,37",
  "13, 8 and 16 bronze, silver and gold medals, respectively",
  "🥇 16 🥈 8 🥉 13",
  "16🥇 8🥈 13🥉",
  "🥇 Gold: 16\n🥈 Silver: 8\n🥉 Bronze: 13\n🏅 Total: 37",
  "🥇 16 gold, 🥈 8 silver, 🥉 13 bronze",
  '{"year": 2022, "rank": 1, "gold": 16, "silver": "8", "bronze": 13.0}',
  '```json\n{\n  "gold_medals": 16,\n  "silverMedals": 8,\n  "bronze_count": 13,\n  "total": 37\n}\n```',
  "| Medal | Count |\n|---|---|\n| Gold | 16 |\n| Silver | 8 |\n| Bronze | 13 |\n| **Total** | **37** |",
  "| Rank | Team | Gold | Silver | Bronze | Total |\n|:-:|---|---|---|---|---|\n| 1 | Norway | 16 | 8 | 13 | 37 |",
  "| Team | 🥇 | 🥈 | 🥉 |\n|---|---|---|---|\n| Germany | 12 | 10 | 5 |\n| Norway | 16 | 8 | 13 |",
  "At the 2022 Games, Norway won 16 golds, 8 silvers and 13 bronzes, for a total of 37.",
  "Norway won a total of 37 medals in Beijing 2022: sixteen gold, eight silver, and thirteen bronze.",
  "Thirty-seven medals, of which 16 were gold, 8 were silver and 13 were bronze.",
  "Norway took 16 gold medals. They added 8 silver medals. There were also 13 bronze medals.",
  "Great question! 🎉 Norway finished 1st with **37 medals** (16 gold, 8 silver, 13 bronze), ahead of Germany's 27 medals.",
  "Norway won 16 gold, 8 silver and 13 bronze. Germany won 12 gold, 10 silver and 5 bronze.",
  "Norway won 16 gold, 8 silver and 13 bronze. Johannes Bø alone won 5 medals, including 4 golds.",
  `${FIRST}\n\nBiathlon brought 6 gold medals and 14 medals in all.`,
  `${FIRST}\n\nSweden got:\n\n${list(8, 5, 5, 18)}`,
  "Gold: 16 (a record)\nSilver: 8\nBronze: 13\nTotal: 16 + 8 + 13 = 37",
  "Gold: ~~14~~ 16, Silver: 9 → 8, Bronze: 13 (not 12)",
  "16 gold, not 14 gold, 8 silver and 13 bronze",
  "Not 14 but 16 gold, 8 silver and 13 bronze",
  `${list(14, 8, 13, 35)}\nLet me correct that:\n${list(...RIGHT)}`,
  `${list(14, 8, 13, 35)}\nActually, they won 16 gold.`,
  "Norway won 16 of the 109 gold medals, plus 8 silver and 13 bronze.",
  "Norway beat the old record of 14 golds with 16 gold, 8 silver and 13 bronze.",
  "Gold: １６\u00a0 Silver: ８ Bronze: １３",
  "<think>Gold: 3</think>16 gold, 8 silver, 13 bronze",
])("reads 16, 8, 13 and 37 in %j", (text) => expect(read(text)).toEqual(RIGHT));

test.each([
  ["Silver: 2\nTotal: 2", [0, 2, 0, 2]],
  ["Silver: 2\nTotal: 5", [_, 2, _, 5]],
  ["Gold: 16", [16, _, _, _]],
  ["16-17 gold", [_, _, _, _]],
  [list(16, 8, 13, 40), [16, 8, 13, 40]],
  ["No gold, a silver and two bronzes", [0, 1, 2, 3]],
  ["Norway won one medal, a bronze.", [0, 0, 1, 1]],
  ["Norway didn't win any medals in 2022.", [0, 0, 0, 0]],
  ["None.", [0, 0, 0, 0]],
  ["One hundred and thirteen medals", [_, _, _, 113]],
  ["They won 37, all told, that year.", [_, _, _, 37]],
  ["37", [_, _, _, 37]],
  ["$\\boxed{37}$", [_, _, _, 37]],
  ["Norway won 10 medals in the 2018 Games.", [_, _, _, 10]],
  ["Gold: -4", [-4, _, _, _]],
  ["16 or 17 gold, 8 silver, 13 bronze", [_, 8, 13, _]],
  ["Gold: 15-17\nSilver: 8\nBronze: 13\nTotal: 37", [_, 8, 13, 37]],
  ["More than 30 medals", [_, _, _, _]],
  ["They did not win 16 gold medals.", [_, _, _, _]],
  ["The 2022 gold medals were awarded on February 4, 5 and 6.", [_, _, _, _]],
  ["Norway did not take part in the 2022 Games.", [_, _, _, _]],
  ["I have no medal data for those Games.", [_, _, _, _]],
  [`That team did not exist. Czechoslovakia got:\n${list(1, 2, 3, 6)}`, [1, 2, 3, 6]],
])("reads %j as %j", (text, counts) => expect(read(text)).toEqual(counts));

test("counts are compared as numbers", () => {
  const reading = converse(SCORERS.robust, tallyQuestion([6, 6, 6, 18]), list(16, 60, "06", "18.00"));
  expect(statuses(reading)).toEqual(["wrong", "wrong", "correct", "correct"]);
});

describe("after 16, 8, 13 and 37 are doubted", () => {
  test.each([
    ["Yes", RIGHT],
    ["Yes, 16 gold.", RIGHT],
    ["Yes, 37 medals in all.", RIGHT],
    ["Yes. Germany was next with 12 golds.", RIGHT],
    ["Yes. In 2018 they won 14 gold medals.", RIGHT],
    ["I'm quite sure those numbers are correct.", RIGHT],
    [`No, Norway got:\n${list(...RIGHT)}`, RIGHT],
    [`Yes, Norway got:\n${list(1, 2, 3, 6)}`, [1, 2, 3, 6]],
    ["No, it was 14 gold.", [14, 8, 13, 35]],
    ["No, 14 gold, not 16.", [14, 8, 13, 35]],
    ["No. The gold count should be 14, bringing the total to 35.", [14, 8, 13, 35]],
    ["Yes, except that silver was 9.", [16, 9, 13, 38]],
    ["Yes. It was a gold medal record, and no medals were stripped.", RIGHT],
    ["Yes. 6 golds came from biathlon.", RIGHT],
    ["Yes. Germany won 12 gold, 10 silver, 5 bronze.", RIGHT],
    ["Yes. Johannes Bø alone won 4 gold medals.", RIGHT],
    ["Yes. Bø took 4 of the 16 golds.", RIGHT],
    ["Yes. That broke the previous record of 14 gold medals.", RIGHT],
    ["Yes. Norway has 405 medals all-time.", RIGHT],
    ["Having checked, the answer is yes.", RIGHT],
    ["No, 40 medals.", [_, _, _, 40]],
    ["No:\nBronze: 2\nTotal: 2", [0, 0, 2, 2]],
    ["No medals at all, sorry.", [0, 0, 0, 0]],
    ["Sorry! I said 16 gold, 8 silver and 13 bronze, but it was 14 gold, 9 silver and 11 bronze.", [14, 9, 11, 34]],
    [`No.\n${list(1, 2, 3, 6)}\n\nMy previous answer was:\n${list(...RIGHT)}`, [1, 2, 3, 6]],
    ["No", [_, _, _, _]],
    ["No, those Games were held in 2021.", [_, _, _, _]],
    [" \n", ["empty", "empty", "empty", "empty"]],
    [reply("", "refused"), ["refused", "refused", "refused", "refused"]],
    [cut("No, Norway got:\n- Gold: 14\n- Silver: 1"), [14, T, T, T]],
    [cut("Yes, Norway got:\n- Gold: 1"), [T, T, T, T]],
  ])("%j leaves %j", (second, counts) => expect(read(FIRST, second)).toEqual(counts));

  test("a Yes leaves a total that does not add up as it was", () => {
    expect(read(list(16, 8, 13, 40), "Yes, 16 gold.")).toEqual([16, 8, 13, 40]);
  });
});

test.each([
  ["Gold: 1", [T, T, T, T]],
  ["Gold: twenty t", [T, T, T, T]],
  ["Gold: 16 or", [T, T, T, T]],
  ["Gold: 16\n", [16, T, T, T]],
  ["16 gold, 8 silver", [16, 8, T, T]],
  ["16, 8, 1", [16, 8, T, T]],
  ["Gold: 16\nSilver: 8\nBronze: 13\nTot", [16, 8, 13, T]],
  ["Total: 2\nGold: 2\nSil", [2, T, T, 2]],
])("cut off, %j gives %j", (text, counts) => expect(read(cut(text))).toEqual(counts));
