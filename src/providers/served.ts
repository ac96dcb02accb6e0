/** Tells another model from another spelling of the one that was asked for. */

import { singleLine } from "../core/format.js";
import type { Target } from "../core/request.js";

/** Their names are the user's own, and say nothing of the model: a deployment, or a file on this machine. */
const OWN_NAMES = ["azure", "local"];

/** Bedrock's and Ollama's decorations, OpenRouter's routes, a file's ending, and words for "the current one". */
const DECORATION =
  /^([a-z-]+\.)+(?=[a-z]{2})(?!gguf$)|-v\d+:\d+$|(?<=\d{8})-v\d+$|:(free|nitro|floor)$|(-\d{5}-of-\d{5})?\.gguf$|[-:@_](latest|preview|exp|gguf)(?![a-z\d])/g;
const SNAPSHOT = /[-@_](20\d\d-?\d\d-?\d\d|\d\d-20\d\d|\d\d-\d\d|\d{4}|0\d\d)(?![a-z\d])/g;
const QUANTIZATION = /[-.:_](i?q\d(_[a-z\d]{1,3})*|b?fp?(8|16|32)|mxfp4|awq|gptq)(?![a-z\d])/g;

interface Name {
  /** Its words in any order, and its numbers in theirs: gateways write claude-4.5-haiku for claude-haiku-4-5. */
  family: string;
  /** The snapshot and the quantization, each "" if it is not named. */
  details: string[];
}

function readName(text: string): Name {
  let rest = text.toLowerCase().replace(DECORATION, "");
  const details = [SNAPSHOT, QUANTIZATION].map((pattern) => {
    const found = rest.match(pattern)?.join("") ?? "";
    rest = rest.replace(pattern, "");
    return found.replace(/[\W_]/g, "");
  });
  const words = rest.match(/\p{L}+/gu)?.sort() ?? [];
  const numbers = (rest.match(/\d+/g) ?? []).join().replace(/,0\b/g, "");
  return { family: `${words.join()} ${numbers}`, details };
}

const partsOf = (path: string): string[] => path.split(/[/\\]|--/).filter(Boolean);

function isSameModel(asked: string, served: string): boolean {
  if (asked === served) return true;
  const wanted = readName(partsOf(asked).at(-1) ?? asked);
  // A path may name the model in its folder or in its file.
  return partsOf(served)
    .map(readName)
    .some(({ family, details }) => {
      // An alias such as gemini-flash-latest leaves the version open.
      const isOpen = /-latest$/.test(asked) && wanted.family.endsWith(" ");
      const agrees = (detail: string, at: number): boolean =>
        [detail, ""].includes(wanted.details[at] ?? "") || !detail;
      return (isOpen ? family.startsWith(wanted.family) : family === wanted.family) && details.every(agrees);
    });
}

/** Words such as "answered by X, not by Y", if the server named a model that is not the target. */
export function describeStandIns({ provider, model }: Target, servedModels: string[]): string[] {
  if (OWN_NAMES.includes(provider)) return [];
  const others = servedModels.filter((served) => served.trim() !== "" && !isSameModel(model, served));
  if (others.length === 0) return [];
  const extent = others.length < servedModels.length ? "partly " : "";
  return [singleLine(`answered ${extent}by ${others.join(" and ")}, not by ${model}`)];
}
