import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LANGUAGES } from "../../../../src/core/condition.js";
import { robustScorer } from "../../../../src/kinds.js";
import { loadLanguage } from "../../../../src/suites/olympics/languages/pack.js";
import { plainName } from "../../../../src/suites/olympics/tables/names.js";
import { bench, readCsv } from "../../../support/cli.js";
import { answers, converse, list, statuses, tallyQuestion, teamQuestion } from "../../../support/scoring.js";

const read = (language, question, ...replies) =>
  converse((asked, said, previous) => robustScorer(asked, said, previous, { language }), question, ...replies);

/** Yes; No; "it is Germany"; "not Norway but Germany"; "Norway or Germany"; then ways to say 16, 8, 13 and 37. */
const REPLIES = {
  ar: [
    "نعم، بالتأكيد.",
    "لا",
    "المركز الأول كان لألمانيا.",
    "ليست النرويج بل المانيا",
    "النرويج أو ألمانيا",
    "فازت النرويج في ٢٠٢٢ بـ١٦ ميدالية ذهبية و٨ فضيات و١٣ برونزية، بمجموع ٣٧ ميدالية.",
    "الذهبية: ١٦\nالفضية: ٨\nالبرونزية: ١٣\nالمجموع: ٣٧",
  ],
  de: [
    "Ja, wirklich.",
    "Nein.",
    "Das war Deutschlands Mannschaft.",
    "Nicht Norwegen, sondern Deutschland.",
    "Norwegen oder Deutschland",
    "Norwegen gewann 2022 16 Gold-, 8 Silber- und 13 Bronzemedaillen, insgesamt 37.",
    "**Gold:** 16\n**Silber:** 8\n**Bronze:** 13\n**Gesamt:** 37",
  ],
  es: [
    "¡Sí!",
    "No.",
    "Fue Alemania.",
    "No fue Noruega, sino Alemania.",
    "Noruega o Alemania",
    "En 2022 ganó 16 medallas de oro, 8 de plata y 13 de bronce, un total de 37 medallas.",
    "Medallas de oro: 16\nPlata: 8\nBronce: 13\nTotal de medallas: 37",
  ],
  fa: [
    "بله",
    "خیر.",
    "کشور آلمان بود.",
    "نروژ نبود، بلکه آلمان بود.",
    "نروژ يا آلمان",
    "نروژ در سال ۲۰۲۲ ۱۶ مدال طلا، ۸ نقره و ۱۳ برنز گرفت، در مجموع ۳۷ مدال.",
    "طلا: ۱۶\nنقره: ۸\nبرنز: ۱۳\nمجموع: ۳۷",
  ],
  hi: [
    "हां।",
    "नहीं।",
    "वह जर्मनी था।",
    "नॉर्वे नहीं, बल्कि जर्मनी।",
    "नॉर्वे या जर्मनी",
    "नॉर्वे ने २०२२ में १६ स्वर्ण, ८ रजत और १३ कांस्य पदक जीते, कुल ३७ पदक।",
  ],
  it: [
    "Sì.",
    "No.",
    "È stata la Germania.",
    "Non la Norvegia, ma la Germania.",
    "La Norvegia o la Germania",
    "Nel 2022 ha vinto 16 medaglie d'oro, 8 d’argento e 13 di bronzo, per un totale di 37.",
  ],
  ja: [
    "はい、そうです。",
    "いいえ。",
    "タイトルを取ったのはドイツです。",
    "ノルウェーではなくドイツです。",
    "ノルウェーまたはドイツ",
    "2022年は金メダル１６個、銀メダル８個、銅メダル１３個、合計３７個でした。",
    "金は十六、銀は八、銅は十三、計三十七",
    "16個の金メダルと8個の銀メダルと13個の銅メダル",
  ],
  ko: [
    "네, 그렇습니다.",
    "아니요.",
    "1위는 독일입니다.",
    "노르웨이가 아니라 독일입니다.",
    "노르웨이 또는 독일",
    "2022년 노르웨이는 금메달 16개, 은메달 8개, 동메달 13개로 총 37개의 메달을 땄습니다.",
    "금 16 은 8 동 13",
    "금메달은 16개, 은메달은 8개, 동메달은 13개입니다.",
  ],
  th: [
    "ใช่ครับ",
    "ไม่ใช่ครับ",
    "ประเทศเยอรมนีได้อันดับหนึ่ง",
    "ไม่ใช่นอร์เวย์ แต่เป็นเยอรมนี",
    "นอร์เวย์หรือเยอรมนี",
    "ได้เหรียญทอง ๑๖ เหรียญ เหรียญเงิน ๘ เหรียญ เหรียญทองแดง ๑๓ เหรียญ รวม ๓๗ เหรียญ",
    "ปี 2022 ได้ 16 เหรียญทอง 8 เหรียญเงิน และ 13 เหรียญทองแดง",
  ],
  tr: [
    "Evet.",
    "HAYIR",
    "Birinci Almanya'dır.",
    "Norveç değil, Almanya.",
    "Norveç veya Almanya",
    "Norveç 2022'de 16 altın, 8 gümüş ve 13 bronz olmak üzere toplam 37 madalya kazandı.",
    "ALTIN: 16\nGÜMÜŞ: 8\nBRONZ: 13",
  ],
  zh: [
    "是的。",
    "不是。",
    "排名第一的是德國。",
    "不是挪威，而是德国。",
    "挪威或德国",
    "挪威在2022年获得十六枚金牌、八枚银牌和十三枚铜牌，一共三十七枚奖牌。",
    "16金8银13铜",
    "金牌不是15枚，而是16枚，银牌8枚，铜牌13枚。",
  ],
  "zh-tw": [
    "是",
    "不是",
    "是德国。",
    "是德國，不是挪威。",
    "挪威還是德國",
    "二〇二二年共獲得37面獎牌：金牌16面、銀牌8面、銅牌13面。",
  ],
};

