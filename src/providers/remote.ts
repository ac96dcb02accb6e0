import { StopError } from "../core/errors.js";
import type { BatchApi, Failure, Outcome, Provider, RequestSettings } from "../core/provider.js";
import { accepted } from "../core/provider.js";
import type { Request } from "../core/request.js";
import type { Access } from "./access.js";
import { mayBeBilled } from "./billing.js";
import { watchForCutPrompts } from "./cut-prompt.js";
import { type Attempt, causesOf, errorOutcome, malformedOutcome, networkFailure } from "./failures.js";
import { createFetch, type LimitedFetch, TooLarge } from "./http.js";
import { basicToken } from "./secrets.js";
import { readServerError, type ServerError } from "./server-error.js";
import type { Profile } from "./settings.js";

/** Sends one request through an SDK, and gives the body of its 200. A StopError means that no request can be sent. */
export type Send = (request: Request, signal: AbortSignal) => Promise<unknown>;

export type AttemptOf = (manner: RequestSettings) => Attempt;
export type VendorBatches = Omit<BatchApi, "failureOf">;

export interface Adapter {
  openBatches(access: Access, fetch: typeof globalThis.fetch, attemptOf: AttemptOf): VendorBatches;
  open(access: Access, fetch: typeof globalThis.fetch): Send;
  read(body: unknown, attempt: Attempt): Outcome;
}

/** The longest delay that a timer takes. The caller's signal is the real deadline. */
export const NO_TIMEOUT = 2 ** 31 - 1;

/** Far above any real reply. Batch results hold many replies, and have no limit. */
const LONGEST_REPLY_MB = 64;

/** Thrown from fetch, so that the whole error response reaches us. Each SDK would drop part of its body or headers. */
class ErrorResponse extends Error {
  constructor(readonly error: ServerError) {
    super(`HTTP ${error.status}`);
  }
}

export function statusOf(error: unknown): number | undefined {
  return causesOf(error).find((cause) => cause instanceof ErrorResponse)?.error.status;
}

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Puts back the query and login that were taken out of the base URL. */
function withUrlSecrets(send: LimitedFetch, { endpoint: { query, login } }: Access): LimitedFetch {
  if (query.length === 0 && !login) return send;
  return (input, init, mostBytes) => {
    const url = new URL(String(input));
    for (const [name, value] of query) url.searchParams.append(name, value);
    const headers = new Headers(init?.headers);
    if (login) headers.set("authorization", `Basic ${basicToken(login)}`);
    return send(url.href, { ...init, headers }, mostBytes);
  };
}

/** Rejects on abort, even while an SDK waits for something that ignores the signal, such as Google's access token. */
function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export async function connectRemote(adapter: Adapter, access: Access, profile: Profile): Promise<Provider> {
  const transport = withUrlSecrets(await createFetch(access.env), access);
  let hasAnswered = false;
  const checked: LimitedFetch = async (input, init, mostBytes) => {
    const response = await transport(input, init, mostBytes);
    hasAnswered = true;
    if (response.ok) return response;
    throw new ErrorResponse(readServerError(response.status, parseBody(await response.text()), response.headers));
  };
  const limited: typeof fetch = (input, init) => checked(input, init, LONGEST_REPLY_MB * 1e6);
  const send = adapter.open(access, limited);
  const checkPrompt = watchForCutPrompts(access, limited);
  const attemptOf: AttemptOf = ({ settings, asked }) => ({
    access,
    profile,
    request: { messages: [], settings, asked },
  });
  let batch: BatchApi | undefined;

  function thrownOutcome(error: unknown, attempt: Attempt, signal: AbortSignal): Outcome {
    const response = causesOf(error).find((cause) => cause instanceof ErrorResponse);
    if (response) return errorOutcome(response.error, attempt);
    if (causesOf(error).some((cause) => cause instanceof TooLarge)) {
      const message = `${access.endpoint.url} sent a reply of over ${LONGEST_REPLY_MB} MB, which is the limit. Check the server, or lower --max-tokens.`;
      return { failure: { kind: "rejected", message } };
    }
    if (signal.aborted) {
      return { failure: { kind: "transient", message: `${access.endpoint.url} did not answer in time.` } };
    }
    if (error instanceof StopError) return { failure: { kind: "fatal", message: error.message } };
    if (causesOf(error).some((cause) => cause instanceof SyntaxError)) return malformedOutcome(undefined, attempt);
    return { failure: networkFailure(error, access, hasAnswered) };
  }

  function failureOf(error: unknown, manner: RequestSettings, signal: AbortSignal): Failure {
    const outcome = thrownOutcome(error, attemptOf(manner), signal);
    if ("failure" in outcome) return outcome.failure;
    return { kind: "rejected", message: `A filter at ${access.endpoint.url} blocked the whole batch.` };
  }

  async function sendOnce(request: Request, signal: AbortSignal): Promise<Outcome> {
    const attempt = { access, profile, request };
    try {
      signal.throwIfAborted();
      const body = await untilAborted(send(request, signal), signal);
      // The SDKs leave JSON as text when a gateway gives it another content type.
      const parsed = typeof body === "string" ? parseBody(body) : body;
      const outcome = adapter.read(parsed, attempt);
      const failure = "reply" in outcome && (await checkPrompt(request.messages, outcome.reply, parsed));
      return accepted(failure ? { failure } : outcome);
    } catch (error) {
      const outcome = thrownOutcome(error, attempt, signal);
      return mayBeBilled(statusOf(error), causesOf(error)) ? accepted(outcome) : outcome;
    }
  }

  let refusesMarks = false;
  return {
    get batch(): BatchApi {
      batch ??= { ...adapter.openBatches(access, checked, attemptOf), failureOf };
      return batch;
    },
    async complete(request: Request, signal: AbortSignal): Promise<Outcome> {
      if (!request.messages.some(({ endsPrefix }) => endsPrefix)) return sendOnce(request, signal);
      const marked = refusesMarks ? undefined : await sendOnce(request, signal);
      if (marked && ("reply" in marked || marked.billable || marked.failure.kind !== "rejected")) return marked;
      // A gateway may not know cache breakpoints, and a rejection costs nothing.
      const outcome = await sendOnce(
        { ...request, messages: request.messages.map(({ endsPrefix, ...rest }) => rest) },
        signal,
      );
      refusesMarks ||= "reply" in outcome;
      return outcome;
    },
  };
}
