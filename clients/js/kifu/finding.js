/** @import { Finding } from "./types.js" */
/** @typedef {Omit<Finding, "key">} Outcome */

/** @type {(facts: Finding["facts"]) => Outcome} */
export const passed = (facts) => ({ verdict: "passed", reason: null, facts });

/** @type {(reason: string, facts?: Finding["facts"]) => Outcome} */
export const failed = (reason, facts = {}) => ({ verdict: "failed", reason, facts });

/** @type {(reason: string, facts?: Finding["facts"]) => Outcome} */
export const notApplicable = (reason, facts = {}) => ({ verdict: "not-applicable", reason, facts });
