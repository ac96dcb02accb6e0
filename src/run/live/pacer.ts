import type { Outcome } from "../../core/provider.js";

export interface Pace {
  /** The most calls at once. */
  ceiling: number;
  /** Start with one call and find the provider's limit, rather than start at the ceiling. */
  rampUp: boolean;
  /** The most calls a minute, evenly spaced. */
  rpm?: number;
}

/** Permission to make one call. */
export interface Slot {
  /** How many calls were in flight once this one had joined them. */
  level: number;
  startedAt: number;
}

type Waiter = (slot: Slot | undefined) => void;

const FIRST_PATIENCE = 8;
const MOST_PATIENCE = 512;
const QUEUEING_FACTOR = 4;
const QUEUEING_FLOOR_MS = 2000;

/**
 * Decides when a call may start. The limit grows by one per success, which doubles it each round trip, until a 429
 * shows where the provider's own lies. It then tries one more now and again, less often each time that it is refused.
 */
export class Pacer {
  readonly #pace: Pace;
  readonly #urgent = new Set<Waiter>();
  readonly #ordinary = new Set<Waiter>();
  #limit: number;
  #inFlight = 0;
  #notBefore = 0;
  #timer: NodeJS.Timeout | undefined;
  #fastestMs = Number.POSITIVE_INFINITY;
  #successes = 0;
  #successesPerStep = 1;
  #backedOff = false;
  /** The limit at which the provider last refused, and how many successes to await before trying above it. */
  #plateau = { limit: 0, patience: FIRST_PATIENCE };

  constructor(pace: Pace) {
    this.#pace = pace;
    this.#limit = pace.rampUp ? 1 : pace.ceiling;
  }

  /** Waits for a slot, or gives undefined once `stop` fires. Urgent calls go ahead of all others. */
  acquire(urgent: boolean, stop: AbortSignal): Promise<Slot | undefined> {
    if (stop.aborted) return Promise.resolve(undefined);
    const queue = urgent ? this.#urgent : this.#ordinary;
    if (this.#urgent.size === 0 && queue.size === 0 && this.#hasFreeSlot()) return Promise.resolve(this.#occupy());
    return new Promise((resolve) => {
      const leave = (): void => {
        waiter(undefined);
        this.#admit();
      };
      const waiter: Waiter = (slot) => {
        queue.delete(waiter);
        stop.removeEventListener("abort", leave);
        resolve(slot);
      };
      stop.addEventListener("abort", leave);
      queue.add(waiter);
      this.#admit();
    });
  }

  /** `waitMs` is how long the caller will wait before it tries again. */
  release(slot: Slot, outcome: Outcome, waitMs: number): void {
    this.#inFlight--;
    if ("reply" in outcome) this.#succeeded(performance.now() - slot.startedAt);
    else if (outcome.failure.kind === "rate-limit") {
      this.#limit = Math.max(1, Math.min(this.#limit, slot.level - 1));
      this.#backedOff = true;
      // The wait holds for the whole account if the provider named it, or refused even a lone call.
      if (outcome.failure.retryAfterMs !== undefined || slot.level === 1) this.#holdFor(waitMs);
    }
    // Later, so that this conversation's next turn can take the slot first.
    if (this.#urgent.size + this.#ordinary.size > 0) setImmediate(() => this.#admit());
  }

  #succeeded(tookMs: number): void {
    if (this.#backedOff) {
      const again = this.#limit === this.#plateau.limit;
      const patience = again ? Math.min(2 * this.#plateau.patience, MOST_PATIENCE) : FIRST_PATIENCE;
      this.#plateau = { limit: this.#limit, patience };
      this.#successesPerStep = patience;
      this.#successes = 0;
      this.#backedOff = false;
    }
    this.#fastestMs = Math.min(this.#fastestMs, tookMs);
    // Servers such as llama.cpp's queue calls rather than refuse them, and more would only wait until they time out.
    if (this.#pace.rampUp && tookMs > Math.max(QUEUEING_FLOOR_MS, QUEUEING_FACTOR * this.#fastestMs)) return;
    if (++this.#successes < this.#successesPerStep) return;
    this.#limit = Math.min(this.#limit + 1, this.#pace.ceiling);
    this.#successes = 0;
    this.#successesPerStep = Math.ceil(this.#successesPerStep / 2);
  }

  #holdFor(ms: number): void {
    this.#notBefore = Math.max(this.#notBefore, performance.now() + ms);
  }

  #hasFreeSlot(): boolean {
    return this.#inFlight < this.#limit && performance.now() >= this.#notBefore;
  }

  #occupy(): Slot {
    if (this.#pace.rpm) this.#holdFor(60_000 / this.#pace.rpm);
    return { level: ++this.#inFlight, startedAt: performance.now() };
  }

  #admit(): void {
    clearTimeout(this.#timer);
    for (const queue of [this.#urgent, this.#ordinary]) {
      for (const waiter of queue) {
        if (this.#hasFreeSlot()) waiter(this.#occupy());
        else {
          // With no free slot, the next release calls again.
          if (this.#inFlight < this.#limit) {
            this.#timer = setTimeout(() => this.#admit(), Math.max(1, this.#notBefore - performance.now()));
          }
          return;
        }
      }
    }
  }
}
