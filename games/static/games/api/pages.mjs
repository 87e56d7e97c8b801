// @ts-check
// A list that is read a page at a time.

import { get } from "./http.mjs";

/** @template Row */
export class Pages {
  /** @type {Row[]} */
  rows = [];
  /** @type {string | null} */
  #cursor = "";

  /** @param {string} path @param {AbortSignal} signal */
  constructor(path, signal) {
    this.path = path;
    this.signal = signal;
  }

  get hasMore() {
    return this.#cursor !== null;
  }

  async more() {
    const from = this.#cursor
      ? `${this.path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(this.#cursor)}`
      : "";
    const page = await get(`${this.path}${from}`, { signal: this.signal });
    this.rows = [...this.rows, ...page.results];
    this.#cursor = page.next_cursor;
    return this;
  }
}
