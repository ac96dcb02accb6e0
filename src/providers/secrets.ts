import type { Reply } from "../core/reply.js";
import { literal } from "../core/template.js";
import type { Access, Endpoint } from "./access.js";

export const HIDDEN = "[hidden]";
const LONGEST_QUOTE = 300;
/** Tokens in the vendors' shapes, and keys that a server has partly masked. */
const KEY_LIKE = /\b(?:sk-|AIza|ya29\.|eyJ)[\w.*-]{6,}|(?<=\bBearer )[\w.~+/=-]{12,}|(?<![\w-])[\w-]*\*{3,}[\w-]*/g;

export function basicToken({ user, password }: NonNullable<Endpoint["login"]>): string {
  return Buffer.from(`${user}:${password}`).toString("base64");
}

function secretsOf({ key, endpoint: { login, query } }: Access): string[] {
  const logins = login ? [basicToken(login), login.password || login.user] : [];
  return [key?.value ?? "", ...logins, ...query.map(([, value]) => value)]
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .filter((secret) => secret !== "")
    .sort((a, b) => b.length - a.length);
}

function hide(text: string, secret: string): string {
  if (secret.length >= 6) return text.replaceAll(secret, HIDDEN);
  // A placeholder key such as "x" would otherwise be cut out of ordinary words.
  return text.replace(new RegExp(`(?<!\\w)${literal(secret)}(?!\\w)`, "g"), HIDDEN);
}

/** Shortens a server's or a library's message to one line, and hides secrets in it: servers do echo keys. */
export function quote(text: string, access: Access): string {
  const line = secretsOf(access)
    .reduce(hide, text)
    .replace(KEY_LIKE, HIDDEN)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/\.$/, "");
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

/** A shorter one is a placeholder or a version, which a model may well say. */
const SHORTEST_SECRET = { key: 12, query: 20 };

/** A server may echo a key in a reply too, and replies are stored and published. */
export function withoutSecrets(reply: Reply, access: Access): Reply {
  const query = access.endpoint.query.filter(([, value]) => value.length >= SHORTEST_SECRET.query);
  const secrets = secretsOf({ ...access, endpoint: { ...access.endpoint, query } }).filter(
    ({ length }) => length >= SHORTEST_SECRET.key,
  );
  const json = secrets.length > 0 ? JSON.stringify(reply) : "";
  if (!secrets.some((secret) => json.includes(secret))) return reply;
  return JSON.parse(json, (_, value: unknown) => (typeof value === "string" ? secrets.reduce(hide, value) : value));
}

const SDK_VARIABLE = /^(OPENAI|ANTHROPIC|GOOGLE|GEMINI)_/i;

/**
 * Hides the vendors' variables while `build`, which must be synchronous, makes an SDK client. The constructors read
 * keys, headers and log levels from `process.env`, some with no option to stop them, and print warnings about them.
 * An `Access`'s `env` may be `process.env` itself, so read what the client needs from it beforehand.
 */
export function withoutSdkVariables<Client>(build: () => Client): Client {
  const hidden = Object.entries(process.env).filter(([name]) => SDK_VARIABLE.test(name));
  for (const [name] of hidden) delete process.env[name];
  try {
    return build();
  } finally {
    Object.assign(process.env, Object.fromEntries(hidden));
  }
}
