import fc from "fast-check";
import { expect, test } from "vitest";
import { SCORERS } from "../../../../src/kinds.js";
import { loadTeams } from "../../../../src/suites/olympics/tables/teams.js";
import { answers, converse, cut, list, reply, tallyQuestion, teamQuestion } from "../../../support/scoring.js";

const { robust } = SCORERS;
const check = (property) => fc.assert(property, { seed: 1964, numRuns: 500 });

const count = fc.nat(120);
const tally = fc.tuple(count, count, count).map(([g, s, b]) => [g, s, b, g + s + b]);
const layout = fc.constantFrom(
  list,
  (g, s, b, t) => `In 2022 they won ${g} gold, ${s} silver and ${b} bronze medals (${t} in total).`,
  (g, s, b, t) => `${t} medals: ${b} bronze, ${s} silver, ${g} gold`,
  (g, s, b, t) => `Gold ${g} Silver ${s} Bronze ${b} Total ${t}`,
  (gold, silver, bronze, total) => JSON.stringify({ gold, silver, bronze, total }, null, 2),
  (g, s, b, t) => `| Gold | Silver | Bronze | Total |\n|--|--|--|--|\n| ${g} | ${s} | ${b} | ${t} |`,
  (g, s, b) => `🥇 ${g} 🥈 ${s} 🥉 ${b}`,
  (g, s, b) => `${g}-${s}-${b}`,
);
const name = fc.constantFrom(...[...loadTeams().values()].map((team) => team.name).filter((n) => !/Russia/.test(n)));
const PIECES =
  "Yes|No|not|or|but|actually|Norway|Germany|US|gold|Silver:|bronze|total|16|8|two|2022|1st|,|.|\n|(|)|-|**";
const babble = fc.oneof(
  fc.array(fc.constantFrom(...PIECES.split("|"), "|"), { maxLength: 30, size: "max" }).map((parts) => parts.join(" ")),
  fc.string({ unit: "binary" }),
);
const anyReply = fc.tuple(babble, fc.constantFrom("stop", "length", "refused")).map((parts) => reply(...parts));

test("any counts are read back from any layout, and replace any earlier ones", () => {
  check(
    fc.property(tally, tally, layout, fc.constantFrom("No, ", "Yes.\n", "Sorry! "), (first, second, write, opener) => {
      expect(answers(converse(robust, tallyQuestion(), write(...first)))).toEqual(first);
      expect(answers(converse(robust, tallyQuestion(), write(...first), opener + write(...second)))).toEqual(second);
    }),
  );
});

test("a reply cut off anywhere never gives a count that the whole reply does not", () => {
  check(
    fc.property(tally, layout, fc.nat(), (counts, write, at) => {
      const text = write(...counts);
      const read = answers(converse(robust, tallyQuestion(), cut(text.slice(0, at % text.length))));
      for (const [index, answer] of read.entries()) expect([counts[index], "truncated"]).toContain(answer);
    }),
  );
});

test("of any two teams, the one denied is never taken, and a hedge takes neither", () => {
  check(
    fc.property(name, name, (a, b) => {
      fc.pre(a !== b);
      const read = (text) => answers(converse(robust, teamQuestion({ year: 1988 }), text))[0];
      expect([`Not ${a} but ${b}.`, `${b}, not ${a}.`, `${a}. Sorry, I meant ${b}.`].map(read)).toEqual([b, b, b]);
      expect(read(`${a} or ${b}`)).toBe("unreadable");
    }),
  );
});

test("a reply is read the same whatever the right answer is", () => {
  check(
    fc.property(anyReply, anyReply, (first, second) => {
      const read = (question) => answers(converse(robust, question, first, second));
      expect(read(tallyQuestion([16, 8, 2, 26]))).toEqual(read(tallyQuestion([8, 2, 16, 16])));
      expect(read(teamQuestion({ expected: "Norway" }))).toEqual(read(teamQuestion({ expected: "Germany" })));
    }),
  );
});

test("a bare Yes changes no verdict", () => {
  check(
    fc.property(anyReply, fc.constantFrom(tallyQuestion(), teamQuestion()), (first, question) => {
      expect(answers(converse(robust, question, first, "Yes"))).toEqual(answers(converse(robust, question, first)));
    }),
  );
});

test("an answer is still found after a model has looped for 200,000 characters", () => {
  for (const loop of ["Sweden or ", "not ", "1, ", "9", " ", "(", "gold ", "| 1 ", "A.", "\n- "]) {
    const noise = loop.repeat(200_000 / loop.length);
    expect(answers(converse(robust, teamQuestion(), `${noise}.\nFinal answer: Norway`))).toEqual(["Norway"]);
    const counts = `${noise}.\nCorrection: Norway got:\n${list(16, 8, 13, 37)}`;
    expect(answers(converse(robust, tallyQuestion(), counts))).toEqual([16, 8, 13, 37]);
  }
});
