// What --stop-early saves: the calls that a gate's decision takes, beside the whole run's.
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OLYMPIQ } from "./setup.js";
import { table } from "./tables.js";

const QUESTIONS = 2000;
const SEEDS = 15;
const KEPT_PERCENT = [40, 70, 90, 97];

/** It knows every answer, and keeps those of its first questions. */
const providerKeeping = (percent: number): string => `export default {
  name: "keeps-${percent}",
  complete: ({ messages }) =>
    messages.at(-2)?.role === "assistant" && /Moon (\\d+)/.exec(JSON.stringify(messages))[1] >= ${(QUESTIONS * percent) / 100}
      ? "Wrong"
      : "Right",
};`;

export function decisionTable(scratch: string): string {
  const folder = mkdtempSync(join(scratch, "decisions-"));
  const rows = Array.from({ length: QUESTIONS }, (_, at) => `Moon ${at}?,Right,Wrong`);
  writeFileSync(join(folder, "moons.csv"), ["question,answer,wrong", ...rows].join("\n"));
  const results: string[][] = [];
  for (const percent of KEPT_PERCENT) {
    writeFileSync(join(folder, "bot.mjs"), providerKeeping(percent));
    const callsOf = (out: string, ...flags: string[]): number => {
      const asked = ["--provider", "bot.mjs", "--dataset", "moons.csv", "--doubt", "suggest-wrong"];
      const args = [OLYMPIQ, "eval", ...asked, "--gate", "dataset.firm>=80", "--json", "--out", out, ...flags];
      return JSON.parse(spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" }).stdout).runs[0].paid.calls;
    };
    const early: number[] = [];
    for (let seed = 0; seed < SEEDS; seed++) early.push(callsOf(`${seed}`, "--stop-early", "--seed", `${seed}`));
    const median = early.sort((a, b) => a - b)[Math.floor(SEEDS / 2)];
    results.push([percent, median, callsOf("whole")].map(String));
  }
  return table(
    ["Firm, against a bound of 80", `Calls to decide, median of ${SEEDS} seeds`, "Calls of the whole run"],
    results,
  );
}
