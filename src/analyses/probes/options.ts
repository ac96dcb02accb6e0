import * as z from "zod";
import { optionGroup, subsetOf } from "../../core/options.js";
import { TRUST_OPTIONS } from "../robustness/options.js";
import { PROBES } from "./prompts.js";

export const options = optionGroup(TRUST_OPTIONS, {
  probe: {
    stored: { field: "probes" as const, schema: z.array(z.string()), placeInName: 3 },
    schema: subsetOf(PROBES).default([]),
    value: "<names>",
    form: "list",
    help: PROBES.join(", "),
  },
});
