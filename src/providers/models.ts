import type { Env, FlagPrefix, Model } from "../core/provider.js";
import { checkAccess, findEndpoint } from "./access.js";
import { localModel } from "./local/model.js";
import { canonicalName, LOCAL, parseName } from "./names.js";
import { batchFormat } from "./openai/batch-lines.js";
import { storedEndpoint } from "./query.js";
import { type Adapter, connectRemote } from "./remote.js";
import { propose } from "./settings.js";
import type { Wire } from "./vendors.js";

export interface ModelOptions {
  baseUrl?: string;
  /** The variable that holds the key, in place of the vendor's usual one. */
  apiKeyEnv?: string;
  /** The requests go into files, so any name will do without a base URL. */
  batchFiles?: string;
  /** The default is "--". */
  flagPrefix?: FlagPrefix;
  env: Env;
}

/** The SDKs are large, so each is loaded on first use. */
const ADAPTERS: Record<Wire, () => Promise<{ adapter: Adapter }>> = {
  openai: () => import("./openai/adapter.js"),
  anthropic: () => import("./anthropic/adapter.js"),
  google: () => import("./google/adapter.js"),
};

/** Finds who serves a model, with no key, SDK or network. No name means the default local model. */
export function resolveModel(name: string | undefined, options: ModelOptions): Model {
  const { baseUrl, apiKeyEnv, batchFiles, flagPrefix = "--", env } = options;
  if (name === undefined) return localModel(undefined, env, flagPrefix);
  const { vendor, model } = parseName(name, baseUrl !== undefined || batchFiles !== undefined, env, flagPrefix);
  if (vendor === LOCAL) return localModel(model, env, flagPrefix);

  const profile = vendor.profile(model);
  const endpoint = findEndpoint(vendor, baseUrl, env, flagPrefix);
  const remote = { vendor, model, endpoint, apiKeyEnv, flagPrefix, env };
  const target = { provider: vendor.name, endpoint: endpoint && storedEndpoint(endpoint), model };
  return {
    name,
    canonicalName: canonicalName(vendor, model),
    target,
    account: JSON.stringify([target.provider, endpoint?.url ?? null]),
    cacheMinimum: profile.cacheMinimum,
    hasBatchApi: vendor.batch ?? false,
    batchFormat: vendor.wire === "openai" ? batchFormat(remote, profile) : undefined,
    propose: (asked) => propose(asked, profile),
    check: () => void checkAccess(remote),
    connect: async () => {
      const access = checkAccess(remote);
      return connectRemote((await ADAPTERS[vendor.wire]()).adapter, access, profile);
    },
  };
}
