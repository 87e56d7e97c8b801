// @ts-check

/** What is wrong with a record, in words that are fit to show. */
export class Fault extends Error {
  /** @param {string} detail @param {number} [seq] The event at which it shows. */
  constructor(detail, seq) {
    super(detail);
    this.seq = seq;
  }
}

/**
 * @param {unknown} condition
 * @param {string} detail
 * @param {number} [seq]
 * @returns {asserts condition}
 */
export function need(condition, detail, seq) {
  if (!condition) throw new Fault(detail, seq);
}
