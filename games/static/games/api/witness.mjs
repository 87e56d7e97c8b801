// @ts-check
// Lets go of a receipt only for one that is shown to extend it, so that a history which changes
// can never take the evidence of the old one with it.

import { extendsHead } from "../checker/heads.mjs";
import { keep, keepReceipt, keptOf, standingReceipts } from "./evidence.mjs";
import { eventsAfter } from "./news.mjs";

/** @typedef {import("../checker/heads.mjs").Receipt} Receipt */
/** @typedef {{events: any[], game: any}} News */

// The answer to a move may bring its receipt after the stream has gone past it.
const EVENTS_HELD = 100;
const MOST_CONTRADICTED = 50;

export class Witness {
  /** @type {any[]} */
  #events = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /**
   * Keeps the receipt in this news, and says whether the history was found to be rewritten.
   * @param {News} news
   */
  async hear({ events, game }) {
    if (!game.me) return false;
    const held = standingReceipts(keptOf(game.id));
    const earlier = this.#events.filter(({ seq }) => seq < (events[0]?.seq ?? Infinity));
    this.#events = [...earlier.slice(-EVENTS_HELD), ...events];
    let latest = game;
    let broken = await notExtended(held, { events: this.#events, game });
    if (broken.length) {
      // News may be late or have a gap. Only a whole answer, asked for now, is held against anyone.
      const whole = await eventsAfter(game.id, held[0].seq - 1, { signal: this.signal });
      [latest, broken] = [whole.game, await notExtended(held, whole)];
    }
    if (broken.length) {
      const contradicted = [...(keptOf(game.id).contradicted ?? []), ...broken];
      // What was last seen is in the other history.
      keep(game.id, { contradicted: contradicted.slice(0, MOST_CONTRADICTED), seen: latest.seq });
    }
    keepReceipt(latest, held);
    return broken.length > 0;
  }
}

/** @param {Receipt[]} receipts @param {News} news */
async function notExtended(receipts, { events, game }) {
  const holds = await Promise.all(receipts.map((it) => extendsHead(game.receipt, it, events)));
  return receipts.filter((_, place) => !holds[place]);
}
