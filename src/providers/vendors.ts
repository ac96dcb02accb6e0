/** Every remote vendor, one record each. A vendor that speaks a known wire format needs nothing but its record. */
import { isIPv6 } from "node:net";
import { InputError } from "../core/errors.js";
import type { Env } from "../core/provider.js";
import { anthropicProfile } from "./anthropic/profiles.js";
import { googleProfile } from "./google/profiles.js";
import { compatibleProfile, openaiProfile, UNKNOWN_OPENAI_MODEL } from "./openai/profiles.js";
import { budgetOf, type Profile } from "./settings.js";

export type Wire = "openai" | "anthropic" | "google";

export interface Vendor {
  /** The prefix in `--model NAME:MODEL`. It is part of every request key, so it must not change. */
  name: string;
  wire: Wire;
  /** Variables that hold its key. The first that is set is used. */
  keys: string[];
  /** What is known about one of its models. */
  profile(model: string): Profile;
  /** The default base URL. */
  url?: string | ((env: Env) => string);
  /** A variable that overrides `url`. */
  urlVariable?: string;
  /** No other vendor's key is sent to these. */
  domains?: string[];
  /** Its id in data/prices.json. Without one, the cost is unknown unless the user gives a price. */
  priceId?: string;
  /** Whether it has its wire format's Batch API. */
  batch?: boolean;
  /** Model names that choose it without a prefix. `family` is their first word, for correcting typos. */
  bareNames?: { family: string; pattern: RegExp };

  // The rest is for vendors that depart from their wire format's conventions.

  /** Another vendor that the environment prefers for a bare name. */
  delegate?(env: Env): Vendor | undefined;
  /** Tidies the name that follows the prefix, or refuses it. */
  modelName?(given: string): string;
  /** Turns the value of `urlVariable` into a URL. */
  expandUrl?(value: string): string;
  /** Corrects the path of a base URL, which comes with no final slash. */
  apiPath?(path: string): string;
  /** A query parameter to remove from a base URL. */
  unwantedQuery?: string;
  /** Without a key, it signs in with Google's default credentials. */
  googleLogin?: boolean;
  /** What to tell a user whose model was not found. */
  unknownModelAdvice?(model: string): string;
  /** In OpenAI's format: the fields that replace `reasoning_effort`. */
  reasoningFields?(reasoning: string): object;
  /** In OpenAI's format: fields to add to every request. */
  extraFields?: object;
  /** In OpenAI's format: the route that a batch names, if it differs from the one in its lines. */
  batchRoute?: string;
}

export function vertexLocation(env: Env): string {
  return env.GOOGLE_CLOUD_LOCATION?.trim() || "global";
}

function vertexUrl(env: Env): string {
  const location = vertexLocation(env);
  if (!/^[a-z\d-]+$/.test(location)) {
    throw new InputError(`GOOGLE_CLOUD_LOCATION is "${location}". Set it to a region such as us-central1, or global.`);
  }
  if (location === "global") return "https://aiplatform.googleapis.com";
  if (location === "us" || location === "eu") return `https://aiplatform.${location}.rep.googleapis.com`;
  return `https://${location}-aiplatform.googleapis.com`;
}

function prefersVertex(env: Env): boolean {
  return /^(true|1)$/i.test(env.GOOGLE_GENAI_USE_ENTERPRISE ?? env.GOOGLE_GENAI_USE_VERTEXAI ?? "");
}

