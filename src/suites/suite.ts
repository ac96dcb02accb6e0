import type { Study } from "../analyses/analysis.js";
import type { Options, SettingsOf } from "../core/options.js";
import type { Question, SuiteData } from "../kinds.js";
import type { QuestionSource } from "../prompts/conversations.js";
import type { PromptForm } from "../prompts/prompt-set.js";
import type { Plan } from "../store/run-file.js";

export interface SharedSettings {
  seed: number;
  /** Of a user's file. */
  encoding?: string;
  /** Those of the doubt scripts that a question's own columns must fill. */
  placeholders?: string[];
}

/** A source of questions. `src/registry.ts` lists them. */
export interface Suite<Declared extends Options = Options> {
  /** Giving one of them when another suite is chosen is an error. None has a default in its schema, so that shows. */
  options: Declared;
  /** That error, after the flag. */
  misplaced: string;
  /** The option that chooses this suite. The default suite has none. Each of its values makes a run. */
  chosenBy?: string;
  /** Its values of `selection.edition` in run.json. */
  editions: Plan["selection"]["edition"][];
  forms: PromptForm[];
  load(settings: SettingsOf<Declared> & SharedSettings): QuestionSet;
  study?: Study;
}

export interface QuestionSet
  extends QuestionSource,
    Pick<Plan["selection"], "tasks" | "edition" | "scope" | "skippedRows"> {
  /** The prompts that these questions need, and the set to take them from unless --prompts names one. */
  forms: PromptForm[];
  defaultPrompts: string;
  /** Its own fields of run.json. */
  stored?: SuiteData;
  /** Words for the run's folder name, after those of `scope`. */
  nameWords: string[];
  /** How a user's file was understood. */
  notices: string[];
  warnings: string[];
  needsJudge?: boolean;
  /** What --limit spreads its sample over, if not the clusters. */
  stratumOf?(question: Question): string;
  isUsersOwn?: true;
}
