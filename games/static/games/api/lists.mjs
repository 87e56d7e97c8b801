// @ts-check
// The lists that a screen pages through, or keeps current.

import { Pages } from "../client/index.mjs";
import { clientOf, get } from "./client.mjs";

const MOST_PER_PAGE = 100;
const GATHERING_MS = 50;

/** @param {string} path @param {AbortSignal} signal @param {number} [limit] @returns {Pages<any>} */
export const pagesOf = (path, signal, limit) =>
  new Pages((cursor) => get(path, { query: { limit, cursor }, signal }));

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

  /** @param {string} path @param {number} wanted @param {AbortSignal} signal */
  constructor(path, wanted, signal) {
    this.path = path;
    this.signal = signal;
    this.#wanted = wanted;
  }

  async refresh() {
    const read = ++this.#reads;
    const pages = pagesOf(this.path, this.signal, Math.min(MOST_PER_PAGE, this.#wanted));
    while (pages.hasMore && pages.rows.length < this.#wanted) await pages.more();
    if (read !== this.#reads) return;
    // A row that moves between two pages is on both.
    const byId = new Map(pages.rows.map((row, place) => [row.id ?? row.player?.id ?? place, row]));
    this.rows = [...byId.values()].slice(0, this.#wanted);
    this.hasMore = pages.hasMore || byId.size > this.#wanted;
  }

  more() {
    this.#wanted += 20;
    return this.refresh();
  }
}

/**
 * Yields when any of my games has changed, and with no cursor also at once. It yields once for all
 * that has piled up, so that a slow screen never works through a backlog.
 * @param {AbortSignal} signal @param {string} [cursor]
 */
export async function* changesToMyGames(signal, cursor) {
  const changes = clientOf(signal).changes({ cursor, signal });
  let next = changes.next();
  for (;;) {
    await next;
    const enough = new Promise((resolve) => setTimeout(resolve, GATHERING_MS));
    do next = changes.next();
    while (await Promise.race([enough, next]));
    yield;
  }
}
