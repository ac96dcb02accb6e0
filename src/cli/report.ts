import { type ReportOptions, report, type WrittenReport } from "../api/report.js";
import { figuresJson } from "../outputs/figures.js";
import { PRESENTATIONS } from "../outputs/report.js";
import { REPORT_ANALYSES, SYNTHESES } from "../registry.js";
import type { Block } from "../render/table.js";
import { printJson, printNote } from "./print.js";
import { printBlocks, reportGates } from "./results.js";

function describe(written: WrittenReport): Block[] {
  const overviews = PRESENTATIONS.flatMap((each) => each.overview?.(written) ?? []);
  return [...overviews, `Wrote ${written.files.length} files to ${written.out}. Start with report.html.`];
}

function toJson(written: WrittenReport): object {
  const { scorer, cohorts, out, files, gates } = written;
  const runs = cohorts.flatMap(({ entries }) =>
    entries.map((entry) => {
      const { plan, experiment, folder } = entry.run;
      const about = {
        model: plan.model,
        experiment,
        folder,
        complete: plan.complete,
        cohort: entry.conditions,
        label: entry.label,
        notes: entry.notes,
        differs: entry.differs,
        gates: gates[entry.label],
      };
      return Object.assign(about, figuresJson(entry), ...REPORT_ANALYSES.map((analysis) => analysis.json?.(entry)));
    }),
  );
  return Object.assign({ scorer, out, files, runs }, ...SYNTHESES.map((synthesis) => synthesis.json?.(written)));
}

export async function runReport(
  folders: string[],
  { json, ...flags }: ReportOptions & { json?: boolean },
): Promise<void> {
  const written = await report({ ...flags, folders: folders.length > 0 ? folders : undefined });
  if (json) printJson(toJson(written), 2);
  else printBlocks(describe(written));
  for (const warning of written.warnings) printNote(`warning: ${warning}`);
  for (const [label, gates] of Object.entries(written.gates)) reportGates(label, gates);
}
