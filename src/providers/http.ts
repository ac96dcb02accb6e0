import http from "node:http";
import { codeOf, InputError } from "../core/errors.js";
import type { Env } from "../core/provider.js";

/** A response's body is longer than its caller allows. */
export class TooLarge extends Error {}

/**
 * The fetch that every SDK uses. It honours the proxy variables and follows no redirect, which could carry a key to
 * another host. Without a proxy it uses node:http, because undici's fetch makes a whole run cost over a third more
 * CPU time (bench/README.md).
 */
export async function createFetch(env: Env): Promise<LimitedFetch> {
  const proxied = await proxiedFetch(env);
  if (!proxied) return directFetch;
  return async (input, init, mostBytes) => limited(await proxied(input, { ...init, redirect: "manual" }), mostBytes);
}

/** Throws TooLarge as soon as a body is known to exceed `mostBytes`, compressed or not. */
export type LimitedFetch = (input: string | URL | Request, init?: RequestInit, mostBytes?: number) => Promise<Response>;

async function limited(response: Response, mostBytes: number | undefined): Promise<Response> {
  if (mostBytes === undefined || !response.body) return response;
  if (Number(response.headers.get("content-length")) > mostBytes) {
    await response.body.cancel();
    throw new TooLarge();
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > mostBytes) throw new TooLarge();
    chunks.push(chunk);
  }
  const { status, statusText, headers } = response;
  return new Response(Buffer.concat(chunks), { status, statusText, headers: [...headers] });
}

async function directFetch(
  input: string | URL | Request,
  init: RequestInit = {},
  mostBytes?: number,
): Promise<Response> {
  if (input instanceof Request || (init.body != null && typeof init.body !== "string")) {
    return limited(await fetch(input, { ...init, redirect: "manual" }), mostBytes);
  }
  const url = new URL(input);
  const transport = url.protocol === "https:" ? await import("node:https") : http;
  const headers = Object.fromEntries(init.headers instanceof Headers ? init.headers : new Headers(init.headers));
  // A batch's results may not fit in memory, so they come as a stream.
  if (headers.accept === "application/binary") return fetch(input, { ...init, redirect: "manual" });
  const options = {
    method: init.method ?? "GET",
    headers: { ...headers, "accept-encoding": "identity" },
    signal: init.signal ?? undefined,
  };
  const { head, body } = await new Promise<{ head: http.IncomingMessage; body: Buffer }>((resolve, reject) => {
    const request = transport.request(url, options, (head) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const check = (bytes: number): void => {
        if (mostBytes === undefined || !(bytes > mostBytes)) return;
        reject(new TooLarge());
        request.destroy();
      };
      head.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        check(size);
      });
      head.on("end", () => resolve({ head, body: Buffer.concat(chunks) }));
      head.on("error", reject);
      check(Number(head.headers["content-length"]));
    });
    request.on("error", reject);
    request.end(init.body ?? undefined);
  });
  return bufferedResponse(head, await decompressed(body, head.headers["content-encoding"] ?? "", mostBytes));
}

/** Some gateways compress though asked not to, and the reply has been paid for. */
async function decompressed(body: Buffer, encoding: string, maxOutputLength: number | undefined): Promise<Buffer> {
  if (body.length === 0 || !/^(gzip|deflate|br)$/i.test(encoding)) return body;
  const { brotliDecompressSync, unzipSync } = await import("node:zlib");
  try {
    return (/br/i.test(encoding) ? brotliDecompressSync : unzipSync)(body, { maxOutputLength });
  } catch (error) {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? new TooLarge() : error;
  }
}

const BODILESS_STATUSES = new Set([204, 205, 304]);
const decoder = new TextDecoder();

/**
 * A Response for a body that has already arrived. Passing those bytes through a web stream is slow, so `text` and
 * `json` read them directly, and the stream is made only for a caller that asks for something else.
 */
function bufferedResponse(head: http.IncomingMessage, bytes: Buffer): Response {
  const status = head.statusCode ?? 500;
  const init = {
    status,
    statusText: head.statusMessage ?? "",
    headers: Object.entries(head.headers).map(([name, value]): [string, string] => [name, String(value)]),
  };
  const response = new Response(null, init);
  if (BODILESS_STATUSES.has(status)) return response;

  let made: Response | undefined;
  const streamed = (): Response => {
    made ??= new Response(bytes, init);
    return made;
  };
  return Object.defineProperties(response, {
    text: { value: async () => decoder.decode(bytes) },
    json: { value: async () => JSON.parse(decoder.decode(bytes)) },
    body: { get: () => streamed().body },
    arrayBuffer: { value: () => streamed().arrayBuffer() },
    bytes: { value: async () => new Uint8Array(bytes) },
    blob: { value: () => streamed().blob() },
    formData: { value: () => streamed().formData() },
    clone: { value: () => bufferedResponse(head, bytes) },
  });
}

function spellingOf(env: Env, upper: string): string | undefined {
  return [upper.toLowerCase(), upper].find((name) => env[name]);
}

/** The names of the variables that set a proxy. */
export function proxyVariables(env: Env): string[] {
  return ["HTTPS_PROXY", "HTTP_PROXY"].flatMap((upper) => spellingOf(env, upper) ?? []);
}

function proxyFrom(env: Env, upper: string): string {
  const name = spellingOf(env, upper);
  if (!name) return "";
  const value = env[name] ?? "";
  const url = value.includes("://") ? value : `http://${value}`;
  // The value may hold a password, so it stays out of the message.
  if (!URL.canParse(url) || !/^(https?|socks5?):/i.test(url)) {
    throw new InputError(`${name} is not a proxy's URL. Write it as http://host:port, or unset it.`);
  }
  return url;
}

/** The variable of the proxy that a failed connection or lookup was aimed at, if it was aimed at one. */
export function proxyBehind(error: unknown, env: Env): string | undefined {
  const { port, hostname }: { port?: number; hostname?: string } = Object(error);
  return proxyVariables(env).find((name) => {
    const proxy = new URL(proxyFrom(env, name.toUpperCase()));
    return hostname === proxy.hostname || (port !== undefined && String(port) === proxy.port);
  });
}

/** A fetch that goes through the proxy that the environment names, if it names one. Node 20's own does not. */
async function proxiedFetch(env: Env): Promise<typeof fetch | undefined> {
  const httpProxy = proxyFrom(env, "HTTP_PROXY");
  const httpsProxy = proxyFrom(env, "HTTPS_PROXY");
  if (!httpProxy && !httpsProxy) return undefined;

  const undici = await import("undici");
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
    // Many proxies refuse to tunnel plain HTTP.
    proxyTunnel: false,
    // The caller's signal is the only deadline.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  return async (input, init) => {
    // This undici does not know Node's own Request, Headers and FormData, so hand it plain values.
    const request = new Request(input, init);
    const response = await undici.fetch(request.url, {
      method: request.method,
      headers: [...request.headers],
      body: request.body ? await request.arrayBuffer() : null,
      redirect: request.redirect,
      signal: init?.signal ?? request.signal,
      dispatcher,
    });
    return response as unknown as Response;
  };
}

/** A standard fetch that honours the proxy variables, for downloads. */
export async function streamingFetch(env: Env): Promise<typeof fetch> {
  return (await proxiedFetch(env)) ?? fetch;
}
