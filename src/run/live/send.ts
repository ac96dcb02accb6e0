import { setTimeout as sleep } from "node:timers/promises";
import { withoutZeroUsage } from "../../core/cost.js";
import type { Failure, Outcome, Provider } from "../../core/provider.js";
import type { Request } from "../../core/request.js";
import type { Allowance, Charge } from "../budget.js";
import type { Pacer } from "./pacer.js";

/** All that a call to one provider goes through. */
export interface Connection {
  provider: Provider;
  pacer: Pacer;
  allowance: Allowance;
  timeoutMs: number;
  /** Once this fires no call starts. Those in flight are paid for, so they are awaited and stored. */
  stop: AbortSignal;
  /** Counts replies. While it rises, a rate limit is only a sign of a busy account, and costs no retry. */
  replies: number;
  onRetry: (failure: Failure, waitMs: number) => void;
  /** A call gave no reply, and may be billed all the same. */
  onLost: (request: Request) => void;
}

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 600_000;

export function backoffMs(failures: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
}

/** Sleeps, but no longer than until `stop` fires. */
export async function pause(ms: number, stop: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal: stop }).catch(() => {});
}

/** Calls in flight mostly cost less than was set aside for them, so a refusal is final only once they have ended. */
async function reserve({ allowance, stop }: Connection, request: Request): Promise<Charge | undefined> {
  while (!stop.aborted) {
    const charge = allowance.reserve(request, false);
    const landed = charge ? undefined : allowance.nextCharge();
    if (!landed) return charge;
    await landed;
  }
  return undefined;
}

async function callOnce(connection: Connection, request: Request): Promise<Outcome> {
  const { provider, timeoutMs } = connection;
  const charge = await reserve(connection, request);
  if (!charge) return { failure: { kind: "fatal", message: connection.allowance.refusal() } };
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  const outcome = await provider.complete(request, deadline.signal).finally(() => clearTimeout(timer));
  if ("reply" in outcome) {
    const reply = withoutZeroUsage(outcome.reply);
    charge(reply);
    return { reply };
  }
  const isLost = outcome.billable || deadline.signal.aborted;
  charge(isLost ? { usage: null } : undefined);
  if (isLost) connection.onLost(request);
  if (deadline.signal.aborted) {
    return { failure: { kind: "transient", message: `No reply within ${timeoutMs / 1000} s. Raise --timeout.` } };
  }
  const { failure } = outcome;
  if ("retryAfterMs" in failure && (failure.retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS) {
    const minutes = Math.ceil((failure.retryAfterMs ?? 0) / 60_000);
    return {
      failure: { kind: "fatal", message: `${failure.message} The provider asks for ${minutes} minutes' wait.` },
    };
  }
  return outcome;
}

/** The one retry layer. Gives undefined if the run stopped before the request got an outcome. */
export async function send(
  connection: Connection,
  request: Request,
  retries: number,
  urgent: boolean,
): Promise<Outcome | undefined> {
  let failures = 0;
  let repliesSeen = connection.replies;
  for (let again = false; ; again = true) {
    const slot = await connection.pacer.acquire(urgent || again, connection.stop);
    if (!slot) return undefined;
    const outcome = await callOnce(connection, request);
    if ("reply" in outcome) connection.replies++;

    const failure = "failure" in outcome ? outcome.failure : undefined;
    const passing = failure?.kind === "rate-limit" || failure?.kind === "transient" ? failure : undefined;
    const waitMs = passing ? (passing.retryAfterMs ?? backoffMs(failures)) : 0;
    connection.pacer.release(slot, outcome, waitMs);
    if (!passing || failures >= retries) return outcome;

    // A rate limit costs no retry while other calls get through. That is bounded too, as they are finite.
    if (passing.kind === "transient" || connection.replies === repliesSeen) failures++;
    repliesSeen = connection.replies;
    connection.onRetry(passing, waitMs);
    await pause(waitMs, connection.stop);
  }
}
