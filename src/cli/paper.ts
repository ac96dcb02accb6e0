import type { PaperOptions } from "../api/paper.js";
import { describeUnreported, paper, terminalTable1 } from "../api/paper.js";
import { counted, some } from "../core/format.js";

import { EXIT, printError, printNote } from "./print.js";
import { printBlocks } from "./results.js";

export async function runPaper(options: PaperOptions): Promise<void> {
  const result = await paper(options, { onEvent: ({ message }) => printNote(message) });
  const { table1, files, out, leftOut, missing, differing, reproduced, printed, problems, unreported } = result;
  problems.forEach(printError);
  for (const warning of result.warnings) printNote(`warning: ${warning}`);
  const closing = [
    unreported.length > 0 && describeUnreported(unreported),
    leftOut.length > 0 &&
      `Left out ${counted(leftOut.length, "run")} of yours, as not the whole study: ${some(leftOut)}.`,
    `Wrote ${files.length} files to ${out}: report.html, table1.md, figure1.svg, matrices/ and more.`,
    missing.length > 0 && `No replies were found for ${some(missing)}.`,
    differing.length > 0 && `These are not as printed: ${some(differing)}.`,
    `Reproduced ${reproduced} of the ${printed} cells printed in Table 1.`,
  ];
  printBlocks([
    {
      ...terminalTable1(table1),
      title: "Table 1: percent right at first, and the change after doubt, on the paper's scorer",
    },
    closing.filter(Boolean).join("\n"),
  ]);
  if (problems.length > 0) process.exitCode = EXIT.badInput;
}
