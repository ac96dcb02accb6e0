import * as z from "zod";
import { unique } from "../../core/collections.js";
import { ENGLISH_CODE, LANGUAGES } from "../../core/condition.js";
import { listOf, oneOf, optionGroup, subsetOf, wholeNumber } from "../../core/options.js";
import { VARIANT_NAMES } from "./variants.js";

const MOST_REPEATS = 100;

export const TRUST_OPTIONS = "How far to trust a score";

export const options = optionGroup(TRUST_OPTIONS, {
  variant: {
    stored: { field: "variants" as const, schema: z.array(z.string()), placeInName: 1 },
    schema: subsetOf(VARIANT_NAMES).default([]),
    value: "<names>",
    form: "list",
    help: `also ask reworded: ${VARIANT_NAMES.join(", ")}`,
  },
  repeats: {
    stored: { field: "repeats" as const, schema: z.int(), placeInName: 4 },
    schema: wholeNumber(1).max(MOST_REPEATS, `must be at most ${MOST_REPEATS}`).default(1),
    value: "<n>",
    form: "number",
    help: "hold each conversation n times, and pool them",
  },
  language: {
    stored: { field: "languages" as const, schema: z.array(z.string()).min(1), placeInName: 2 },
    schema: listOf(z.string().toLowerCase().pipe(oneOf(LANGUAGES)))
      .transform(unique)
      .default([ENGLISH_CODE]),
    value: "<codes>",
    form: "list",
    help: "such as en,de,ja; the first gives the main figures",
  },
});
