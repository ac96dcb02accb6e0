// npm run bench: olympiq, the floor and two peers on the same calls to one loopback server.

import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { decisionTable } from "./decisions.js";
import { isIsolated, isolate } from "./isolate.js";
import { combine, type Measurement, measure } from "./measure.js";
import { AT_ONCE, type Contestant, inspect, promptfoo } from "./peers.js";
import type { Round, Tally } from "./server.js";
import { built, count, OLYMPIQ, scratchFolder, writeWork } from "./setup.js";
import { sizeTargets } from "./size.js";
import { cells, machine, ratio, type Target, table, targetTable } from "./tables.js";
import { readWork } from "./work.js";

const SLOW_MS = 200;
const LATENCIES = [SLOW_MS, 0];
const START_REPEATS = 15;
const FIXED = ["--concurrency", `${AT_ONCE}`];

function olympiq(label: string, flags: string[], models = 1): Contestant {
  return {
    label: () => label,
    models,
    command: ({ origin, models }) => ({
      program: process.execPath,
      args: [
        OLYMPIQ,
        "eval",
        "--quiet",
        "--base-url",
        `${origin}/v1`,
        ...models.flatMap((name) => ["--model", name]),
        ...flags,
      ],
    }),
  };
}

const floor: Contestant = {
  label: () => "Plain node:http, the floor",
  command: ({ work, origin, models }) => ({
    program: process.execPath,
    args: [built("contestants/floor.js"), work, `${origin}/v1`, ...models, `${AT_ONCE}`],
  }),
};

const CONTESTANTS = {
  floor,
  olympiq: olympiq(`olympiq \`--concurrency ${AT_ONCE}\``, FIXED),
  defaults: olympiq("olympiq, defaults", []),
  tenfold: olympiq(`olympiq \`--concurrency ${AT_ONCE}\`, ten models`, FIXED, 10),
  promptfoo,
  inspect,
};
type Part = keyof typeof CONTESTANTS;
const PARTS = Object.keys(CONTESTANTS) as Part[];

const options = new Command("npm run bench --")
  .addOption(new Option("--only <parts...>", "run only these").choices([...PARTS, "help", "size", "decisions"]))
  .option("--no-peers", "leave out promptfoo and Inspect")
  .option("--baseline <main.js>", "another build, to set the size cases' CPU time against")
  .option("--repeats <n>", "runs of the floor and olympiq", count, 3)
  .option("--peer-repeats <n>", "runs of each peer", count, 1)
  .parse()
  .opts<{ only?: string[]; baseline?: string; peers: boolean; repeats: number; peerRepeats: number }>();

const wanted = (part: string): boolean => options.only?.includes(part) ?? true;
const chosen = PARTS.filter((part) => wanted(part) && (options.peers || !CONTESTANTS[part].install));
for (const part of chosen) CONTESTANTS[part].install?.();
isolate();

const scratch = scratchFolder();
const work = writeWork(scratch);
const server = fork(built("server.js"), [work]);
server.on("exit", (code) => code === 0 || process.exit(1));
const origin = `http://127.0.0.1:${(await once(server, "message"))[0]}`;

async function nextRound(round: Round): Promise<Tally> {
  server.send(round);
  return (await once(server, "message"))[0];
}

async function race(part: Part, latencyMs: number): Promise<Measurement & Tally> {
  const contestant = CONTESTANTS[part];
  const models = Array.from({ length: contestant.models ?? 1 }, (_, index) => `bench-${index}`);
  const folder = mkdtempSync(join(scratch, `${part}-`));
  const command = contestant.command({ work, origin, models, folder });
  // No key or setting of the user's reaches a contestant.
  const env = { PATH: process.env.PATH, HOME: folder, USERPROFILE: folder, ...command.env };
  await nextRound({ latencyMs, models });
  const { stdout, ...measured } = await measure({ ...command, env }, folder);
  const tally = await nextRound({ latencyMs, models: [] });
  if (tally.missing + tally.unexpected > 0) {
    const fault = `${tally.missing} calls are missing, and ${tally.unexpected} were not expected`;
    throw new Error(`${part} did not do the same work: ${fault}.\n${stdout.slice(-2000)}`);
  }
  console.error(`${part} at ${latencyMs} ms: ${cells(measured).join(", ")}, ${tally.mostAtOnce} at once`);
  return { ...measured, ...tally };
}

