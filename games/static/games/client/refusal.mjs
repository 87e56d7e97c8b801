// @ts-check

/** @import {Problem} from "./schema.js" */

/** A 4xx, which is final and has changed nothing. Its `message` is fit to show. */
export class Refusal extends Error {
  /** @param {number} status @param {Partial<Problem>} problem */
  constructor(status, problem) {
    super(problem.detail ?? `The server refused this (${status}).`);
    this.name = "Refusal";
    this.status = status;
    /** There is none if a proxy refused the request. */
    this.code = problem.code;
    /** The causes of `invalid_request`, by field. */
    this.errors = problem.errors ?? {};
    /** All that the server said. */
    this.problem = problem;
  }
}
