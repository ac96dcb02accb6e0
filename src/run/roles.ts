/** Who plays each part in a run. */

import type { JudgePrompt } from "../conversation/judge.js";
import { loadJudgePrompt } from "../conversation/judge.js";
import type { Role } from "../conversation/transcript.js";
import { InputError } from "../core/errors.js";
import type { Env, Model } from "../core/provider.js";
import type { AskedSettings } from "../core/request.js";
import { resolveModel } from "../providers/models.js";
import type { RunSettings } from "./options.js";
import { HELPER_ROLES } from "./options.js";

/** A model in a role, and how its calls are made. */
export interface Participant {
  role: Role;
  model: Model;
  options: RunSettings;
  asked: AskedSettings;
  /** A judge's. */
  prompt?: JudgePrompt;
}

export function aboutRole(role: Role, message: string): string {
  return role === "subject" ? message : `The ${role}: ${message}`;
}

/** Says in any InputError which role it concerns. */
export function inRole<Result>(role: Role, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(aboutRole(role, error.message)) : error;
  }
}

export function priceFlag(role: Role): string {
  return role === "subject" ? "--price" : `--${role}-price`;
}

/** The challenger and the judge that the options name. They are asked live, whatever the subject's settings. */
export function chooseHelpers(options: RunSettings, env: Env): Participant[] {
  return HELPER_ROLES.flatMap((role): Participant[] => {
    const name = options[role];
    const [baseUrl, apiKeyEnv, price] = [
      options[`${role}BaseUrl`],
      options[`${role}ApiKeyEnv`],
      options[`${role}Price`],
    ];
    const rubric = role === "judge" ? options.judgePrompt : undefined;
    if (name === undefined) {
      const given = Object.entries({ "base-url": baseUrl, "api-key-env": apiKeyEnv, price, prompt: rubric });
      const [stray] = given.find(([, value]) => value !== undefined) ?? [];
      if (stray) throw new InputError(`--${role}-${stray} needs a ${role}. Name it with --${role}.`);
      return [];
    }
    return [
      {
        role,
        model: inRole(role, () => resolveModel(name, { baseUrl, apiKeyEnv, env, flagPrefix: `--${role}-` })),
        options: { ...options, baseUrl, apiKeyEnv, price, batch: false, batchFiles: undefined },
        asked: { temperature: 0, maxTokens: null, reasoning: null },
        prompt: role === "judge" ? loadJudgePrompt(rubric) : undefined,
      },
    ];
  });
}
