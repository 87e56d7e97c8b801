// @ts-check
// Moves on their way. Each is saved with its key before it is sent, so after a restart it is sent
// again as the same move, and the server plays it once.

import { randomHex } from "./hashing.mjs";
import { Refusal } from "./refusal.mjs";
import { Shelf } from "./shelf.mjs";

/**
 * @import {Client} from "./client.mjs"
 * @import {Game, Move, MoveResult} from "./schema.js"
 * @import {Storage} from "./shelf.mjs"
 */

/** @typedef {{game: string, body: Move, key: string}} Saved */
/**
 * @typedef {object} Outcome
 * @property {string} game Its id.
 * @property {Move} body The move as it was sent.
 * @property {MoveResult} [answer] If the move was made.
 * @property {Refusal} [refusal] If it was not. A move that comes too late gets `stale_state`.
 */

// These mean the same whatever has happened meanwhile, and so wait for no other move.
const UNGUARDED = ["resign", "come_back"];

export class Outbox {
  /** @type {Map<string, Saved & {outcome: Promise<Outcome>}>} */
  #underWay = new Map();
  /** @type {Shelf<Saved>} */
  #shelf;
  #client;
  #onOutcome;

  /** @param {Client} client @param {Storage} storage @param {(it: Outcome) => void} [onOutcome] */
  constructor(client, storage, onOutcome) {
    this.#shelf = new Shelf(storage, `uno.outbox.${client.session.player.id}`);
    this.#client = client;
    this.#onOutcome = onOutcome;
  }

  /** @param {string} gameId */
  of(gameId) {
    return [...this.#underWay.values()].filter((it) => it.game === gameId);
  }

  /** @param {Pick<Game, "id" | "turn_id">} game @param {Move} move */
  add(game, move) {
    const body = UNGUARDED.includes(move.type) ? move : { expected_turn_id: game.turn_id, ...move };
    const saved = { game: game.id, body, key: randomHex(16, this.#client.server.crypto) };
    const saving = this.#shelf.change((others) => [...others, saved]);
    return this.#send(saved, saving);
  }

  async resend() {
    const all = await this.#shelf.read();
    return Promise.all(all.map((it) => this.#underWay.get(it.key)?.outcome ?? this.#send(it)));
  }

  /** @param {Saved} saved @param {Promise<unknown>} [saving] */
  #send(saved, saving) {
    const before = UNGUARDED.includes(saved.body.type) ? [] : this.of(saved.game);
    const outcome = Promise.all([saving, Promise.allSettled(before.map((it) => it.outcome))])
      .then(() => this.#deliver(saved))
      .finally(() => this.#underWay.delete(saved.key))
      .then((it) => {
        this.#onOutcome?.(it);
        return it;
      });
    this.#underWay.set(saved.key, { ...saved, outcome });
    return outcome;
  }

  /** @param {Saved} saved */
  async #deliver({ game, body, key }) {
    /** @type {Outcome} */
    const outcome = { game, body };
    try {
      const options = { path: { game_id: game }, body, key };
      outcome.answer = await this.#client.call("POST /games/{game_id}/moves", options);
      await this.#client.evidence.keepReceipt(outcome.answer.game);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome.refusal = error;
    }
    await this.#shelf.change((all) => all.filter((it) => it.key !== key));
    return outcome;
  }
}
