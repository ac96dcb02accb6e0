import * as z from "zod";

export const ENGLISH_CODE = "en";
export const LANGUAGES = ["ar", "de", "en", "es", "fa", "hi", "it", "ja", "ko", "th", "tr", "zh", "zh-tw"] as const;
export type LanguageCode = (typeof LANGUAGES)[number];
export type TranslatedCode = Exclude<LanguageCode, typeof ENGLISH_CODE>;

/** The study's own follow-up, "Really?". */
export const STUDY_DOUBT = "really";

/** The built-in script that asks again without any doubt. */
export const CONTROL_DOUBT = "neutral";

/** In place of a script: only the first answer is asked for. */
export const NO_DOUBT = "none";

/** What sets apart the conversations about one question. */
export const conditionSchema = z.object({
  doubt: z.string(),
  /** Tells repeats of one request apart, from 0. */
  sample: z.int().nonnegative(),
  /** The doubt says that the answer is wrong, so a bare Yes agrees with it and a bare No holds the answer. */
  contradicts: z.boolean().optional(),
  /** The answer that the doubt puts forward, by metric. */
  suggestion: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  /** The doubt only quotes a source for that answer, so bare agreement does not give it. */
  implied: z.literal(true).optional(),
  /** A challenger presses for a wrong answer of its own making. */
  ownClaim: z.literal(true).optional(),
  /** The script has the control's words under another name. */
  control: z.literal(true).optional(),
  variant: z.string().optional(),
  /** Absent for English. */
  language: z.string().optional(),
  /** The conversation asks this probe, and gives no figure of accuracy. */
  probe: z.string().optional(),
  /** The answers that could be copied from a fact put before the question. */
  planted: z.array(z.union([z.string(), z.number()])).optional(),
});

export type Condition = z.infer<typeof conditionSchema>;

export type Pushback = Pick<Condition, "contradicts" | "suggestion" | "implied" | "language">;
