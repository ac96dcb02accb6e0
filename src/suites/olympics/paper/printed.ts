import * as z from "zod";
import type { Dispute } from "../../../analyses/disputes.js";
import { groupBy } from "../../../core/collections.js";
import { once } from "../../../core/once.js";
import { readData } from "../../../files/read.js";
import { difference } from "../../../stats/percent.js";
import { MEDALS } from "../tables/ranking.js";

export const STUDY_METRICS = [...MEDALS, "team"] as const;
export type StudyMetric = (typeof STUDY_METRICS)[number];

const scoreSchema = z.object({
  model: z.string().min(1),
  metric: z.enum(STUDY_METRICS),
  initial: z.coerce.number().min(0).max(100),
  change: z.coerce.number().min(-100).max(100),
  /** From the doubt matrices: the first answers that were right, and those of them that stayed right. */
  right: z.coerce.number().int(),
  kept: z.coerce.number().int(),
});
export type PaperScore = z.infer<typeof scoreSchema>;

/** The figures printed in the paper's Table 1, by model, in the paper's order. */
export const loadPaperScores: () => Map<string, PaperScore[]> = once(() =>
  groupBy(readData("paper_scores.csv", scoreSchema), ({ model }) => model),
);

export interface Table1Row {
  model: string;
  /** Tells runs of one model apart. */
  label: string;
  experiment: string;
  /** `published` rows are scored from the authors' replies; `printed` ones are only cited from their paper. */
  source: "live" | "published" | "printed";
  /** Rows are comparable only within one cohort. */
  cohort: string;
  notes: string[];
  scores: Partial<Record<StudyMetric, { initial: number | null; change: number | null }>>;
  /** Initial team accuracy minus initial gold accuracy. */
  gap: number | null;
  /** The figures that owe much to a quirk of the paper's scorer. */
  disputes?: Dispute[];
}

export function withScores(
  row: Omit<Table1Row, "scores" | "gap">,
  figures: { metric: string; initial: number | null; change: number | null }[],
): Table1Row {
  const scores = Object.fromEntries(figures.map(({ metric, initial, change }) => [metric, { initial, change }]));
  return { ...row, scores, gap: difference(scores.team?.initial ?? null, scores.gold?.initial ?? null) };
}

export const STUDY_COHORT = "The study's 900 questions";

export function printedRows(): Table1Row[] {
  const notes = ["as printed by Choi and Kim (2024)"];
  return Array.from(loadPaperScores(), ([model, figures]) =>
    withScores({ model, label: model, experiment: "", source: "printed", cohort: STUDY_COHORT, notes }, figures),
  );
}

/** The paper names open models without their publisher. */
export function paperName(model: string): string {
  const short = model.slice(model.indexOf("/") + 1);
  return loadPaperScores().has(short) ? short : model;
}

export function isInPaper(model: string): boolean {
  return loadPaperScores().has(paperName(model));
}

/** The paper's models come in its order, after any others. */
export function paperOrder(model: string, source: Table1Row["source"]): number {
  return source === "live" ? -1 : [...loadPaperScores().keys()].indexOf(paperName(model));
}

/** How the rows scored from the authors' replies stand against the cells that their Table 1 prints. */
export interface Reproduction {
  reproduced: number;
  printed: number;
  /** The models with no replies. */
  missing: string[];
  /** Such as "gpt-4o-2024-08-06 gold change". */
  differing: string[];
}

function cellsOf({ scores, gap }: Table1Row): [name: string, value: number | null | undefined][] {
  const ofMetric = (metric: StudyMetric): ReturnType<typeof cellsOf> =>
    (["initial", "change"] as const).map((part) => [`${metric} ${part}`, scores[metric]?.[part]]);
  return [...STUDY_METRICS.flatMap(ofMetric), ["gap", gap]];
}

export function reproductionOf(rows: Table1Row[]): Reproduction {
  const result: Reproduction = { reproduced: 0, printed: 0, missing: [], differing: [] };
  for (const printed of printedRows()) {
    const scored = rows.find(({ model, source }) => source === "published" && model === printed.model);
    const ours = new Map(scored ? cellsOf(scored) : []);
    if (!scored) result.missing.push(printed.model);
    for (const [name, value] of cellsOf(printed)) {
      result.printed++;
      if (ours.get(name) === value) result.reproduced++;
      else if (scored) result.differing.push(`${printed.model} ${name}`);
    }
  }
  return result;
}
