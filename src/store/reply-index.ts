import { isDeepStrictEqual } from "node:util";
import type { Pending } from "../conversation/advance.js";
import type { Reply } from "../core/reply.js";
import type { AskedSettings, Settings, Target } from "../core/request.js";
import type { LogFile, ReplyRecord, ReplySource } from "./log.js";
import type { CountedSource } from "./log-index.js";
import { countSource } from "./log-index.js";
import type { StoredReplies, StoredReply } from "./stored-replies.js";
import { openReplies, storedReply } from "./stored-replies.js";

/** A model's stored replies, as one run sees them. */
export interface ReplyIndex {
  run: string;
  stored: StoredReplies;
  /** The reply that the run uses, for each request that it has looked up or made. */
  chosen: Map<string, StoredReply>;
  /** Replies to requests that this very run got another reply to, as when copies of it are merged. */
  contested: Set<Reply>;
  /** Each way in which the model has been asked, with its number of replies. */
  sources: CountedSource[];
}

/** Runs of one model may share `stored`, so that its log is read once. */
export function loadReplies(modelFolder: string, run: string, stored = openReplies(modelFolder, [run])): ReplyIndex {
  return { run, stored, chosen: new Map(), contested: new Set(), sources: structuredClone(stored.sources) };
}

/** Takes in what other runs of this model have stored since. */
export function reloadReplies(index: ReplyIndex, modelFolder: string): void {
  index.stored = openReplies(modelFolder, []);
  index.sources = index.stored.sources;
}

/** Two runs at once may get different replies to one request. Each keeps the one that its next turn was built on. */
function choose({ run, chosen, contested }: ReplyIndex, candidate: StoredReply): void {
  const earlier = chosen.get(candidate.key);
  const [own, ownedEarlier] = [candidate.run === run, earlier?.run === run];
  if (earlier && own && ownedEarlier && (earlier.reply.text !== candidate.reply.text || contested.has(earlier.reply))) {
    contested.add(earlier.reply).add(candidate.reply);
  }
  if (!earlier || (own === ownedEarlier ? candidate.time < earlier.time : own)) chosen.set(candidate.key, candidate);
}

function findStored(index: ReplyIndex, key: string): StoredReply | undefined {
  const known = index.chosen.get(key);
  if (known) return known;
  for (const candidate of index.stored.find(key)) choose(index, candidate);
  return index.chosen.get(key);
}

/** Puts a reply on disk, and only then lets the run see it. */
export function storeReply(
  index: ReplyIndex,
  log: LogFile,
  source: ReplySource,
  { key, conversation, turn }: Pending,
  reply: Reply,
  discarded?: ReplyRecord["discarded"],
): void {
  const time = new Date().toISOString();
  const record = { key, time, run: index.run, question: conversation.question.id, turn, reply, discarded, ...source };
  const place = log.append(record);
  if (discarded) return;
  countSource(index.sources, record);
  findStored(index, key);
  choose(index, storedReply(record, place));
}

export function findReply(index: ReplyIndex, key: string): Reply | undefined {
  return findStored(index, key)?.reply;
}

/** The settings that earlier requests arrived at, if there were any. */
export function negotiatedSettings(
  index: ReplyIndex,
  target: Target,
  asked: AskedSettings,
  attempt: number,
): Settings | undefined {
  const matches = index.sources.filter(
    (source) => source.take === attempt && isDeepStrictEqual([source.target, source.asked], [target, asked]),
  );
  return matches.sort((a, b) => b.count - a.count)[0]?.settings;
}

/** The number of an attempt that has no replies yet. */
export function nextAttempt(index: ReplyIndex): number {
  return Math.max(-1, ...index.sources.map(({ take }) => take)) + 1;
}

/** How many replies the log holds from this model in this attempt. */
export function countLogged({ sources }: ReplyIndex, of: { target: Target; take: number }): number {
  const own = sources.filter(({ target, take }) => take === of.take && isDeepStrictEqual(target, of.target));
  return own.reduce((sum, { count }) => sum + count, 0);
}
