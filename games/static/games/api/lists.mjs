// @ts-check
// The lists of the home screen.

import { get, pause } from "./http.mjs";

const MOST_PER_PAGE = 100;

/**
 * Reads a route that 0.1.0 lacks. During an upgrade, the next try may reach a newer process.
 * @param {string} path @param {AbortSignal} signal
 */
export async function getNew(path, signal) {
  for (;;) {
    try {
      return await get(path, { signal });
    } catch (error) {
      const status = error instanceof Error && "status" in error && error.status;
      if (status !== 404 && status !== 400) throw error;
      await pause(2);
    }
  }
}

/** The first rows of a list, which are all read again to keep them current. */
export class FirstRows {
  /** @type {{id: string}[]} */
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
      const page = await getNew(`${this.path}&${query}`, this.signal);
      for (const row of page.results) rows.set(row.id, row);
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
