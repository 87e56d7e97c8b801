// @ts-check
// Offering a rematch, or taking up someone else's, on a finished game's screen.

import { clientOf, get, post, Refusal } from "../api/client.mjs";
import { changesToMyGames } from "../api/lists.mjs";
import { markedName } from "../game/names.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { go, redraw } from "../ui/screen.mjs";

const LABELS = new Map([
  ["offered", "Accept the rematch"],
  ["declined", "Join the rematch after all"],
]);
const NO_SEAT = new Map([
  ["missed", "The rematch has no seat left."],
  ["impossible", "Too few of the players could come to a rematch."],
]);

const LOOK_AGAIN_MS = 10_000;

export class Rematch {
  #errand = new Errand();
  #state = "possible";
  /** @type {{id: string, sender: object | null, seats: {player: {username: string} | null}[]} | null} */
  #offer = null;

  /** @param {string} gameId @param {AbortSignal} signal */
  constructor(gameId, signal) {
    this.gameId = gameId;
    this.path = `/games/${gameId}/rematch`;
    this.signal = signal;
  }

  /**
   * Keeps the offer current, until the player leaves the screen.
   * @param {{status: string, me: {seat: number} | null, seats: {bot: string | null}[]}} game
   */
  async follow({ status, me, seats }) {
    if (status !== "finished" || !me || seats.filter((it) => !it.bot).length < 2) return;
    // Someone with no invitation to answer hears of no change to the offer.
    const timer = setInterval(() => document.hidden || this.#read(), LOOK_AGAIN_MS);
    this.signal.addEventListener("abort", () => clearInterval(timer));
    for await (const _ of changesToMyGames(this.signal)) {
      await this.#read();
      // Another game of mine may be changing many times a second.
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }

  async #read() {
    try {
      ({ state: this.#state, game: this.#offer } = await get(this.path, { signal: this.signal }));
      redraw();
    } catch (error) {
      // Whether or not a rematch can be offered, the result is worth showing.
      if (!this.signal.aborted && !(error instanceof Refusal)) throw error;
    }
  }

  async #ask() {
    const game = await clientOf(this.signal).rematch(this.gameId, { signal: this.signal });
    go(`/games/${game.id}`);
  }

  async #decline() {
    await post(`/games/${this.#offer?.id}/decline`, {}, { signal: this.signal });
    await this.#read();
  }

  button() {
    if (NO_SEAT.has(this.#state)) return null;
    if (this.#state === "seated") {
      return h("a.button.primary", { href: `#/games/${this.#offer?.id}` }, "Go to the rematch");
    }
    const label = LABELS.get(this.#state) ?? "Play again";
    return [
      this.#errand.button(".primary", () => this.#ask(), label),
      this.#state === "offered" &&
        this.#offer?.sender &&
        this.#errand.button("", () => this.#decline(), "Decline"),
    ];
  }

  news() {
    const host = this.#state === "offered" && this.#offer?.seats[0].player;
    const news = host
      ? [h("bdi", markedName(host)), " offers a rematch."]
      : NO_SEAT.get(this.#state);
    return [h("p.rematch", { role: "status" }, news), this.#errand.problem()];
  }
}
