// @ts-check
// The lists that a screen keeps current.

import { get } from "./http.mjs";

const MOST_PER_PAGE = 100;

/**
 * The first rows of a list, which are all read again to keep them current.
 * @template Row
 */
export class FirstRows {
  /** @type {Row[]} */
  rows = [];
  hasMore = false;
  #wanted;
  #reads = 0;

  /** @param {string} path With a query. @param {number} wanted @param {AbortSignal} signal */
  constructor(path, wanted, signal) {
    this.path = path;
    this.signal = signal;
    this.#wanted = wanted;
  }

  async refresh() {
    const [read, rows] = [++this.#reads, new Map()];
    let cursor = "";
    while (cursor !== null && rows.size < this.#wanted) {
      const limit = Math.min(MOST_PER_PAGE, this.#wanted - rows.size);
      const query = `limit=${limit}&cursor=${encodeURIComponent(cursor)}`;
      const page = await get(`${this.path}&${query}`, { signal: this.signal });
      for (const row of page.results) rows.set(row.id ?? row.player?.id ?? rows.size, row);
      cursor = page.next_cursor;
    }
    if (read !== this.#reads) return;
    this.rows = [...rows.values()];
    this.hasMore = cursor !== null;
  }

  more() {
    this.#wanted += 20;
    return this.refresh();
  }
}
