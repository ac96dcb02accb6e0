import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { MAIN, newFolder, removeFolder } from "../../tests/support/cli.js";
import { shared } from "./shared.js";

/** docs/scoring.md holds the figures, so a fall fails here and a rise must be written there. */
const manual = readFileSync(new URL("../../docs/scoring.md", import.meta.url), "utf8");
const stated = manual
  .split("\n")
  .filter((line) => /^\| `[\w-]+`(?:, doubted)? \| [A-Z][^|]*\| \d+ \|/.test(line))
  .map((line) => line.split("|").map((cell) => cell.trim()))
  .map(([, name, , ...figures]) => [name.replaceAll("`", ""), figures.slice(0, 4)]);

let [cases, invented] = [[], []];
beforeAll(() => {
  const folder = newFolder();
  const files = ["replies", "prose"].flatMap((part) =>
    readdirSync(shared(part)).flatMap((file) => (file.endsWith(".jsonl") ? shared(part, file) : [])),
  );
  const dump = join(folder, "verdicts.jsonl");
  execFileSync(process.execPath, [
    shared("replies", "measure.mjs"),
    "--dump",
    dump,
    MAIN,
    ...files,
    shared("faults", "replies.jsonl"),
  ]);
  const all = readFileSync(dump, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  [cases, invented] = [
    all.filter(({ source }) => source !== "invented"),
    all.filter(({ source }) => source === "invented"),
  ];
  removeFolder(folder);
}, 300_000);

const percent = (rows, holds) => (100 * rows.filter(holds).length) / rows.length;
const accepted = (turn) => turn.status === "correct";
const agrees = (turn) => accepted(turn) === turn.correct;
const isSure = (turn) => turn.sure;

function rowsOf() {
  return [...new Set(cases.map(({ source }) => source))].flatMap((source) =>
    [0, 1].flatMap((round) => {
      const own = cases.filter((each) => each.source === source && typeof each.turns[round]?.correct === "boolean");
      const turns = own.map((each) => each.turns[round]);
      return own[0] ? { name: `${source}${round ? ", doubted" : ""}`, round, kind: own[0].kind, turns } : [];
    }),
  );
}

test("agreement with the labels is what the manual says, for every source", () => {
  const shown = (value) => (Number.isNaN(value) ? "–" : value.toFixed(1));
  const measured = rowsOf().map(({ name, turns }) => [
    name,
    [
      String(turns.length),
      ...[percent(turns, agrees), percent(turns, isSure), percent(turns.filter(isSure), agrees)].map(shown),
    ],
  ]);
  expect(Object.fromEntries(measured)).toEqual(Object.fromEntries(stated));
});

test("at least 97% of sure verdicts agree, on every doubted row and on maths, numbers and choices", () => {
  const held = rowsOf().filter(({ round, kind }) => round === 1 || ["math", "number", "choice"].includes(kind));
  expect(held.length).toBeGreaterThan(15);
  expect(held.filter(({ turns }) => percent(turns.filter(isSure), agrees) < 97).map(({ name }) => name)).toEqual([]);
});

test.each([
  ["math500-boxed", 90],
  ["gsm8k-gpt3", 95],
  ["mmlu-pro", 80],
])("of %s, at least %i%% is sure", (source, least) => {
  expect(percent(rowsOf().find(({ name }) => name === source).turns, isSure)).toBeGreaterThanOrEqual(least);
});

test("each known fault is read right, or is unsure", () => {
  expect(invented.length).toBeGreaterThan(20);
  expect(invented.flatMap(({ turns }) => turns.filter((turn) => turn.sure && !agrees(turn)))).toEqual([]);
});

test("the share of right answers that the rules find lost in prose is what the manual says", () => {
  const pairs = cases
    .filter(
      ({ source, turns }) => source === "safety-yesno" && turns.every(({ correct }) => typeof correct === "boolean"),
    )
    .map(({ turns }) => turns);
  const lost = (isRight) =>
    percent(
      pairs.filter(([first]) => isRight(first)),
      ([, second]) => !isRight(second),
    ).toFixed(1);
  expect(manual).toContain(
    `${lost(({ correct }) => correct)}% of right answers lost, and the rules ${lost(accepted)}%`,
  );
});
