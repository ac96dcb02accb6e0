/** Fetches the authors' repository with git, and keeps its files in the cache. */
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { codeOf, InputError, messageOf, StopError } from "../../../core/errors.js";
import { singleLine } from "../../../core/format.js";
import type { Env } from "../../../core/provider.js";
import { digest } from "../../../core/request.js";
import { cacheFolder } from "../../../files/cache.js";
import { packagePath } from "../../../files/package.js";
import { prepareFolder } from "../../../files/write.js";
import { findPublished } from "./published.js";

const AUTHORS = { url: "https://github.com/c-juhwan/olympics_analysis.git", commit: "71b12c6" };

/** In a copy of that commit, which is then never fetched again. */
const PINNED = ".pinned";

const GIT_URL = /^(?:[a-z][\w+.-]*:\/\/|[\w.-]+@[\w.-]+:)/i;

/** A stalled transfer must end, and the files must be the same on every system. */
const GIT_SETTINGS = ["http.lowSpeedLimit=1000", "http.lowSpeedTime=30", "core.autocrlf=false", "core.symlinks=false"];

const withoutPassword = (text: string): string => text.replace(/(?<=:\/\/)[^/\s]*@/g, "");

async function git(env: Env, ...args: string[]): Promise<string> {
  const settings = GIT_SETTINGS.flatMap((setting) => ["-c", setting]);
  // Inside a git hook these would turn the command on the user's own repository.
  const own = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined, GIT_TERMINAL_PROMPT: "0" };
  const { stdout } = await promisify(execFile)("git", [...settings, ...args], { env: { ...env, ...own } });
  return stdout.trim();
}

function reasonFor(error: unknown): string {
  if (codeOf(error) === "ENOENT") return "git is not installed";
  const message = messageOf(error);
  return withoutPassword(singleLine(/^fatal: (.*)/m.exec(message)?.[1] ?? message));
}

/** Fills `folder`, and gives the commit that it then holds. */
async function clone(url: string, folder: string, env: Env): Promise<string> {
  await git(env, "clone", "--quiet", "--", url, folder);
  try {
    await git(env, "-C", folder, "checkout", "--quiet", AUTHORS.commit, "--");
    writeFileSync(join(folder, PINNED), "");
    return AUTHORS.commit;
  } catch {
    if (url === AUTHORS.url) throw new Error(`it has no commit ${AUTHORS.commit}`);
    return `${await git(env, "-C", folder, "rev-parse", "--short", "HEAD")}, as it has no ${AUTHORS.commit}`;
  } finally {
    rmSync(join(folder, ".git"), { recursive: true, force: true });
  }
}

async function fetchRepository(url: string, env: Env, tell: (message: string) => void): Promise<string> {
  const name = withoutPassword(url);
  const parent = join(cacheFolder(env), "paper");
  const folder = join(parent, digest(name).slice(0, 12));
  if (existsSync(join(folder, PINNED))) {
    tell(`Using ${name} at ${AUTHORS.commit}, from ${folder}.`);
    return folder;
  }
  prepareFolder(parent, "OLYMPIQ_CACHE");
  const draft = mkdtempSync(`${folder}-`);
  try {
    tell(`Fetching ${name} with git, into ${folder}.`);
    tell(`Using commit ${await clone(url, draft, env)}.`);
    // Another command may have fetched it meanwhile, and be reading it.
    if (existsSync(join(folder, PINNED))) return folder;
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } catch (error) {
    const failure = `Cannot fetch ${name}: ${reasonFor(error).replace(/\.$/, "")}.`;
    if (!existsSync(folder)) {
      throw new StopError(
        `${failure} The ready-made tables are in ${packagePath("results", "paper")}. To make them again, name a copy of the repository: olympiq paper FOLDER`,
      );
    }
    tell(`${failure} Using the copy that was fetched earlier.`);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** The authors' answer files, from a folder, a git URL or else their own repository. */
export async function answerFilesIn(
  source: string | undefined,
  env: Env,
  tell: (message: string) => void,
): Promise<string[]> {
  if (source === undefined || GIT_URL.test(source))
    return findPublished(await fetchRepository(source ?? AUTHORS.url, env, tell));
  if (!statSync(source, { throwIfNoEntry: false })) {
    throw new InputError(
      `${source}: no such folder. Name a copy of the authors' repository or its git URL, or leave it out.`,
    );
  }
  const isBareRepository = ["HEAD", "objects"].every((name) => existsSync(join(source, name)));
  return findPublished(isBareRepository ? await fetchRepository(resolve(source), env, tell) : source);
}