/** As Ollama reads OLLAMA_HOST: any part may be missing, IPv6 needs no brackets, and a path leads to the server's root. */
function ollamaUrl(value: string): string {
  const text = value.replace(/^["']+|["']+$/g, "").trim();
  const [, scheme, authority = "", path = "", query = ""] = /^(\w+:\/\/)?([^/?]*)([^?]*)(.*)$/s.exec(text) ?? [];
  const host = isIPv6(authority) ? `[${authority}]` : authority.replace(/^(?=:|$)/, "127.0.0.1").replace(/:$/, "");
  const port = scheme || /:\d+$/.test(host) ? "" : ":11434";
  const origin = text === "ollama.com" ? "https://ollama.com" : `${scheme ?? "http://"}${host}${port}`;
  return `${origin}${path.replace(/(\/v1)?\/*$/, "")}/v1${query}`;
}

export const VENDORS: Vendor[] = [
  {
    name: "openai",
    wire: "openai",
    keys: ["OPENAI_API_KEY"],
    profile: (model) => openaiProfile(model),
    url: "https://api.openai.com/v1",
    urlVariable: "OPENAI_BASE_URL",
    domains: ["openai.com"],
    priceId: "openai",
    batch: true,
    // Not gpt-oss, gpt-j or gpt-2: others serve those open weights, and must not get OpenAI's key.
    bareNames: { family: "gpt", pattern: /^(gpt-([3-9]|\d\d)|chatgpt-|ft:|o\d+(-|$))/ },
  },
  {
    name: "azure",
    wire: "openai",
    keys: ["AZURE_OPENAI_API_KEY"],
    // A deployment's name does not identify its model, so there is no known profile or price.
    profile: () => UNKNOWN_OPENAI_MODEL,
    urlVariable: "AZURE_OPENAI_ENDPOINT",
    domains: ["openai.azure.com", "cognitiveservices.azure.com", "ai.azure.com", "api.cognitive.microsoft.com"],
    batch: true,
    // The portal shows a resource's URL in several lengths. We use the v1 route, which takes no dated version.
    apiPath: (path) => `${path.replace(/\/openai(\/.*)?$/, "")}/openai/v1`,
    unwantedQuery: "api-version",
    unknownModelAdvice: () => "Give the name of your deployment, not of its model.",
    batchRoute: "/chat/completions",
  },
  {
    name: "anthropic",
    wire: "anthropic",
    keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
    profile: anthropicProfile,
    url: "https://api.anthropic.com",
    urlVariable: "ANTHROPIC_BASE_URL",
    domains: ["anthropic.com"],
    priceId: "anthropic",
    batch: true,
    bareNames: { family: "claude", pattern: /^claude-/ },
  },
  {
    name: "google",
    wire: "google",
    keys: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    profile: googleProfile,
    url: "https://generativelanguage.googleapis.com",
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    domains: ["googleapis.com"],
    priceId: "google",
    batch: true,
    bareNames: { family: "gemini", pattern: /^gemini-/ },
    delegate: (env) => (prefersVertex(env) ? vendorNamed("vertex") : undefined),
    modelName: (given) => given.replace(/^models\//, ""),
  },
  {
    // Vertex has batches too, but only through Cloud Storage or BigQuery.
    name: "vertex",
    wire: "google",
    keys: [],
    profile: googleProfile,
    url: vertexUrl,
    urlVariable: "GOOGLE_VERTEX_BASE_URL",
    priceId: "google",
    googleLogin: true,
    modelName(given) {
      if (!/(^|\/)claude-/.test(given)) return given;
      throw new InputError(
        `${given} on Vertex AI does not take Gemini's format. Put a gateway in front of it, as in "Amazon Bedrock, and Claude on Vertex" in docs/models.md.`,
      );
    },
  },
  {
    name: "ollama",
    wire: "openai",
    keys: [],
    profile: compatibleProfile,
    url: "http://127.0.0.1:11434",
    urlVariable: "OLLAMA_HOST",
    expandUrl: ollamaUrl,
    apiPath: (path) => path || "/v1",
    unknownModelAdvice: (model) => `Check the name, or run "ollama pull ${model}".`,
  },
  {
    name: "openrouter",
    wire: "openai",
    keys: ["OPENROUTER_API_KEY"],
    profile: () => ({ reasoningOrder: ["none", "low"], maxTokensField: "max_tokens" }),
    url: "https://openrouter.ai/api/v1",
    domains: ["openrouter.ai"],
    priceId: "openrouter",
    reasoningFields(reasoning) {
      const budget = budgetOf(reasoning);
      return { reasoning: budget === undefined ? { effort: reasoning } : { max_tokens: budget } };
    },
    // Otherwise it may pick a route that ignores a setting.
    extraFields: { provider: { require_parameters: true, allow_fallbacks: false } },
  },
  {
    name: "openai-responses",
    wire: "openai",
    keys: ["OPENAI_API_KEY"],
    profile: (model) => openaiProfile(model, true),
    url: "https://api.openai.com/v1",
    urlVariable: "OPENAI_BASE_URL",
    priceId: "openai",
    batch: true,
  },
];

/** Any other server that speaks OpenAI's format. A base URL chooses it, so it has no prefix. */
export const COMPATIBLE: Vendor = {
  name: "compatible",
  wire: "openai",
  keys: [],
  profile: (model) => ({ ...compatibleProfile(model), twoSwitches: true }),
  reasoningFields: (reasoning) => ({
    reasoning_effort: reasoning,
    // vLLM switches thinking off through the chat template.
    ...(reasoning === "none" && { chat_template_kwargs: { enable_thinking: false } }),
  }),
};

/** Services that have no record here. The keys of the vendors above are not sent to them either. */
export const OTHER_DOMAINS = [
  ...["cerebras.ai", "cohere.ai", "cohere.com", "deepinfra.com", "deepseek.com", "fireworks.ai", "groq.com"],
  ...["huggingface.co", "mistral.ai", "moonshot.ai", "nvidia.com", "ollama.com", "perplexity.ai"],
  ...["together.ai", "together.xyz", "x.ai"],
];

export function vendorNamed(name: string): Vendor | undefined {
  return VENDORS.find((vendor) => vendor.name === name);
}
