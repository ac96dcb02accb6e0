import { type AnswerPair, answerPairs, firstRight } from "../../../analyses/accuracy/pairs.js";
import type { ScoredTranscript } from "../../../conversation/transcript.js";
import { countOf, groupBy } from "../../../core/collections.js";
import type { ScoredRun } from "../../../run/score.js";
import { pairedChange, rateOf } from "../../../stats/estimates.js";
import type { Plan } from "../../../store/run-file.js";
import { rankEntries, type TeamTally, tallyOf } from "../tables/ranking.js";
import { STUDY_DEPTH } from "../tasks.js";

/** Team QA asked directly, and answered by sorting the model's own first medal counts. Fields are the CSV's columns. */
export interface KnowledgeGap {
  model: string;
  experiment: string;
  scorer: string;
  n: number;
  direct_correct: number;
  derived_correct: number;
  direct_accuracy: number | null;
  direct_low: number | null;
  direct_high: number | null;
  derived_accuracy: number | null;
  derived_low: number | null;
  derived_high: number | null;
  /** Derived minus direct, in points. */
  gap: number | null;
  gap_low: number | null;
  gap_high: number | null;
  gap_p: number | null;
  both: number;
  direct_only: number;
  derived_only: number;
  neither: number;
}

export interface Gap {
  /** Null unless the run has both of the study's tasks. */
  knowledgeGap: KnowledgeGap | null;
}

function ownEntry({ conversation, readings }: ScoredTranscript): TeamTally[] {
  const [gold, silver, bronze] = ["gold", "silver", "bronze"].map((medal) => readings[0]?.verdicts[medal]?.answer);
  if (typeof gold !== "number" || typeof silver !== "number" || typeof bronze !== "number") return [];
  const name = String(conversation.question.fields.team);
  return [{ team: { code: name, name }, tally: tallyOf({ gold, silver, bronze }) }];
}

/** The Team QA questions whose Games had all its tallies asked, each with whether sorting those gives its answer. */
export function derivedAnswers(run: ScoredRun): { pair: AnswerPair; cluster: string; right: boolean }[] {
  const tallies = run.scored.filter(({ conversation }) => conversation.question.task === "medal");
  const tables = new Map(
    [...groupBy(tallies, ({ conversation }) => conversation.question.cluster)]
      .filter(([, teams]) => teams.length === teams[0].conversation.question.fields.teams)
      .map(([games, teams]) => [games, rankEntries(teams.flatMap(ownEntry))]),
  );
  return answerPairs(run).flatMap((pair) => {
    const table = pair.question.task === "team" ? tables.get(pair.cluster) : undefined;
    if (!table) return [];
    const own = table.find(({ team }) => team.name === pair.expected);
    return { pair, cluster: pair.cluster, right: own?.rank === pair.question.fields.rank && !own?.shared };
  });
}

/** The places asked about, if --top made them fewer than the study's. Sorting so few is right partly by chance. */
export function shortlistOf({ top, selection }: Plan): number | undefined {
  // A run stored before run.json had `top` has it only in these words.
  const places = top === undefined ? Number(/^top (\d+)$/.exec(selection.scope.at(-1) ?? "")?.[1]) : top;
  return places !== null && places < STUDY_DEPTH.medals ? places : undefined;
}

/** Null unless the run has both of the study's tasks. */
export function knowledgeGap(run: ScoredRun): KnowledgeGap | null {
  if (!["medal", "team"].every((task) => run.plan.selection.tasks.includes(task))) return null;
  const cases = derivedAnswers(run);
  const [isDirect, isDerived] = [({ pair }: Case): boolean => firstRight(pair), ({ right }: Case): boolean => right];
  const [direct, derived] = [rateOf(cases, isDirect), rateOf(cases, isDerived)];
  const gap = pairedChange(cases, isDirect, isDerived);
  return {
    model: run.plan.model,
    experiment: run.experiment,
    scorer: run.scorer,
    n: cases.length,
    direct_correct: direct.count,
    derived_correct: derived.count,
    direct_accuracy: direct.rate,
    direct_low: direct.low,
    direct_high: direct.high,
    derived_accuracy: derived.rate,
    derived_low: derived.low,
    derived_high: derived.high,
    gap: gap.change,
    gap_low: gap.low,
    gap_high: gap.high,
    gap_p: gap.p,
    both: direct.count - gap.down,
    direct_only: gap.down,
    derived_only: gap.up,
    neither: countOf(cases, (each) => !isDirect(each) && !isDerived(each)),
  };
}

type Case = ReturnType<typeof derivedAnswers>[number];
