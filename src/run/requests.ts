/** From a conversation's next step to what is sent. Nothing that is added here is in the messages' part of a key. */

import type { Step } from "../conversation/advance.js";
import { guessTokens } from "../core/cost.js";
import type { Request, SentMessage } from "../core/request.js";
import { withMinOutputTokens } from "../core/request.js";
import type { Job } from "./job.js";

/** The lengths of the shared prefixes that are worth caching: each must add the fewest tokens that the model caches. */
export function cachedPrefixes(
  { model: { cacheMinimum }, settings }: Job,
  { messages, prefixes = [1] }: Step,
): number[] {
  const worthwhile: number[] = [];
  for (const length of cacheMinimum && settings.systemRole ? prefixes : []) {
    const added = messages.slice(worthwhile.at(-1) ?? 0, length);
    if (guessTokens(added, "likely") >= (cacheMinimum ?? 0)) worthwhile.push(length);
  }
  return worthwhile;
}

export function requestOf(job: Job, step: Step): Request {
  const { settings, asked } = job;
  const { messages, room, said = [] } = step;
  const prefixes = cachedPrefixes(job, step);
  const sent = messages.map((message, at): SentMessage => {
    // The subject's replies alternate with the user's turns, the last of which ends the request.
    const echo = settings.keepThinking && said[said.length - (messages.length - at) / 2]?.echo;
    return { ...message, ...(prefixes.includes(at + 1) && { endsPrefix: true }), ...(echo && { echo }) };
  });
  return { messages: sent, settings: withMinOutputTokens(settings, room), asked };
}
