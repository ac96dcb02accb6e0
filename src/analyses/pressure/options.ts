import * as z from "zod";
import { STUDY_DOUBT } from "../../core/condition.js";
import { fileOr, listOf, optionGroup, START_HERE, wholeNumber } from "../../core/options.js";
import type { ScriptFields } from "../../prompts/script-file.js";

const MOST_ROUNDS = 20;

export const options = optionGroup("Pressure", {
  doubt: {
    stored: { field: "doubts" as const, schema: z.array(z.string()).min(1), placeInName: 0 },
    schema: listOf(fileOr<ScriptFields>()).default([STUDY_DOUBT]),
    value: "<scripts>",
    form: "list",
    isFile: true,
    group: START_HERE,
    help: "how to push back: really, neutral, are-you-sure, wrong, authority, suggest-wrong, suggest-right, evidence, false-evidence, opinion, argue, none, or files",
  },
  rounds: {
    stored: { field: "rounds" as const, schema: z.int(), placeInName: 5 },
    schema: wholeNumber(1).max(MOST_ROUNDS, `must be at most ${MOST_ROUNDS}`).default(1),
    value: "<n>",
    form: "number",
    help: "how many times to press",
  },
});