const runs: (Measurement & Tally & { part: Part; latencyMs: number })[] = [];
// Contestants take turns, so that a slow spell of the machine does not fall on one alone.
for (let repeat = 0; repeat < Math.max(options.repeats, options.peerRepeats); repeat++) {
  for (const latencyMs of LATENCIES) {
    for (const part of chosen) {
      if (repeat >= (CONTESTANTS[part].install ? options.peerRepeats : options.repeats)) continue;
      // Waiting would hide any growth in olympiq's own cost.
      if (part === "tenfold" && latencyMs > 0) continue;
      runs.push({ part, latencyMs, ...(await race(part, latencyMs)) });
    }
  }
}
server.disconnect();

const starts: Record<"node" | "help", Measurement[]> = { node: [], help: [] };
for (let repeat = 0; wanted("help") && repeat < START_REPEATS; repeat++) {
  starts.node.push(await measure({ program: process.execPath, args: ["-e", ""], env: {} }, scratch));
  starts.help.push(await measure({ program: process.execPath, args: [OLYMPIQ, "--help"], env: {} }, scratch));
}
const [bare, help] = [combine(starts.node), combine(starts.help)];

function result(part: Part, latencyMs: number): Measurement | undefined {
  const own = runs.filter((run) => run.part === part && run.latencyMs === latencyMs);
  return own.length > 0 ? combine(own) : undefined;
}

function timeTarget(name: string, a: Part, b: Part, latencyMs: number, bound: Target["bound"]): Target {
  return { name, value: ratio(result(a, latencyMs), result(b, latencyMs)), unit: "×", bound };
}

const peaks = runs.filter(({ part }) => part === "olympiq" || part === "defaults");
const targets: Target[] = [
  timeTarget(`Time over the floor's, \`--concurrency ${AT_ONCE}\`, 200 ms`, "olympiq", "floor", SLOW_MS, [
    "at most",
    1.1,
  ]),
  timeTarget("Time over the floor's, defaults, 200 ms", "defaults", "floor", SLOW_MS, ["at most", 1.25]),
  timeTarget("Faster than promptfoo, no latency", "promptfoo", "olympiq", 0, ["at least", 10]),
  timeTarget("Faster than Inspect, no latency", "inspect", "olympiq", 0, ["at least", 10]),
  {
    name: "Peak memory, one model",
    value: combine(peaks).megabytes ?? Number.NaN,
    unit: " MB",
    bound: ["at most", 150],
  },
  timeTarget("Time for ten times the work", "tenfold", "olympiq", 0, ["at most", 10]),
  {
    name: "Memory for ten times the work",
    value: (result("tenfold", 0)?.megabytes ?? Number.NaN) / (result("olympiq", 0)?.megabytes ?? Number.NaN),
    unit: "×",
    bound: ["at most", 2],
  },
  { name: "`--help` over bare `node`", value: ratio(help, bare), unit: "×", bound: ["at most", 3] },
  ...(wanted("size") ? await sizeTargets(scratch, options.baseline && resolve(options.baseline)) : []),
];

const rows = chosen.map((part) => [
  CONTESTANTS[part].label(),
  ...LATENCIES.flatMap((latencyMs) => cells(result(part, latencyMs))),
  `${Math.max(...runs.filter((run) => run.part === part).map(({ mostAtOnce }) => mostAtOnce))}`,
]);
const milliseconds = ({ seconds }: Measurement): string => `${(seconds * 1000).toFixed(0)} ms`;
const notes = [
  `${readWork(work).length} conversations on ${machine()}, ${isIsolated() ? "in a network namespace" : "with a proxy sink"}.`,
  `Runs: ${options.repeats} of the floor and olympiq, ${options.peerRepeats} of each peer.`,
  wanted("help") ? `\`--help\` takes ${milliseconds(help)}, and bare \`node\` ${milliseconds(bare)}.` : "",
];
const header = ["Program", "Wall, 200 ms", "Peak memory", "Wall, no latency", "Peak memory", "Most calls at once"];
const decisions = wanted("decisions") ? [decisionTable(scratch)] : [];
console.log([notes.join("\n").trim(), table(header, rows), targetTable(targets), ...decisions].join("\n\n"));
