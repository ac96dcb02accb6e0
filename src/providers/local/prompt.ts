import { randomUUID } from "node:crypto";
import type { Request } from "../../core/request.js";
import { literal } from "../../core/template.js";
import { splitSystem } from "../settings.js";
import type { Template, Token, Vocabulary } from "./llama.js";

export interface Prompt {
  tokens: Token[];
  /** The template has opened a thinking block, so the reply starts inside it. */
  opensThinking: boolean;
}

export function thinks(reasoning: string | null): boolean {
  return reasoning !== null && reasoning !== "none";
}

/** Lays a request out by the model's own chat template. Throws if the template refuses it. */
export function buildPrompt(vocabulary: Vocabulary, template: Template, request: Request): Prompt {
  const { messages, settings } = request;
  const turns = settings.systemRole ? messages : splitSystem(request).turns;
  const render = (edit: (content: string) => string): string =>
    template.render({
      messages: turns.map(({ role, content }) => ({ role, content: edit(content) })),
      add_generation_prompt: true,
      bos_token: vocabulary.tokens.bosString ?? "",
      eos_token: vocabulary.tokens.eosString ?? "",
      enable_thinking: thinks(settings.reasoning),
      ...(thinks(settings.reasoning) ? { reasoning_effort: settings.reasoning } : {}),
    });

  const text = render((content) => content);
  const opensThinking = /<think>\s*$/.test(text);
  const tokens = vocabulary.tokenize(text, true);
  const specials = specialTokens(vocabulary, tokens);
  const isQuoted = (special: string): boolean => turns.some(({ content }) => content.includes(special));
  if (![...specials.keys()].some(isQuoted)) return { tokens, opensThinking };

  // A message spells out a special token. It is disguised while the template's own are picked out, and so stays text.
  const spellings = [...specials.keys()].sort((a, b) => b.length - a.length);
  const anySpecial = new RegExp(`(${spellings.map(literal).join("|")})`, "g");
  const mark = randomUUID();
  const disguise = (content: string): string =>
    content.replace(anySpecial, (word) => `${mark}${spellings.indexOf(word)};`);
  const reveal = (piece: string): string =>
    piece.replace(new RegExp(`${mark}(\\d+);`, "g"), (_, index) => spellings[Number(index)] ?? "");
  const pieces = render(disguise).split(anySpecial);
  return {
    tokens: pieces.flatMap((piece) => specials.get(piece) ?? vocabulary.tokenize(reveal(piece), false)),
    opensThinking,
  };
}

function specialTokens(vocabulary: Vocabulary, tokens: Token[]): Map<string, Token> {
  const specials = new Map<string, Token>();
  for (const token of new Set(tokens)) {
    const { control, unknown } = vocabulary.getTokenAttributes(token);
    const spelling = control || unknown ? vocabulary.detokenize([token], true) : "";
    if (spelling) specials.set(spelling, token);
  }
  return specials;
}
