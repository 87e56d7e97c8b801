// @ts-check
// Lets go of a receipt only for one that is shown to extend it, so that a history which changes
// can never take the evidence of the old one with it.

import { standingReceipts } from "./evidence.mjs";
import { hash } from "./hashing.mjs";

/**
 * @import {Client} from "./client.mjs"
 * @import {Crypto} from "./hashing.mjs"
 * @import {Event, MoveResult, Receipt} from "./schema.js"
 */

// The answer to a move may bring its receipt after the stream has gone past it.
const EVENTS_HELD = 100;
const MOST_CONTRADICTED = 50;

export class Witness {
  /** @type {Event[]} */
  #events = [];
  #client;
  #readAfter;

  /** @param {Client} client @param {(seq: number) => Promise<MoveResult>} readAfter */
  constructor(client, readAfter) {
    this.#client = client;
    this.#readAfter = readAfter;
  }

  /**
   * Keeps the receipt in this news, and says whether the history was found to be rewritten.
   * @param {MoveResult} news
   */
  async hear({ events, game }) {
    if (!game.me) return false;
    const { evidence } = this.#client;
    const held = standingReceipts(await evidence.of(game.id));
    const earlier = this.#events.filter(({ seq }) => seq < (events[0]?.seq ?? Infinity));
    this.#events = [...earlier.slice(-EVENTS_HELD), ...events];
    let latest = game;
    let broken = await this.#notExtended(held, { events: this.#events, game });
    if (broken.length) {
      // News may be late or have a gap. Only a whole answer, asked for now, is held against anyone.
      const whole = await this.#readAfter(held[0].seq - 1);
      [latest, broken] = [whole.game, await this.#notExtended(held, whole)];
    }
    if (broken.length) {
      await evidence.keep(game.id, ({ contradicted = [] }) => ({
        contradicted: [...contradicted, ...broken].slice(0, MOST_CONTRADICTED),
        // What was last seen is in the other history.
        seen: latest.seq,
      }));
    }
    await evidence.keepReceipt(latest, held);
    return broken.length > 0;
  }

  /** @param {Receipt[]} receipts @param {MoveResult} news */
  async #notExtended(receipts, { events, game }) {
    const { crypto } = this.#client.server;
    const checks = receipts.map((it) => extendsHead(game.receipt, it, events, crypto));
    const holds = await Promise.all(checks);
    return receipts.filter((_, place) => !holds[place]);
  }
}

/**
 * True only if `events` lead from `kept` to `latest`, and so false if some are missing.
 * @param {Receipt} latest
 * @param {Receipt} kept
 * @param {any[]} events With their proofs, and in order. They may be of types that are new.
 * @param {Crypto} crypto
 */
export async function extendsHead(latest, kept, events, crypto = globalThis.crypto) {
  if (latest.seq <= kept.seq) return latest.head === kept.head;
  // With nothing to hash by, the server's own hash still shows a restored backup.
  if (!crypto.subtle) return events.find(({ seq }) => seq === kept.seq)?.proof.hash === kept.head;
  let previous = kept.head;
  for (const { seq, cards, proof, ...shown } of events) {
    if (seq <= kept.seq || seq > latest.seq) continue;
    const { seals, salt, move } = proof;
    if (cards && !Object.values(seals).includes(await hash("seal", [salt, { cards }], crypto))) {
      return false;
    }
    const covered = { game: kept.game, seq, previous, public: shown, seals, move };
    previous = await hash("event", covered, crypto);
  }
  return previous === latest.head;
}
