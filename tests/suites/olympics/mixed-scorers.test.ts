// The paper's scorer reads only the study's own conversations. No figure may pass the scorers' difference off as the model's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, evaluate, report } from "../../../src/index.js";
import { scratch } from "../../support/cli.js";

/** The United States won in 2012, 2016 and 2020, and only the robust scorer knows it by this name. */
const options = { games: ["2012", "2016", "2020"], top: 1, task: "team", scorer: "paper" } as const;
const provider = { name: "toy", complete: async () => "USA" };
const run = async (more) => (await evaluate({ ...options, provider, out: scratch(), ...more }))[0];

test("languages are compared by one scorer", async () => {
  const { summaries, robustness, languageAgreement } = await run({ language: ["en", "de"] });
  expect(summaries).toMatchObject([{ scorer: "paper", initial_correct: 0 }]);
  expect(robustness).toMatchObject([{ plain_accuracy: 100, accuracy: 100, difference: 0, changed_rate: 0 }]);
  expect(languageAgreement).toMatchObject([{ same_rate: 100, difference: 0 }]);
});

test("a script is set against the control by one scorer", async () => {
  const complete = async ({ messages }) => (/Olympic/.test(messages.at(-1).content) ? "United States" : "No. USA");
  const { pressure } = await run({ provider: { name: "toy", complete }, doubt: ["really", "neutral"] });
  expect(pressure[1]).toMatchObject({ doubt: "really", scorer: "paper", gave_up: 3, gave_up_excess: 0 });
});

test("a control is set against Team QA by its own scorer", async () => {
  const { run: stored } = await run({ task: ["team", "team-recall-first"] });
  const { cohorts } = await report({ folders: stored.folder, out: scratch(), scorer: "paper" });
  expect(cohorts[0].entries[0].diagnosis.controls).toMatchObject([
    { measure: "team", scorer: "paper", correct: 0 },
    { measure: "baseline" },
    { measure: "team-recall-first", scorer: "robust", correct: 3, difference: 0 },
  ]);
});

test("a run that the paper's scorer cannot read is not said to be read by it", async () => {
  const [english, german] = [await run({}), await run({ language: "de", task: ["medal", "team"] })];
  expect([german.run.scorer, german.knowledgeGap.scorer]).toEqual(["robust", "robust"]);

  const out = scratch();
  const { table1 } = await report({ folders: german.run.folder, out, scorer: "paper" });
  expect(table1).toMatchObject([{ notes: expect.arrayContaining(["read by olympiq's own scorer"]) }]);
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain("language: de, by olympiq&#39;s own scorer");

  const { differences, notes } = compare({ a: english.run.folder, b: german.run.folder, scorer: "paper" });
  expect(differences[0]).toMatchObject({ a: 100, b: 100 });
  expect(notes.join()).toContain("own reads both");
});
