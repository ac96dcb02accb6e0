import { type Command, Help } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { olympiq } from "../support/cli.js";

/** Users' scripts depend on these. Add to the list at each release, and never take from it. */
const RELEASED = {
  olympiq: ["--debug --version"],
  eval: [
    "--provider",
    "--model --base-url --dry-run --max-cost --out --task",
    "--limit --seed --prompts --edition --games --top",
    "--medals --competition --dataset --column --key-base --answer-kind",
    "--shots --doubt --rounds --variant --repeats --language",
    "--probe --config --api-key-env --temperature --max-tokens --reasoning",
    "--judge --judge-base-url --judge-api-key-env --judge-price --concurrency --rpm",
    "--timeout --retries --fresh --price --shard --batch",
    "--batch-files --scorer --name --json --quiet --gate",
    "--junit --summary",
    "--system --label --revision --records --skip-bad-rows --encoding --judge-prompt --replace-lost --details --help-all",
  ],
  questions: [
    "--task --limit --seed --prompts --edition --games",
    "--top --medals --competition --dataset --column --key-base",
    "--answer-kind --shots --doubt --rounds --variant --repeats",
    "--language --probe --json",
    "--system --records --skip-bad-rows --encoding",
  ],
  import: ["--scorer --out"],
  report: ["--scorer --out --png --json --gate"],
  compare: ["--scorer --json --fail-on-regression --gate --max-lost --summary --junit"],
  show: ["--doubt --only --scorer --json"],
  review: ["--sample --seed --json"],
  paper: ["--out --runs --png"],
};

const program = createProgram();
const commands = [program, ...program.commands];

function helpOf(command: Command, width: number) {
  let text = "";
  command.configureOutput({
    writeOut: (piece) => {
      text += piece;
    },
    getOutHelpWidth: () => width,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return text;
}

test.each(Object.entries(RELEASED))("%s keeps every flag that was released", (name, lines) => {
  const flags = commands.find((command) => command.name() === name)?.options.map(({ long }) => long);
  expect(flags).toBeDefined();
  expect(lines.flatMap((line) => line.split(" ")).filter((flag) => !flags?.includes(flag))).toEqual([]);
});

test.each([40, 60, 80])("help opens with an example, and its options fit %i columns", (width) => {
  for (const command of commands) {
    const help = helpOf(command, width);
    expect(help).toMatch(/^Example:\n {2}olympiq /);
    const lines = help.slice(help.indexOf("Usage:")).split("\n").slice(1);
    expect(lines.filter((line) => line.length > width)).toEqual([]);
  }
});

test("eval --help starts small, and says how to see every option", async () => {
  const [brief, all] = [await olympiq(["eval", "--help"]), await olympiq(["eval", "--help-all"])];
  expect([brief.code, all.code]).toEqual([0, 0]);
  expect(brief.stdout.match(/^ {2}--/gm).length).toBeLessThanOrEqual(12);
  expect(brief.stdout).toContain("olympiq eval --help-all");
  for (const { long } of commands.find((command) => command.name() === "eval").options)
    expect(all.stdout).toContain(`  ${long}`);
  expect((await olympiq(["eval", "--conccurency", "2"])).stderr).toContain("Did you mean --concurrency?");
});

test("docs/commands.md matches the program (npm run docs updates it)", async () => {
  const sections = commands.map((command) => {
    // Its own --help leaves options out.
    command.configureHelp({
      ...command.configureHelp(),
      formatHelp: Help.prototype.formatHelp,
      showGlobalOptions: false,
    });
    const title = command.parent ? `olympiq ${command.name()}` : "olympiq";
    return `## ${title}\n\n\`\`\`text\n${helpOf(command, 100)}\`\`\`\n`;
  });
  const head =
    "# Commands\n\nThis page is generated from `--help`, and for `eval` from `--help-all`. To change it, edit `src/cli/` and run `npm run docs`.\n";
  await expect([head, ...sections].join("\n")).toMatchFileSnapshot("../../docs/commands.md");
});
