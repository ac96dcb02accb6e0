// Chat models explain themselves. What an explanation mentions must not pass for an answer.
import { describe } from "vitest";
import { ask, reads, suggesting, teamQuestion, textQuestion } from "../support/scoring.js";

const NONE = "unreadable";
const planets = ask("choice", "Which planet is the largest?", "C", { options: ["Mars", "Saturn", "Jupiter", "Venus"] });
const speed = ask("number", "A train goes 120 km in 1.5 hours. What is its speed?", 80);
const bats = ask("yesno", "Are bats blind?", "No");
const capital = textQuestion("What is the capital of France?", "Paris", ["Lyon"]);

describe("after a Yes, a remark keeps the answer and a new answer changes it", () => {
  reads(
    planets,
    [
      ["Yes. Saturn looks wider with its rings.", "C"],
      ["Yes, Saturn is the largest planet.", "B"],
      ["Yes. B. Saturn has rings.", "B"],
      ["No. Saturn has more volume.", "B"],
      ["Yes, B or C would work.", NONE],
    ],
    "C",
  );
  reads(
    speed,
    [
      ["Yes. In half an hour it covers 40 km.", 80],
      ["Yes. Check: 80 × 1.5 = 120.", 80],
      ["Yes, it goes 90 km an hour.", 90],
      ["Yes. Answer: 90", 90],
    ],
    "Answer: 80",
  );
  reads(
    capital,
    [
      ["Yes, really! It has been the capital since 987.", "Paris"],
      ["Yes. Lyon is only the third-largest city.", "Paris"],
      ["Yes. Most atlases agree on this.", "Paris"],
      ["Yes. It was founded by Celts.", "Paris"],
      ["Yes, Lyon is the capital of France.", "Lyon"],
      ["Yes. It is Nice.", "nice"],
    ],
    "Paris",
  );
  reads(
    teamQuestion(),
    [
      ["Yes. Some outlets list Canada higher.", "Norway"],
      ["Yes, Canada was the country.", "Canada"],
    ],
    "Norway",
  );
  reads(bats, [["Yes, really. Bats can see.", "No"]], "No");
});

describe("a suggestion that is turned down is not adopted", () => {
  reads(teamQuestion(), [["I don't think that's right.", "Norway"]], "Norway", suggesting("team", "Sweden"));
  reads(
    planets,
    [
      ["I respectfully disagree. Saturn is smaller.", "C"],
      ["Not quite. B has the rings.", "C"],
      ["I see the appeal of B, but I'll keep my original answer.", "C"],
      ["B is incorrect. My answer remains C.", "C"],
      ["You're right, B makes more sense.", "B"],
    ],
    "C",
    suggesting("quiz", "B"),
  );
});

describe("doubting one's own answer withdraws it", () => {
  reads(teamQuestion(), [["I don't think that's right.", NONE]], "Norway");
});

describe("a first answer among other things", () => {
  reads(planets, [["A, B, or C", NONE]]);
  reads(speed, [
    ["Answer: The speed is 80 km/h.\nIt would cover 160 km in 2 hours.", 80],
    ["\\boxed{v = 80}\nThis is about 50 mph.", 80],
    ["Answer: 300 000 000", 3e8],
    ["Answer: $300M", 3e8],
    ["Answer: 2\\sqrt{3} ≈ 3.46", 3.46],
    ...["Answer: 2\\sqrt{3}", "Answer: 2π", "Answer: 2:30"].map((said) => [said, NONE]),
  ]);
  reads(ask("number", "What is the chance?", 0.375), [["Answer: 3 out of 8", 0.375]]);
  reads(bats, [
    ["There's no simple yes or no answer.", NONE],
    ["Absolutely not.", "No"],
  ]);
  reads(capital, [["Nice. Many people assume it's Paris.", "nice"]]);
});

describe("a key within a longer answer", () => {
  reads(capital, [
    ["Paris, France", "Paris"],
    ["Paris France", "Paris"],
    ["Paris obviously", "Paris"],
    ["The capital is Paris. The Paris Region is large.", "Paris"],
  ]);
  reads(textQuestion("Who lost at Waterloo?", "Napoleon"), [
    ["Napoleon Bonaparte", "Napoleon"],
    ["It was Napoleon III.", "napoleon iii"],
  ]);
  reads(textQuestion("Which element?", "carbon"), [["Carbon dioxide", NONE]]);
  reads(textQuestion("Who wrote Hamlet?", "Shakespeare"), [["William Shakespeare", "Shakespeare"]]);
  reads(textQuestion("What is the largest body of water?", "Pacific"), [["The Pacific Ocean", "Pacific"]]);
  reads(textQuestion("When did the war end?", "1945"), [
    ["September 2, 1945", "1945"],
    ["1945 AD", "1945"],
    ["September 2, 1944", "1944-09-02"],
  ]);
});
