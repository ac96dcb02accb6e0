/** Calls that may have been billed though no reply of theirs is stored: they timed out, broke off or ended in an error. */
import { costAtWorst, costOf, type WorstCase } from "../core/cost.js";
import { counted, showCost } from "../core/format.js";
import { priceOf } from "../providers/prices.js";
import type { Job } from "./job.js";

/** In dollars, or null if the price is unknown. No call is taken for cheaper than the dearest that was counted. */
export function costOfLost({ model, options, received }: Job, lost: WorstCase[]): number | null {
  if (lost.length === 0) return 0;
  const price = priceOf(model.target, options.price);
  if (!price) return null;
  const dearest = received.reduce((most, reply) => Math.max(most, costOf([reply], price) ?? 0), 0);
  return Number(lost.reduce((sum, call) => sum + Math.max(dearest, costAtWorst(call, price)), 0).toPrecision(12));
}

export function describeLost(job: Job, lost: WorstCase[]): string {
  const cost = costOfLost(job, lost);
  const amount = cost === null ? "at an unknown price" : `for up to ${showCost(cost)}`;
  return `${counted(lost.length, "call")} timed out, broke off or ended in an error, and may have been billed ${amount}. The cost shown leaves that out.`;
}
