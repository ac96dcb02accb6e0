import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { InputError, messageOf, StopError } from "../../core/errors.js";
import type { ConnectOptions, Env, FlagPrefix } from "../../core/provider.js";
import { cacheFolder } from "../../files/cache.js";
import { withLock } from "../../store/lock.js";
import type { JinjaModule, Llama, LlamaModule } from "./llama.js";

const PACKAGE = "node-llama-cpp";
const VERSION = "3.22.3";
const PLATFORM = `${process.platform}-${process.arch}`;

/** The smallest prebuilt llama.cpp for each platform. A plain install adds 670 MB for CUDA and Vulkan. */
const BINARIES: Record<string, string> = {
  "linux-x64": "linux-x64",
  "linux-arm64": "linux-arm64",
  "linux-arm": "linux-armv7l",
  "linux-riscv64": "linux-riscv64",
  "darwin-arm64": "mac-arm64-metal",
  "darwin-x64": "mac-x64",
  "win32-x64": "win-x64",
  "win32-arm64": "win-arm64",
};

function serverAdvice(flagPrefix: FlagPrefix): string {
  return `Serve the model with llama.cpp or Ollama instead, and pass ${flagPrefix}base-url.`;
}

export type Runtime = LlamaModule & JinjaModule;

export function binaryPackage(flagPrefix: FlagPrefix = "--"): string {
  const binary = BINARIES[PLATFORM];
  if (!binary) throw new InputError(`Local models cannot run on ${PLATFORM}. ${serverAdvice(flagPrefix)}`);
  return `@${PACKAGE}/${binary}`;
}

/** Loads the user's own copy of node-llama-cpp, or else ours, which is installed on first use. */
export async function loadRuntime(env: Env, options: ConnectOptions): Promise<Runtime> {
  const entry = usersCopy() ?? createRequire(join(await cachedCopy(env, options), "package.json")).resolve(PACKAGE);
  const { getLlama }: LlamaModule = await import(pathToFileURL(entry).href);
  const { Template }: JinjaModule = createRequire(entry)("@huggingface/jinja");
  return { getLlama, Template };
}

/** Starts the prebuilt llama.cpp, which tells `onError` of its faults. */
export async function startLlama(
  runtime: Runtime,
  onError: (message: string) => void,
  flagPrefix: FlagPrefix = "--",
): Promise<Llama> {
  try {
    return await runtime.getLlama({
      // Apple silicon has only a Metal build. No layer is put on its GPU.
      gpu: PLATFORM === "darwin-arm64" ? "metal" : false,
      build: "never",
      skipDownload: true,
      progressLogs: false,
      // No limit here: the context sets the number.
      maxThreads: 0,
      logLevel: "error",
      logger: (_level, message) => onError(message),
    });
  } catch (error) {
    throw new StopError(
      `The prebuilt llama.cpp does not load on this system (${firstLine(error)}). ${serverAdvice(flagPrefix)}`,
    );
  }
}

function usersCopy(): string | undefined {
  try {
    const entry = createRequire(import.meta.url).resolve(PACKAGE);
    const manifest = readFileSync(join(dirname(entry), "..", "package.json"), "utf8");
    const { version } = z.object({ version: z.string() }).parse(JSON.parse(manifest));
    const sameMajor = version.split(".")[0] === VERSION.split(".")[0];
    return sameMajor && version.localeCompare(VERSION, "en", { numeric: true }) >= 0 ? entry : undefined;
  } catch {
    return undefined;
  }
}

