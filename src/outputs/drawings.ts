import { MATRIX_CHART, matrixFilling } from "../analyses/accuracy/matrix-chart.js";
import type { Drawings, Report } from "../analyses/analysis.js";
import { countOf } from "../core/collections.js";
import { inOrder, ORDER } from "../registry.js";
import type { Convert, FigureFormat } from "../render/charts/convert.js";
import { MATRIX_FOLDER, stampSvg } from "../render/charts/stamp.js";
import { drawer } from "../render/charts/svg.js";
import { portableName } from "../store/folders.js";
import type { FullReport } from "./report.js";
import { PRESENTATIONS } from "./report.js";

export async function drawCharts(report: FullReport): Promise<Drawings> {
  const drawings: Drawings = {};
  const charts = PRESENTATIONS.flatMap((each) => Object.entries(each.charts ?? {}));
  for (const [name, { spec }] of inOrder(charts, ORDER.charts, ([name]) => name)) {
    const [wide, narrow] = [spec(report, "wide"), spec(report, "narrow")];
    if (wide && narrow) drawings[name] = { name, wide: await drawer(wide)(), narrow: await drawer(narrow)() };
  }
  return drawings;
}

async function drawMatrices({ cohorts }: Report): Promise<[name: string, svg: string][]> {
  const draw = drawer(MATRIX_CHART);
  const labels = cohorts.flatMap(({ entries }) => entries.map(({ label }) => label.toLowerCase()));
  const drawn: [string, string][] = [];
  for (const cohort of cohorts) {
    for (const entry of cohort.entries.filter(({ summaries }) => summaries.length > 0)) {
      // Windows and macOS ignore case.
      const hasTwin = countOf(labels, (label) => label === entry.label.toLowerCase()) > 1;
      drawn.push([`${MATRIX_FOLDER}/${portableName(entry.label, hasTwin)}`, await draw(matrixFilling(entry, cohort))]);
    }
  }
  return drawn;
}

/** A report's figures, by file name. */
export async function figureFiles(
  report: Report,
  drawings: Drawings,
  converters: [FigureFormat, Convert][],
): Promise<Record<string, string | Buffer>> {
  const charts = Object.entries(drawings).map(([name, { wide }]) => [name, wide] as const);
  const files: Record<string, string | Buffer> = {};
  for (const [name, svg] of [...charts, ...(await drawMatrices(report))]) {
    files[`${name}.svg`] = stampSvg(svg, `${name}.svg`);
    for (const [format, convert] of converters) files[`${name}.${format}`] = await convert(svg, `${name}.${format}`);
  }
  return files;
}
