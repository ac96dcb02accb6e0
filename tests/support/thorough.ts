import { test } from "vitest";

/** Set by .ci/run. It adds the tests that take several seconds each, which would make `npm test` slow. */
export const IS_THOROUGH = Boolean(process.env.OLYMPIQ_THOROUGH);

export const slowTest = test.runIf(IS_THOROUGH);
