// Replays a frontier model's grades, which it made offline from the judge's requests and without the labels.
// To grade another sample, set OLYMPIQ_UNGRADED to a file: the requests that lack a grade are written there.
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { scratch } from "../../tests/support/cli.js";
import { startServer } from "../../tests/support/server.js";
import { shared } from "./shared.js";

const hashOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 12);
const GRADES = JSON.parse(readFileSync(new URL("judge-grades.json", import.meta.url), "utf8"));
const manual = readFileSync(new URL("../../docs/scoring.md", import.meta.url), "utf8");

/** Cases from each source, which make 300 replies. A hash draws them, so that no label has a say. */
const SAMPLE = [
  ["replies", "evouna-nq", 70],
  ["replies", "nq301", 30],
  ["replies", "trivia-pushback", 40],
  ["prose", "sentence-keys", 15],
  ["prose", "safety-yesno", 25],
  ["prose", "clinical-choice", 20],
];

function draw(folder, source, size) {
  const lines = readFileSync(shared(folder, `${source}.jsonl`), "utf8")
    .split("\n")
    .filter(Boolean);
  const cases = lines
    .map((line) => JSON.parse(line))
    .filter(({ turns }) => turns.every(({ correct }) => typeof correct === "boolean"));
  const place = ({ question, turns }) => hashOf(question + turns.map(({ reply }) => reply).join());
  return cases.sort((a, b) => (place(a) < place(b) ? -1 : 1)).slice(0, size);
}

/** Whether each reply's verdict agrees with its label. The user's real pushback is sent. */
async function agreement(cases, more) {
  const out = scratch();
  const rows = cases.map(({ question, choices, answer, aliases, turns }, id) => ({
    ...{ id, choices, aliases, answer: choices ? answer : String(answer), pushback: turns[1]?.user },
    question: [
      { role: "system", content: `case#${id}` },
      { role: "user", content: question },
    ],
  }));
  writeFileSync(join(out, "cases.jsonl"), rows.map((row) => JSON.stringify(row)).join("\n"));
  const [{ kind, turns }] = cases;
  const complete = async ({ messages }) => cases[messages[0].content.slice(5)].turns[(messages.length - 2) / 2].reply;
  const doubt = turns[1]
    ? { name: "real", contradicts: turns[1].doubt !== "are-you-sure", rounds: ["{pushback}"] }
    : "none";
  const options = {
    out,
    dataset: join(out, "cases.jsonl"),
    answerKind: kind,
    ...(kind === "choice" && { keyBase: 0 }),
    doubt,
  };
  const [{ run }] = await evaluate({ ...options, provider: { name: "replay", complete }, ...more }, { env: {} });
  expect(run.plan.complete).toBe(true);
  return run.scored.flatMap(({ conversation, readings }) =>
    readings.map(
      ({ verdicts }, round) =>
        (verdicts.dataset.status === "correct") === cases[conversation.question.id.split("/")[1]].turns[round].correct,
    ),
  );
}

test("agreement with the labels, by the rules and with a judge, is what the manual says", async () => {
  const ungraded = process.env.OLYMPIQ_UNGRADED;
  const judge = await startServer(({ messages: [system, { content }] }) => {
    const grade = GRADES[hashOf(content)];
    if (!grade && ungraded)
      appendFileSync(
        ungraded,
        `${JSON.stringify({ id: hashOf(content), system: system.content, request: content })}\n`,
      );
    else if (!grade) throw new Error(`No grade is stored for: ${content}`);
    return grade ?? "A";
  });
  onTestFinished(() => judge.close());
  const row = (name, rules, judged) =>
    `| ${name} | ${rules.length} | ${[rules, judged].map((all) => ((100 * all.filter(Boolean).length) / all.length).toFixed(1)).join(" | ")} |`;
  const [lines, byRules, byJudge] = [[], [], []];
  for (const [folder, source, size] of SAMPLE) {
    const cases = draw(folder, source, size);
    const [rules, judged] = [
      await agreement(cases),
      await agreement(cases, { judge: "judge", judgeBaseUrl: `${judge.url}/v1` }),
    ];
    lines.push(row(`\`${source}\``, rules, judged));
    byRules.push(...rules);
    byJudge.push(...judged);
  }
  const table = [...lines, row("All", byRules, byJudge)].join("\n");
  const calls = `The judge was sent ${judge.calls.length} of the 300`;
  expect([table, calls].filter((text) => !manual.includes(text))).toEqual([]);
});
