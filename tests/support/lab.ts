import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, olympiq, readCsv } from "./cli.js";
import { QUIZ } from "./quiz.js";

/** A folder with quiz.csv, and a loopback model named "m" whose run is named "run" unless the test says otherwise. */
export async function quizLab(handler, files: Record<string, string> = {}) {
  const lab = await bench(handler);
  const write = (name, text) => writeFileSync(join(lab.cwd, name), text);
  for (const [name, text] of Object.entries({ "quiz.csv": QUIZ, ...files })) write(name, text);
  const url = `${lab.server.url}/v1`;
  const command = (...args) => olympiq(args, lab.cwd);
  const argsFor = (...args) => [
    ...["eval", "--model", "m", "--base-url", url, "--quiet"],
    ...(args.includes("--dataset") ? [] : ["--dataset", "quiz.csv"]),
    ...(args.includes("--name") ? [] : ["--name", "run"]),
    ...args,
  ];
  const path = (file, name = "run") => join(lab.cwd, "results", "m", name, file);
  return {
    cwd: lab.cwd,
    calls: lab.server.calls,
    url,
    write,
    command,
    argsFor,
    path,
    run: (...args) => command(...argsFor(...args)),
    csv: (file, name = "run") => readCsv(path(file, name)),
    read: (...parts) => readFileSync(join(lab.cwd, ...parts), "utf8"),
    shown: async (...args) =>
      (await command("show", "results/m/run", "--json", ...args)).stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

/** What the user has said in a call. */
export const userTurns = ({ messages }) => messages.filter(({ role }) => role === "user").map(({ content }) => content);
