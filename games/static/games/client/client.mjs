// @ts-check

import { Evidence } from "./evidence.mjs";
import { changesToGames, newsOfGame } from "./news.mjs";
import { Outbox } from "./outbox.mjs";
import { Pages } from "./pages.mjs";
import { plainEntropy, promising } from "./promises.mjs";
import { Refusal } from "./refusal.mjs";

/**
 * @import {Outcome} from "./outbox.mjs"
 * @import {Answer, Given, Route, RouteWith, Row} from "./routes.js"
 * @import {Game, Invite, Move, NewGame, QuickMatch} from "./schema.js"
 * @import {Sending, Server} from "./server.mjs"
 * @import {Storage} from "./shelf.mjs"
 */

/** One player, on one device. */
export class Client {
  #outbox;
  #askForProof;

  /**
   * Begins at once to send the moves that an earlier run left in `storage`.
   * @param {Server} server
   * @param {{token: string, player: {id: string}}} session The answer to a sign-up or a sign-in.
   * @param {object} options
   * @param {Storage} options.storage For moves and evidence. The token is not put there.
   * @param {(outcome: Outcome) => void} [options.onOutcome] Hears of each move, also after a restart.
   * @param {(ways: string[], signal?: AbortSignal) => Promise<boolean>} [options.askForProof]
   *   Has the player give proof to `POST /me/proof`, and says whether they did. The request that
   *   needed it is then sent again.
   */
  constructor(server, session, { storage, onOutcome, askForProof }) {
    this.server = server;
    this.session = session;
    this.evidence = new Evidence(storage, session.player.id);
    this.#outbox = new Outbox(this, storage, onOutcome);
    this.#askForProof = askForProof;
    this.sendSavedMoves();
  }

  /**
   * Calls a route until it is answered, and throws a `Refusal` for a 4xx.
   * @template {RouteWith<{answer: unknown}>} R
   * @param {R} route
   * @param {Given<R>} options
   * @returns {Promise<Answer<R>>}
   */
  call(route, ...options) {
    return this.request(route, /** @type {Sending} */ (options[0]));
  }

  /**
   * Gives an answer as its bytes, such as a record, a transcript or an export.
   * @template {Route & `GET ${string}`} R
   * @param {R} route
   * @param {Given<R>} options
   * @returns {Promise<Blob>}
   */
  download(route, ...options) {
    return this.request(route, { .../** @type {Sending} */ (options[0]), asFile: true });
  }

  /**
   * Gives a list, of which nothing has been read yet.
   * @template {RouteWith<{answer: {next_cursor: unknown}}>} R
   * @param {R} route
   * @param {Given<R>} options
   * @returns {Pages<Row<R>>}
   */
  list(route, ...options) {
    const { query, ...rest } = /** @type {Sending} */ (options[0] ?? {});
    return new Pages((cursor) => this.request(route, { ...rest, query: { ...query, cursor } }));
  }

  /**
   * Does what `call` does, with no types, for a route that this package does not know.
   * @param {string} route
   * @param {Sending} [options]
   * @returns {Promise<any>}
   */
  async request(route, options) {
    for (;;) {
      try {
        return await this.server.request(route, { ...options, token: this.session.token });
      } catch (error) {
        const ways =
          error instanceof Refusal && error.code === "proof_needed" && error.problem.ways;
        if (!ways || !(await this.#askForProof?.(ways, options?.signal))) throw error;
      }
    }
  }

  /** @param {NewGame} setup @param {{signal?: AbortSignal}} [options] */
  createGame(setup, { signal } = {}) {
    const send = (promise = {}) =>
      this.call("POST /games", { body: { ...setup, ...promise }, signal });
    return setup.host_plays === false ? send() : promising(this, send, signal);
  }

  /**
   * @param {Game | Invite} game A public game, or what `GET /invites/{code}` gives.
   * @param {{inviteCode?: string, signal?: AbortSignal}} [options]
   */
  async join(game, { inviteCode, signal } = {}) {
    const path = { game_id: game.id };
    const body = { invite_code: inviteCode, ...(await plainEntropy(this, game)) };
    const send = (promise = {}) =>
      this.call("POST /games/{game_id}/join", { path, body: { ...body, ...promise }, signal });
    return promising(this, send, signal);
  }

  /** @param {QuickMatch} wish @param {{signal?: AbortSignal}} [options] */
  quickMatch(wish, { signal } = {}) {
    const send = (promise = {}) =>
      this.call("POST /quick-match", { body: { ...wish, ...promise }, signal });
    return promising(this, send, signal);
  }

  /** @param {string} gameId @param {{signal?: AbortSignal}} [options] */
  rematch(gameId, { signal } = {}) {
    const send = (body = {}) =>
      this.call("POST /games/{game_id}/rematch", { path: { game_id: gameId }, body, signal });
    return promising(this, send, signal);
  }

  /**
   * Yields a game at once, and again with each change until it is over. Meanwhile it shows the
   * player's promised entropy, and keeps their receipts.
   * @param {string} gameId
   * @param {{after?: number, signal?: AbortSignal}} [options] `after` is the last event that the
   *   app has. Without it, the events begin from now.
   */
  follow(gameId, options = {}) {
    return newsOfGame(this, gameId, options);
  }

  /**
   * Yields whenever one of the player's games has changed. With no `cursor`, all of them have.
   * @param {{cursor?: string, signal?: AbortSignal}} [options]
   */
  changes(options = {}) {
    return changesToGames(this, options);
  }

  /**
   * Saves a move, and sends it until it is answered. It is made only if the decision is still the
   * one in `game`. A late move is nothing unusual, so a refusal is given and not thrown.
   * @param {Pick<Game, "id" | "turn_id">} game
   * @param {Move} move
   */
  move(game, move) {
    return this.#outbox.add(game, move);
  }

  /** A game's moves that have no answer yet. @param {string} gameId */
  movesUnderWay(gameId) {
    return this.#outbox.of(gameId).map((it) => it.body);
  }

  /** Sends every move that is in storage, such as one that another tab left there. */
  sendSavedMoves() {
    return this.#outbox.resend();
  }
}