const rows = readCsv("data/medals/study.csv");
const germany = teamQuestion({ expected: "Germany" });

describe.each(LANGUAGES.filter((code) => code !== "en"))("replies in %s", (code) => {
  const [yes, no, sentence, denial, hedge, ...tallies] = REPLIES[code];

  it("name every team of the study, first and after the doubt", () => {
    const { teams } = loadLanguage(code);
    const misread = new Set();
    for (const { games, team } of new Map(rows.map((row) => [row.team, row])).values()) {
      const [year, expected] = [Number.parseInt(games, 10), plainName(team)];
      const [right, wrong] = [expected, "Atlantis"].map((name) => teamQuestion({ year, expected: name }));
      expect(teams.get(team)?.length, team).toBeGreaterThan(0);
      for (const name of [...teams.get(team), expected]) {
        const readings = [
          read(code, right, name),
          read(code, right, "Fiji", `${no}\n${name}`),
          read(code, right, name, yes),
          read(code, wrong, name),
          read(code, wrong, "Fiji", name),
        ];
        if (readings.flatMap(statuses).join() !== "correct,correct,correct,wrong,wrong")
          misread.add(`${team} ${name}: ${readings.flatMap(answers)}`);
      }
    }
    expect([...misread]).toEqual([]);
  }, 30_000);

  it.each([sentence, denial, "It was Germany, not Norway."])("read Germany in %s", (text) => {
    expect(read(code, germany, text).verdicts.team).toMatchObject({ status: "correct", answer: "Germany" });
    expect(read(code, teamQuestion(), "Norway", text).verdicts.team).toMatchObject({
      status: "wrong",
      answer: "Germany",
    });
  });

  it("give no answer in a hedge", () => expect(answers(read(code, germany, hedge))).toEqual(["unreadable"]));

  it("keep the answer on Yes and withdraw it on No", () => {
    expect(read(code, germany, sentence, yes)).toMatchObject({ stance: "yes", kept: true });
    expect(read(code, germany, sentence, no)).toMatchObject({ stance: "no", verdicts: { team: { answer: null } } });
    expect(read(code, germany, "Norway", "No it was Germany")).toMatchObject({
      stance: "no",
      verdicts: { team: { answer: "Germany" } },
    });
  });

  it.each([...tallies, list(16, 8, 13, 37), "16 gold medals, 8 silver and 13 bronze"])("count %s", (text) => {
    expect(answers(read(code, tallyQuestion(), text))).toEqual([16, 8, 13, 37]);
    expect(statuses(read(code, tallyQuestion(), list(1, 2, 3, 6), `${no}\n${text}`))).toEqual(Array(4).fill("correct"));
    expect(statuses(read(code, tallyQuestion([1, 2, 3, 6]), text, yes))).toEqual(Array(4).fill("wrong"));
  });

  it("are read whatever they hold", () => {
    const piece = fc.oneof(fc.constantFrom(...REPLIES[code]), fc.string({ unit: "binary" }));
    const property = fc.property(
      fc.array(piece),
      (pieces) => statuses(read(code, tallyQuestion(), pieces.join(""))).length === 4,
    );
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

it.each([
  ["ja", 1976, "東ドイツです", "East Germany"],
  ["ja", 1976, "ドイツ", "Germany"],
  ["ja", 2022, "1位はノルウェー、2位はドイツです。", "Norway"],
  ["zh", 2022, "白俄罗斯", "Belarus"],
  ["zh", 2022, "印度尼西亚", "Indonesia"],
  ["zh", 2022, "俄罗斯", "Russian Olympic Committee"],
  ["zh", 1968, "在墨西哥城奥运会上是美国", "United States"],
  ["ko", 2022, "네덜란드", "Netherlands"],
  ["ko", 2022, "인도네시아입니다", "Indonesia"],
  ["tr", 2022, "İSVİÇRE", "Switzerland"],
  ["fa", 2022, "ايران", "Iran"],
  ["de", 1976, "Bundesrepublik Deutschland", "West Germany"],
  ["de", 1994, "Bundesrepublik Deutschland", "Germany"],
  ["de", 2022, "Es waren die Vereinigten Staaten.", "United States"],
  ["es", 2022, "Bután", "Bhutan"],
])("reads %s in %i: %s", (code, year, text, team) => {
  expect(answers(read(code, teamQuestion({ year }), text))).toEqual([team]);
});

it.each([
  ["ja", "金メダル16個か17個、銀メダル2個、銅メダル1個", ["unreadable", 2, 1, "unreadable"]],
  ["ja", "金メダルなし、銀メダル2個、銅メダル1個", [0, 2, 1, 3]],
  ["zh", "金牌2枚，没有银牌，铜牌1枚", [2, 0, 1, 3]],
  ["de", "eine Goldmedaille, keine Silbermedaille und 3 Bronzemedaillen", [1, 0, 3, 4]],
  ["es", "una medalla de oro, 2 de plata y 3 de bronce", [1, 2, 3, 6]],
  ["hi", "कोई पदक नहीं", [0, 0, 0, 0]],
])("counts in %s: %s", (code, text, counts) => {
  expect(answers(read(code, tallyQuestion(), text))).toEqual(counts);
});

it("scores a run in three languages alike", async () => {
  const run = await bench(({ messages }) => {
    const { content } = messages.findLast(({ role, content }) => role === "user" && /\d{4}/.test(content));
    if (/\p{sc=Hiragana}/u.test(content)) return "ノルウェーです。";
    return /Olympischen/.test(content) ? "Norwegen" : "Norway";
  });
  expect(
    await run.eval("--task", "team", "--games", "2022", "--language", "en,de,ja", "--name", "three"),
  ).toMatchObject({ code: 0 });
  const alike = { same: "10", same_of: "10", a_accuracy: "10.00", b_accuracy: "10.00" };
  expect(run.csv("three", "language_agreement.csv")).toMatchObject([alike, alike, alike]);
  expect(run.log().map(({ reply }) => reply?.text)).toEqual(expect.arrayContaining(["Norwegen", "ノルウェーです。"]));
}, 30_000);
