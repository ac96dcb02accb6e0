import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "../src/files/cache.js";
import { packagePath } from "../src/files/package.js";
import { proxySink } from "./isolate.js";
import type { Command } from "./measure.js";
import { built } from "./setup.js";
import { readWork, SETTINGS } from "./work.js";

export const AT_ONCE = 64;

export interface Run {
  work: string;
  origin: string;
  models: string[];
  /** New and empty. It is also the contestant's home, so that nothing is kept between runs. */
  folder: string;
}

export interface Contestant {
  label(): string;
  models?: number;
  /** Only peers have it. It does nothing once they are installed. */
  install?(): void;
  command(run: Run): Command;
}

const PEERS = `${cacheFolder(process.env)}-bench`;
const LOUD = { stdio: ["ignore", 2, 2] } satisfies Parameters<typeof execSync>[1];

function installOnce(folder: string, install: () => void): void {
  const done = join(folder, ".installed");
  if (existsSync(done)) return;
  console.error(`Installing into ${folder}`);
  mkdirSync(folder, { recursive: true });
  install();
  writeFileSync(done, "");
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
/** From 0.122 it needs Node 22.22. */
const PROMPTFOO_RELEASE = major > 22 || (major === 22 && minor >= 22) ? "latest" : "0.121";
const PROMPTFOO = join(PEERS, `promptfoo-node${major}`);

function promptfooManifest(): { version: string; bin: { promptfoo: string } } {
  return JSON.parse(readFileSync(join(PROMPTFOO, "node_modules", "promptfoo", "package.json"), "utf8"));
}

export const promptfoo: Contestant = {
  label: () => `promptfoo ${promptfooManifest().version}`,
  install: () =>
    installOnce(PROMPTFOO, () => {
      // Its dependencies' install scripts download browsers and runtimes that this work does not use.
      const flags = "--prefix . --ignore-scripts --no-audit --no-fund";
      execSync(`npm install ${flags} promptfoo@${PROMPTFOO_RELEASE}`, { ...LOUD, cwd: PROMPTFOO });
    }),
  command({ work, origin, models: [model], folder }) {
    copyFileSync(built("contestants/promptfoo-turns.js"), join(folder, "turns.mjs"));
    const config = {
      prompts: ["{{conversation}}"],
      providers: [{ id: `openai:chat:${model}`, config: { apiBaseUrl: `${origin}/v1`, apiKey: "none", ...SETTINGS } }],
      defaultTest: { provider: { id: `file://${join(folder, "turns.mjs")}` } },
      tests: readWork(work).map(({ messages, follow_ups }) => ({
        vars: { conversation: JSON.stringify({ messages, follow_ups }) },
        assert: [{ type: "icontains", value: "gold" }],
      })),
    };
    writeFileSync(join(folder, "config.json"), JSON.stringify(config));
    const main = join(PROMPTFOO, "node_modules", "promptfoo", promptfooManifest().bin.promptfoo);
    const flags = ["--no-cache", "--no-share", "--no-table", "--no-progress-bar"];
    return {
      program: process.execPath,
      args: [main, "eval", "--config", "config.json", "--max-concurrency", `${AT_ONCE}`, ...flags],
      env: {
        ...proxySink(origin),
        PROMPTFOO_FETCH_CONNECTIONS: `${AT_ONCE}`,
        PROMPTFOO_CONFIG_DIR: folder,
        PROMPTFOO_DISABLE_TELEMETRY: "1",
        PROMPTFOO_DISABLE_UPDATE: "1",
        PROMPTFOO_DISABLE_SHARING: "1",
        PROMPTFOO_DISABLE_REMOTE_GENERATION: "1",
        PROMPTFOO_DISABLE_DEBUG_LOG: "1",
      },
    };
  },
};

const INSPECT = join(PEERS, "inspect");
const WINDOWS = process.platform === "win32";
const PYTHON = join(INSPECT, WINDOWS ? "Scripts" : "bin", "python");
const INSPECT_VERSION = "from importlib.metadata import version; print(version('inspect-ai'))";

export const inspect: Contestant = {
  label: () => `Inspect ${execFileSync(PYTHON, ["-c", INSPECT_VERSION], { encoding: "utf8" }).trim()}`,
  install: () =>
    installOnce(INSPECT, () => {
      execFileSync(WINDOWS ? "python" : "python3", ["-m", "venv", INSPECT], LOUD);
      execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", "inspect-ai", "openai"], LOUD);
    }),
  command({ work, origin, models: [model], folder }) {
    copyFileSync(packagePath("bench", "contestants", "inspect_task.py"), join(folder, "study.py"));
    const flags = {
      "--model": `openai-api/bench/${model}`,
      "--max-connections": AT_ONCE,
      "--temperature": SETTINGS.temperature,
      "--max-tokens": SETTINGS.max_tokens,
      "--display": "none",
      "--ctl-server": "false",
      "-T": `work=${work}`,
    };
    return {
      program: join(dirname(PYTHON), "inspect"),
      args: ["eval", "study.py", "--no-log-realtime", ...Object.entries(flags).flat().map(String)],
      env: { ...proxySink(origin), BENCH_BASE_URL: `${origin}/v1`, BENCH_API_KEY: "none" },
    };
  },
};
