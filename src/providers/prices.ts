import { readFileSync } from "node:fs";
import * as z from "zod";
import type { Price, Rates } from "../core/cost.js";
import { once } from "../core/once.js";
import type { Target } from "../core/request.js";
import { packagePath } from "../files/package.js";
import { LOCAL } from "./names.js";
import { vendorNamed } from "./vendors.js";

/** Dollars for a million tokens. */
const ratesSchema = z.tuple([z.number(), z.number(), z.number(), z.number()]).transform(
  ([input, cacheRead, cacheWrite, output]): Rates => ({
    input: input / 1e6,
    cacheRead: cacheRead / 1e6,
    cacheWrite: cacheWrite / 1e6,
    output: output / 1e6,
  }),
);

/** scripts/renew-prices.py writes it. A row is a provider, a pattern of names, and the live and batch rates. */
const priceList = once(() => {
  const schema = z.object({
    source: z.string(),
    models: z.array(z.tuple([z.string(), z.string(), ratesSchema, ratesSchema])),
  });
  return schema.parse(JSON.parse(readFileSync(packagePath("data", "prices.json"), "utf8")));
});

function halved({ input, cacheRead, cacheWrite, output }: Rates): Rates {
  return { input: input / 2, cacheRead: cacheRead / 2, cacheWrite: cacheWrite / 2, output: output / 2 };
}

function flatPrice([inputPerMillion, outputPerMillion]: [number, number], source: string): Price {
  const input = inputPerMillion / 1e6;
  const live = { input, cacheRead: input, cacheWrite: input, output: outputPerMillion / 1e6 };
  return { live, batch: halved(live), source };
}

/** The user's own price, else the list's, else null. It needs no network. */
export function priceOf({ provider, model }: Target, supplied?: [number, number]): Price | null {
  if (supplied) return flatPrice(supplied, "--price");
  if (provider === LOCAL) return flatPrice([0, 0], "this machine");
  const providerId = vendorNamed(provider)?.priceId;
  if (!providerId) return null;

  const { source, models } = priceList();
  const [, , live, batch] =
    models.find(([id, pattern]) => id === providerId && new RegExp(`^${pattern}`).test(model.toLowerCase())) ?? [];
  // The list has entries with no prices, which must not be reported as free.
  if (!live || !batch || !(live.input > 0 && live.output > 0)) return null;
  // A batch does not always halve the rate for cached tokens. Where the list has no batch rates it gives the live ones.
  return { live, batch: batch.output < live.output ? batch : halved(live), source };
}
