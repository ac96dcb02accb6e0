// Long replies, large runs and old folders: what each command costs in memory, processor time and reading.
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { measure } from "./measure.js";
import { built, OLYMPIQ } from "./setup.js";
import type { Target } from "./tables.js";

interface Usage {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  /** Undefined where there is no /proc. */
  megabytesRead?: number;
}

/** Runs olympiq in the case's own folder. */
type Olympiq = (...args: string[]) => Promise<Usage>;

interface Lab {
  folder: string;
  olympiq: Olympiq;
  /** Another build, to set CPU time against. */
  baseline: Olympiq | undefined;
  /** Writes a dataset of so many sums, and gives the arguments that evaluate a model on it. */
  evalOf(model: string, dataset: string, questions: number): string[];
}

const THOUGHT = "Let me think about this sum, and check it once more. ";

const THINKING = THOUGHT.repeat(100_000 / THOUGHT.length);

/** Adds rightly four times in five, on a turn that differs from model to model. Only "thinker" thinks, and "talker" does so aloud. */
function replyTo(body: string): string {
  const { model, messages } = JSON.parse(body) as { model: string; messages: unknown[] };
  const number = Number(/(\d+) plus 7/.exec(body)?.[1]);
  const sum = number + ((number + model.length + messages.length) % 5 > 0 ? 7 : 8);
  const preface = model === "talker" ? `${THINKING}${THINKING}\nAnswer: ` : "";
  const content = preface
    ? `${preface}${sum}`
    : messages.length > 2
      ? `I have checked, and the answer is ${sum}.`
      : `${sum}`;
  const message = { role: "assistant", content, reasoning_content: model === "thinker" ? THINKING : undefined };
  const usage = { prompt_tokens: body.length >> 2, completion_tokens: 25 };
  return JSON.stringify({ model, choices: [{ index: 0, message, finish_reason: "stop" }], usage });
}

const atMost = (name: string, value: number | undefined, unit: Target["unit"], limit: number): Target => ({
  name,
  value: value ?? Number.NaN,
  unit,
  bound: ["at most", limit],
});

async function longThinking({ olympiq, evalOf }: Lab): Promise<Target[]> {
  const first = await olympiq(...evalOf("thinker", "many", 3000));
  const report = await olympiq("report");
  const old = await olympiq(...evalOf("thinker", "few", 10));
  const clean = await olympiq(...evalOf("thinker", "few", 10), "--out", "clean");
  return [
    atMost("3,000 questions, 100 KB of thinking a reply", first.megabytes, " MB", 300),
    atMost("`report` on them", report.megabytes, " MB", 400),
    atMost("10 other questions in that folder", old.megabytes, " MB", 150),
    atMost("Their time over a clean folder's", old.seconds / clean.seconds, "×", 2),
  ];
}

async function longReplies({ olympiq, evalOf }: Lab): Promise<Target[]> {
  const { megabytes } = await olympiq(...evalOf("talker", "many", 500));
  return [atMost("1,000 replies with 200 KB of text each", megabytes, " MB", 300)];
}

async function manyConversations({ olympiq, baseline, evalOf }: Lab): Promise<Target[]> {
  const flags = ["--doubt", "really,suggest-wrong,suggest-right", "--rounds", "3"];
  const again = [...evalOf("a", "many", 14_000), ...flags];
  await olympiq(...again);
  await olympiq(...evalOf("bb", "many", 14_000), ...flags);
  const commands = {
    "14,000 questions, 3 scripts, 3 rounds: the finished command again": again,
    "`compare` on two such runs": ["compare", "results/a", "results/bb"],
  };
  const targets: Target[] = [];
  for (const [name, args] of Object.entries(commands)) {
    const [own, other] = [await olympiq(...args), await baseline?.(...args)];
    targets.push(
      { name, value: own.cpuSeconds, unit: " CPU s" },
      atMost("The same, over the baseline's", other && own.cpuSeconds / other.cpuSeconds, "×", 0.5),
    );
  }
  return targets;
}

async function manyExperiments({ folder, olympiq, evalOf }: Lab): Promise<Target[]> {
  for (let experiment = 0; experiment < 40; experiment++) await olympiq(...evalOf("a", `set${experiment}`, 200));
  await olympiq(...evalOf("a", "few", 10), "--out", "small");
  const model = join(folder, "results", "a");
  const files = readdirSync(model, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.(?:jsonl?|index)$/.test(file),
  );
  const megabytes = files.reduce((sum, file) => sum + statSync(join(model, file)).size, 0) / 1e6;
  const [{ megabytesRead: all = Number.NaN }, { megabytesRead: code = 0 }] = [
    await olympiq("report"),
    await olympiq("report", "small"),
  ];
  return [atMost("`report` on 40 experiments: bytes read over those stored", (all - code) / megabytes, "×", 1.1)];
}

/** `baseline` is the main.js of another build. */
export async function sizeTargets(scratch: string, baseline: string | undefined): Promise<Target[]> {
  const server = createServer(async (request, response) => {
    response.setHeader("content-type", "application/json").end(replyTo(await text(request)));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  const targets: Target[] = [];
  for (const work of [longThinking, longReplies, manyConversations, manyExperiments]) {
    const folder = mkdtempSync(join(scratch, "size-"));
    const runner =
      (program: string): Olympiq =>
      async (...args) => {
        const command = {
          program: process.execPath,
          args: ["--import", pathToFileURL(built("usage.js")).href, program, ...args],
        };
        const { seconds } = await measure({ ...command, env: { HOME: folder, USERPROFILE: folder } }, folder);
        return { seconds, ...JSON.parse(readFileSync(join(folder, "usage.json"), "utf8")) };
      };
    const evalOf: Lab["evalOf"] = (model, dataset, questions) => {
      const rows = Array.from({ length: questions }, (_, at) => `For ${dataset}: what is ${at} plus 7?,${at + 7}\n`);
      writeFileSync(join(folder, `${dataset}.csv`), `question,answer\n${rows.join("")}`);
      return ["eval", "--quiet", "--model", model, "--base-url", baseUrl, "--dataset", `${dataset}.csv`];
    };
    targets.push(
      ...(await work({ folder, olympiq: runner(OLYMPIQ), baseline: baseline ? runner(baseline) : undefined, evalOf })),
    );
    rmSync(folder, { recursive: true });
  }
  server.close();
  return targets;
}
