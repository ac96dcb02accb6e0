import { oncePer } from "../../../core/once.js";
import type { ScoredRun } from "../../../run/score.js";
import { scoredBy } from "../../../run/score.js";
import type { Plan } from "../../../store/run-file.js";
import type { Control } from "./controls.js";
import { compareControls } from "./controls.js";
import { shortlistOf } from "./derived.js";
import type { Finding } from "./findings.js";
import { findingsOf } from "./findings.js";
import type { Miss, MissShare } from "./misses.js";
import { classifyMisses } from "./misses.js";
import type { Surroundings } from "./neighbours.js";
import { surroundingsOf } from "./neighbours.js";

/** Why a model misses, as far as its run can tell. */
export interface Diagnosis {
  controls: Control[];
  misses: Miss[];
  missShares: MissShare[];
  findings: Finding[];
}

const byEdition = new Map<string, Map<string, Surroundings>>();

export function surroundingsFor({ selection: { edition }, tables }: Plan): Map<string, Surroundings> {
  if (edition !== "study" && edition !== "current") return surroundingsOf(tables ?? []);
  const known = byEdition.get(edition) ?? surroundingsOf(edition);
  byEdition.set(edition, known);
  return known;
}

export const diagnose = oncePer((run: ScoredRun): Diagnosis => {
  const surroundings = surroundingsFor(run.plan);
  const controls = compareControls(run, surroundings);
  const { misses, missShares } = classifyMisses(scoredBy("robust", run), surroundings);
  const telling = controls.filter(({ measure }) => measure !== "derived" || shortlistOf(run.plan) === undefined);
  return { controls, misses, missShares, findings: findingsOf(telling, missShares) };
});

export interface Diagnosed {
  diagnosis: Diagnosis;
}
