/** What an open run comes to: its plan, its verdicts and its bill. */

import type { Conversation, Transcript } from "../conversation/transcript.js";
import { ROLES, repliesOf } from "../conversation/transcript.js";
import { unique } from "../core/collections.js";
import { costOf } from "../core/cost.js";
import type { Stop } from "../core/errors.js";
import type { Reply, Usage } from "../core/reply.js";
import { totalUsage } from "../core/reply.js";
import { priceOf } from "../providers/prices.js";
import { countLogged } from "../store/reply-index.js";
import type { Plan } from "../store/run-file.js";
import { newPlan } from "../store/run-file.js";
import { assembleRun } from "../store/runs.js";
import type { Job, OpenRun } from "./job.js";
import { jobFor, progressIn, sourceOf } from "./job.js";
import { costOfLost } from "./lost-calls.js";
import type { ScoredRun } from "./score.js";
import { scoreRun } from "./score.js";

/** What came of running one experiment. Costs are in US dollars, and null where the price or the usage is unknown. */
export interface RunResult {
  run: ScoredRun;
  /** The calls that this evaluation paid for, as against the stored replies that it reused. */
  paid: {
    calls: number;
    usage: Usage | null;
    cost: number | null;
    /** Further calls that gave no reply and may have been billed, and their cost at worst. */
    lost: { calls: number; cost: number | null };
  };
  /** What all the replies that the run uses would cost today. */
  cost: number | null;
  /** Why it did not finish, or null. Calling `evaluate` again carries on. */
  stop: Stop | null;
  /** Set if `stopEarly` ended it, with the number of questions. Its figures are then those of a part. */
  stoppedEarly: { asked: number; of: number } | null;
}

/** The plan of the whole run, also where this is one shard of it. */
export function planOf(run: OpenRun): Plan {
  const { id, model, options, query, design, attempt: take, endings, index } = run;
  const subject = jobFor(run, "subject");
  const about = {
    id,
    model: model.name,
    label: options.label,
    source: "live" as const,
    warnings: subject.warnings,
    query,
  };
  const plan = { ...newPlan(about, sourceOf(subject), design), endings };
  for (const { role, model: helper, asked, settings: sent, prompt } of run.jobs) {
    const { target } = helper;
    const logged = countLogged(index, { target, take });
    const part = { model: helper.name, target, settings: { asked, sent }, take, logged };
    if (prompt) plan.judge = { ...part, prompt };
    else if (role === "challenger") plan.challenger = part;
  }
  return plan;
}

export function scored(run: OpenRun, conversations: Conversation[]): ScoredRun {
  const transcripts = Array.from(progressIn(run, conversations), ({ transcript }) => transcript);
  return scoreRun(assembleRun(run.folder, planOf(run), run.index, transcripts), run.options.scorer);
}

export const questionsIn = (conversations: Conversation[]): string[] =>
  unique(conversations.map(({ question }) => question.id));

export function resultOf(open: OpenRun, stop: Stop | undefined, mayStopEarly: boolean): RunResult {
  const { jobs, design } = open;
  const run = scored(open, design.conversations);
  const countIn = (transcripts: Transcript[]): number =>
    questionsIn(transcripts.map((each) => each.conversation)).length;
  const isEarly = mayStopEarly && !stop && !run.plan.complete;
  const total = (costFor: (job: Job) => number | null): number | null => {
    const costs = jobs.map(costFor);
    return costs.includes(null)
      ? null
      : Number(costs.reduce((sum: number, cost) => sum + (cost ?? 0), 0).toPrecision(12));
  };
  const costOfAll = (repliesFor: (job: Job) => Job["received"]): number | null =>
    total((job) => costOf(repliesFor(job), priceOf(job.model.target, job.options.price)));
  const used = (job: Job): Reply[] =>
    unique(
      ROLES.filter((role) => jobFor(open, role) === job).flatMap((role) =>
        run.transcripts.flatMap((transcript) => repliesOf(transcript, role)),
      ),
    );
  const received = jobs.flatMap((job) => job.received);
  const lost = { calls: jobs.flatMap((job) => job.lost).length, cost: total((job) => costOfLost(job, job.lost)) };
  return {
    run,
    paid: { calls: received.length, usage: totalUsage(received), cost: costOfAll((job) => job.received), lost },
    cost: costOfAll(used),
    stop: stop ?? null,
    stoppedEarly: isEarly ? { asked: countIn(run.finished), of: countIn(run.transcripts) } : null,
  };
}
