/** A name may come to stand for another model, and a gate on stored replies would never notice. */
import { counted } from "../core/format.js";
import type { Run } from "../store/runs.js";

/** Known by their contents. */
const UNCHANGING = ["local", "published"];
const DATED_SNAPSHOT = /[-@]20\d\d-?[01]\d-?[0-3]\d(?:-v\d\S*)?$/;

const DAY_MS = 86_400_000;

function describeAge(ms: number): string {
  if (ms >= 2 * DAY_MS) return counted(Math.floor(ms / DAY_MS), "day");
  return ms >= 7_200_000
    ? counted(Math.floor(ms / 3_600_000), "hour")
    : counted(Math.max(1, Math.round(ms / 60_000)), "minute");
}

/** A warning if the run uses any reply from before that time, and nothing says which model gave it. */
export function staleReplies({ oldestReply, plan: { target } }: Run, before: number): string[] {
  const isPinned =
    UNCHANGING.includes(target.provider) || target.revision !== undefined || DATED_SNAPSHOT.test(target.model);
  if (isPinned || oldestReply === undefined || oldestReply >= before) return [];
  return [
    `This is judged on stored replies, up to ${describeAge(Date.now() - oldestReply)} old. ` +
      "If the model behind this name may have changed, give eval --revision with its commit or checkpoint.",
  ];
}
