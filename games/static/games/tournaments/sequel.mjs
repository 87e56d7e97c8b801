// @ts-check
// What follows a tournament's game, in the place of a rematch: the player's next table.

import { get } from "../api/client.mjs";
import { iconLink } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { goToNextTable, isOver } from "./api.mjs";

/** @typedef {{id: string, status: string, me: object | null, tournament: {id: string, name: string}}} Game */

/** @param {Game} game */
const pageOf = (game) => `#/tournaments/${game.tournament.id}`;

/** @param {Game} game */
export const wayBack = (game) => iconLink("back", "The tournament", pageOf(game));

export class Sequel {
  /** @type {Promise<void> | undefined} */
  #following;

  /** @param {Game} opened The game, as it was when its screen opened. @param {AbortSignal} signal */
  constructor(opened, signal) {
    this.opened = opened;
    this.signal = signal;
  }

  /** Waits for the next table. Someone who only looks back at a game stays until there is a new one. */
  follow() {
    const { opened, signal } = this;
    const known = opened.me && !isOver(opened) ? opened.id : undefined;
    const read = () => get(`/tournaments/${opened.tournament.id}`, { signal });
    this.#following ??= goToNextTable(read, known, signal);
    return this.#following;
  }

  /** For someone who watches another table. Their game's screen says if it is refused. */
  followMeanwhile() {
    this.follow().catch(() => {});
  }

  button() {
    return h("a.button.primary", { href: pageOf(this.opened) }, "See the standings");
  }

  news() {
    const name = h("bdi", this.opened.tournament.name);
    return h("p.muted", "A game of ", h("a", { href: pageOf(this.opened) }, name), ".");
  }
}
