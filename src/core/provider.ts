import type { Reply } from "./reply.js";
import type { AskedSettings, Request, Settings, Target } from "./request.js";

export type Env = Record<string, string | undefined>;

/** How a model's own flags begin, so that advice names --judge-base-url for a judge and --base-url otherwise. */
export type FlagPrefix = "--" | "--judge-" | "--challenger-";

/** Settings to use, and what the user should know about how they differ from those asked for. */
export interface Adjustment {
  settings: Settings;
  warnings: string[];
}

/** Failures are told apart by what the caller does next. `message` is one line, and holds no secret. */
export type Failure =
  /** Slow down, then send it again. */
  | { kind: "rate-limit"; message: string; retryAfterMs?: number }
  /** Send it again. */
  | { kind: "transient"; message: string; retryAfterMs?: number }
  /** This request will never be accepted as it is. `instead` holds settings that might be. */
  | { kind: "rejected"; message: string; instead?: Adjustment }
  /** No request will be accepted: an invalid key, no credit, an unknown model. */
  | { kind: "fatal"; message: string };

/** `billable` marks a failure that came after the server had taken the request on. */
export type Outcome = { reply: Reply } | { failure: Failure; billable?: boolean };

/** Marks a failure as billable, for a request that the server began work on. A refused key or a rate limit is free. */
export function accepted(outcome: Outcome): Outcome {
  const isBillable = "failure" in outcome && !["fatal", "rate-limit"].includes(outcome.failure.kind);
  return isBillable ? { ...outcome, billable: true } : outcome;
}

/** A request without its messages. The requests of one batch share it. */
export type RequestSettings = Omit<Request, "messages">;

export interface BatchItem {
  key: string;
  request: Request;
}

/** What is known of a batch before it is submitted, which is enough to find it again. */
export interface BatchTrace extends RequestSettings {
  tag: string;
  time: string;
  keys: string[];
  /** The account's latest batch before this one. It bounds the search at a vendor that stores no tag. */
  after: string | null;
}

export interface BatchResults {
  /** By request key, as they are downloaded. Reading them throws if the download is cut short. */
  outcomes: AsyncIterable<[string, Outcome]> | Iterable<[string, Outcome]>;
  /** Why the other requests have no outcome. */
  rest: Failure;
}

/** A vendor's Batch API. Each method makes one attempt, and `failureOf` classifies what it throws. */
export interface BatchApi {
  /** Of one batch. `outputTokens` bounds the sum of its caps, where the results can only be read whole. */
  limits: { requests: number; bytes: number; outputTokens?: number };
  newest?(signal: AbortSignal): Promise<string | null>;
  /** Gives the batch's id. After a transient failure the batch may exist all the same. */
  submit(trace: BatchTrace, items: BatchItem[], signal: AbortSignal): Promise<string>;
  /** "unsure" while a batch that may be this one is still running. */
  find(trace: BatchTrace, signal: AbortSignal): Promise<{ id: string } | "absent" | "unsure">;
  /** Null while the batch is running. */
  collect(id: string, trace: BatchTrace, signal: AbortSignal): Promise<BatchResults | null>;
  failureOf(error: unknown, manner: RequestSettings, signal: AbortSignal): Failure;
}

/** The lines of OpenAI's batch files. */
export interface BatchFormat {
  write(item: BatchItem): string;
  /** Undefined if the value is no result. An outcome depends on the settings that were sent, so it is read later. */
  read(value: unknown): { key: string; outcome(manner: RequestSettings): Outcome } | undefined;
}

export interface Provider {
  /** Makes one attempt, with no retry, and does not throw. `signal` covers the whole response. */
  complete(request: Request, signal: AbortSignal): Promise<Outcome>;
  /** How many calls it can work on at once, where that is known. */
  capacity?: number;
  batch?: BatchApi;
  close?(): Promise<void>;
}

/** Progress of a slow start, such as a download. */
export type SetupEvent =
  { type: "notice"; message: string } | { type: "download"; file: string; bytes: number; totalBytes: number | null };

export interface ConnectOptions {
  signal: AbortSignal;
  onEvent: (event: SetupEvent) => void;
}

/** A model that has been named but not connected to. Only `connect` needs a key, an SDK or a network. */
export interface Model {
  /** As the user wrote it. */
  name: string;
  /** The same for every spelling of one model, such as `gpt-4o` and `openai:gpt-4o`. */
  canonicalName: string;
  target: Target;
  /** Models with the same account share a rate limit. */
  account: string;
  /** True for the local model, which uses this process's memory and cores. */
  inProcess?: boolean;
  /** Set if it caches only where a prefix is marked: the fewest tokens that it caches. */
  cacheMinimum?: number;
  /** Whether its provider will have `batch`. */
  hasBatchApi?: boolean;
  /** For models that are asked in OpenAI's format. */
  batchFormat?: BatchFormat;
  /** The settings to try first, from what is known about this model. */
  propose(asked: AskedSettings): Adjustment;
  /** Throws an InputError if a key or setting is missing. It is cheap, so all models are checked before any call. */
  check(): void;
  /** Sends no request. Throws an InputError or a StopError. */
  connect(options: ConnectOptions): Promise<Provider>;
}
