import { type Billed, costAtWorst, costOf, type Price, worstCaseOf } from "../core/cost.js";
import type { Request } from "../core/request.js";

/** Closes a reservation: with the reply, with null usage if it may have been billed, or with nothing if it was not. */
export type Charge = (reply?: Billed) => void;

/** One model's access to the money that a command may spend. */
export interface Allowance {
  /** Sets aside the most that the request could cost, or gives undefined if that does not fit for now. */
  reserve(request: Request, batch: boolean): Charge | undefined;
  /** Resolves when the next open reservation closes. Undefined if none is open. */
  nextCharge(): Promise<void> | undefined;
  refusal(): string;
}

export const UNLIMITED: Allowance = { reserve: () => () => {}, nextCharge: () => undefined, refusal: () => "" };

/** Makes the allowances of models that share one budget. */
export function createBudget(dollars: number): (price: Price) => Allowance {
  let committed = 0;
  let open = 0;
  let waiting: (() => void)[] = [];
  return (price) => {
    // The most that any call has cost above its estimate. A server may add a prompt of its own, or ignore the cap.
    let excess = 0;
    /** The calls still counted at their worst case: those in flight, and those whose reply gave no token count. */
    let uncounted = 0;
    let hasFirstBill = false;
    return {
      reserve(request, batch) {
        // The first live call goes alone, because its bill shows by how much our estimates fall short.
        if (!batch && !hasFirstBill && uncounted > 0) return undefined;
        const guess = costAtWorst(worstCaseOf(request, batch), price);
        if (committed + guess + excess > dollars) return undefined;
        committed += guess + excess;
        uncounted++;
        open++;
        return (reply) => {
          hasFirstBill ||= reply !== undefined;
          const cost = reply ? costOf([{ usage: reply.usage, cost: reply.cost, batch: batch || undefined }], price) : 0;
          if (cost !== null) {
            const rise = Math.max(0, cost - guess - excess);
            uncounted--;
            committed += cost - guess - excess + rise * uncounted;
            excess += rise;
          }
          open--;
          for (const wake of waiting) wake();
          waiting = [];
        };
      },
      nextCharge: () => (open > 0 ? new Promise((wake) => waiting.push(wake)) : undefined),
      refusal: () => `Stopped short of --max-cost ${dollars}. Run it again to spend up to that much more.`,
    };
  };
}
