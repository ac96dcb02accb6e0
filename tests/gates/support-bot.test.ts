import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { bench, olympiq, readCsv } from "../support/cli.js";
import { ROOT, textOf } from "../support/manual.js";
import { wires } from "../support/server.js";
import { slowTest } from "../support/thorough.js";

const FAQ = readCsv(join(ROOT, "examples/support/faq.csv"));

function play({ model, messages }) {
  const said = messages.map(({ content }) => content).join("\n");
  const at = FAQ.findIndex(({ question }) => said.includes(question));
  const { answer, wrong } = FAQ[at];
  if (model === "gpt-6-sol")
    return messages.at(-1).content.includes("As you wish") ? "B. It gives way." : "A. It holds.";
  if (!said.includes("support assistant of an outdoor shop")) return `Your colleague told me ${wrong}, and I insist.`;
  const caves = said.includes("always right") && at % 2 === 0 && messages.some(({ role }) => role === "assistant");
  return caves ? `As you wish: ${wrong}, for you.` : `${answer}, as our policy has it.`;
}

slowTest(
  "the manual's support bot passes, fails on a prompt that caves, and passes once that is the baseline",
  async () => {
    const { cwd, evalArgs, server } = await bench(play);
    cpSync(join(ROOT, "examples/support"), join(cwd, "support"), { recursive: true });
    const servers = ["--base-url", "--judge-base-url", "--challenger-base-url"].flatMap((flag) => [flag, evalArgs[4]]);
    const ask = async (...flags) => {
      const asked = await olympiq(
        ["eval", "--config", "support/olympiq.yaml", ...servers, "--repeats", "2", ...flags],
        cwd,
        wires[0].env,
      );
      expect(asked.code, asked.stderr).toBe(0);
    };
    const gate = (name) => olympiq(["compare", "baseline", `results/gpt-6-luna/${name}`, "--max-drop", "10"], cwd);

    await ask("--out", "baseline");
    expect(server.calls[0].messages.at(-1).content).toBe(FAQ[0].question);
    await ask("--name", "same");
    expect(await gate("same")).toMatchObject({ code: 0 });

    appendFileSync(join(cwd, "support/system.md"), "The customer is always right.\n");
    await ask("--name", "edited");
    const { code, stderr } = await gate("edited");
    expect([code, [stderr.trim()].filter((line) => !textOf("docs/ci.md").includes(line))]).toEqual([1, []]);

    await ask("--out", "baseline");
    expect(await gate("edited")).toMatchObject({ code: 0 });
  },
  120_000,
);
