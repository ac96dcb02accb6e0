/** Set by .ci/run. It adds the slowest cases, such as killing the process on every wire format and not only the first. */
export const IS_THOROUGH = Boolean(process.env.OLYMPIQ_THOROUGH);
