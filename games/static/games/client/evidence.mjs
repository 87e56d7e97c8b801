// @ts-check
// What a player keeps of each game, to prove later that its deal was fair and its history stands.

import { Shelf } from "./shelf.mjs";

/**
 * @import {Game, Receipt} from "./schema.js"
 * @import {Storage} from "./shelf.mjs"
 */

/**
 * @typedef {object} Kept
 * @property {string} id The game's.
 * @property {string} [commitment]
 * @property {string} [entropy] Plain entropy, which counts if the promise is not shown.
 * @property {string[]} [earlier_entropy] What other seats had added when that was picked.
 * @property {string} [promised]
 * @property {number} [shown_after] The event whose receipt was held when the promise was shown.
 * @property {Receipt} [receipt] The latest.
 * @property {Receipt[]} [unlinked] Those that the latest is not yet known to extend.
 * @property {Receipt[]} [contradicted] Those that the server's history has turned out not to have.
 * @property {number} [seen] The last event that the player was shown, if the app keeps that here.
 */
/** @typedef {ReturnType<typeof toVerify>} ToVerify */

const MOST_GAMES = 200;

/** @param {string} playerId */
export const evidenceKey = (playerId) => `uno.games.${playerId}`;

/** @param {Kept[]} games @param {string} id @returns {Kept} */
export const keptIn = (games, id) => games.find((it) => it.id === id) ?? { id };

/** The receipts that the game's next head must extend, the earliest first. @param {Kept} kept */
export const standingReceipts = ({ receipt, unlinked = [] }) =>
  receipt ? [...unlinked, receipt] : [];

/** @param {Kept} kept */
export const allReceipts = (kept) => [...(kept.contradicted ?? []), ...standingReceipts(kept)];

/** @param {Kept[]} games @param {string} [gameId] */
export const toVerify = (games, gameId) =>
  games
    .filter((it) => (it.receipt || it.entropy || it.promised) && it.id === (gameId ?? it.id))
    .map((it) => ({
      game: it.id,
      commitment: it.commitment ?? null,
      entropy: it.entropy ?? null,
      earlier_entropy: it.earlier_entropy ?? null,
      promised: it.promised ?? null,
      shown_after: it.shown_after ?? null,
      receipts: allReceipts(it),
    }));

/** The evidence of a player's last 200 games, and of any that was rewritten. */
export class Evidence {
  /** @type {Shelf<Kept>} */
  #shelf;

  /** @param {Storage} storage @param {string} playerId */
  constructor(storage, playerId) {
    this.#shelf = new Shelf(storage, evidenceKey(playerId));
  }

  /** @param {string} gameId */
  async of(gameId) {
    return keptIn(await this.#shelf.read(), gameId);
  }

  /** What `verify --receipts` reads, as JSON, for one game or for all. @param {string} [gameId] */
  async toVerify(gameId) {
    return toVerify(await this.#shelf.read(), gameId);
  }

  /**
   * Adds to what is kept of a game, and gives all of that.
   * @param {string} gameId
   * @param {(kept: Kept) => Partial<Kept>} facts
   */
  async keep(gameId, facts) {
    const [kept] = await this.#shelf.change((games) => {
      const before = keptIn(games, gameId);
      const all = [{ ...before, ...facts(before) }, ...games.filter((it) => it !== before)];
      return all.filter((it, place) => place < MOST_GAMES || it.contradicted?.length);
    });
    return kept;
  }

  /**
   * Keeps a Game's receipt. It takes the place only of those that are `settled`.
   * @param {Game} game @param {Receipt[]} settled
   */
  keepReceipt({ id, receipt }, settled = []) {
    const gone = new Set([receipt, ...settled].map((it) => it.head));
    return this.keep(id, (kept) => {
      const others = standingReceipts(kept).filter((it) => !gone.has(it.head));
      const receipts = [...others, receipt].sort((one, other) => one.seq - other.seq);
      return { receipt: receipts.pop(), unlinked: receipts };
    });
  }
}