async function cachedCopy(env: Env, options: ConnectOptions): Promise<string> {
  const folder = join(cacheFolder(env), "runtime", `${PACKAGE}-${VERSION}-${PLATFORM}`);
  const isInstalled = (): boolean => existsSync(join(folder, "node_modules", PACKAGE, "package.json"));
  if (isInstalled()) return folder;
  await withLock(folder, options, async () => {
    if (isInstalled()) return;
    const message = `Installing ${PACKAGE} ${VERSION} (about 90 MB) with npm, once, into ${folder}`;
    options.onEvent({ type: "notice", message });
    const staging = await mkdtemp(`${folder}.part-`);
    try {
      const dependencies = { [PACKAGE]: VERSION, [binaryPackage()]: VERSION };
      await writeFile(join(staging, "package.json"), JSON.stringify({ private: true, dependencies }));
      await npmInstall(staging, env, options.signal);
      await rm(folder, { recursive: true, force: true });
      await rename(staging, folder);
    } finally {
      await rm(staging, { recursive: true, force: true, maxRetries: 3 });
    }
  });
  return folder;
}

/** Under `npm start`, npm_* variables describe the outer project. Only the network settings are passed on. */
const NETWORK_SETTING =
  /^npm_config_(.*registry|(https?[_-])?proxy|noproxy|ca|cafile|cert|key|strict[_-]ssl|cache|userconfig|globalconfig|(prefer[_-])?offline|fetch.*|_auth.*|\/\/.*)$/i;

// Without install scripts, nothing can fetch or compile llama.cpp.
const INSTALL =
  "install --prefix . --global=false --omit=optional --ignore-scripts --no-audit --no-fund --loglevel=error";

async function npmInstall(cwd: string, env: Env, signal: AbortSignal): Promise<void> {
  const kept = Object.entries(env).filter(([name]) => !/^npm_/i.test(name) || NETWORK_SETTING.test(name));
  const options = { cwd, env: Object.fromEntries(kept), signal, windowsHide: true };
  // On Windows npm is a batch file, which only a shell can start.
  const npm =
    process.platform === "win32"
      ? spawn(`npm ${INSTALL}`, { ...options, shell: true })
      : spawn("npm", INSTALL.split(" "), options);
  let output = "";
  npm.stdout.resume();
  npm.stderr.on("data", (chunk) => {
    output += chunk;
  });
  npm.on("error", (error) => {
    output ||= messageOf(error);
  });
  const status = await new Promise((resolve) => npm.on("close", resolve));
  if (status === 0) return;
  const reason = firstLine(output) || `npm ended with status ${status}`;
  throw new StopError(
    `Cannot install ${PACKAGE}, which runs local models (${reason}). ` +
      `Check npm and the network and run the command again, or install ${PACKAGE}@${VERSION} beside olympiq.`,
  );
}

export function askedThreads(env: Env): number | undefined {
  if (!env.OLYMPIQ_THREADS) return undefined;
  if (!/^[1-9]\d{0,2}$/.test(env.OLYMPIQ_THREADS)) {
    throw new InputError(`OLYMPIQ_THREADS is "${env.OLYMPIQ_THREADS}". Set it to a whole number from 1 to 999.`);
  }
  return Number(env.OLYMPIQ_THREADS);
}

/** llama.cpp's threads spin while they wait for each other, so one too many slows it badly. */
export function defaultThreads(physicalCores: number): number {
  // Two hardware threads still beat one when they share a core, as on a small virtual machine.
  return Math.min(Math.max(2, physicalCores), availableParallelism(), containerCores());
}

/** A container's CPU quota, which Node 20 does not count. */
function containerCores(): number {
  const read = (file: string): string => {
    try {
      return readFileSync(`/sys/fs/cgroup/${file}`, "utf8");
    } catch {
      return "";
    }
  };
  const limit = read("cpu.max") || `${read("cpu/cpu.cfs_quota_us")} ${read("cpu/cpu.cfs_period_us")}`;
  const [quota = 0, period = 0] = limit.split(/\s+/).map(Number);
  return quota > 0 && period > 0 ? Math.max(1, Math.floor(quota / period)) : Number.POSITIVE_INFINITY;
}

/** Errors from llama.cpp, chat templates and npm run to many lines, and our messages have one. */
export function firstLine(error: unknown): string {
  return messageOf(error).trim().split(/\r?\n/)[0] ?? "";
}
