import type { ImportOptions } from "../api/import.js";
import { importPublished } from "../api/import.js";
import { showCount } from "../core/format.js";
import { EXIT, print, printError } from "./print.js";

export function runImport(options: ImportOptions): void {
  const { runs, problems } = importPublished(options);
  for (const { run, added } of runs) {
    const news = added > 0 ? `${showCount(added)} replies added` : "already imported";
    print(`${run.folder}: ${news}${run.plan.complete ? "" : ", incomplete"}`);
  }
  problems.forEach(printError);
  if (problems.length > 0) process.exitCode = EXIT.badInput;
}
