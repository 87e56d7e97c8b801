// @ts-check
// What the server says of a seat for someone who has none at this table.

import { get, Refusal } from "../api/client.mjs";
import { changesToMyGames } from "../api/lists.mjs";
import { go, redraw } from "../ui/screen.mjs";

export class Admission {
  /** @type {{possible?: boolean, detail?: string | null, invited?: boolean}} */
  #answer = {};
  #seq = -1;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** The latest answer, which is asked for anew after each event. @param {{id: string, seq: number}} game */
  to(game) {
    if (game.seq !== this.#seq) this.read(game);
    return this.#answer;
  }

  /** @param {{id: string, seq: number}} game */
  async read({ id, seq }) {
    this.#seq = seq;
    try {
      const answer = await get(`/games/${id}/join`, { signal: this.signal });
      if (seq === this.#seq) this.#answer = answer;
      redraw();
    } catch (error) {
      // The screen finds out by itself that the game can no longer be seen.
      if (!this.signal.aborted && !(error instanceof Refusal)) throw error;
    }
  }
}

/**
 * Goes to the table where quick match seats a player who has lost this one, if it does.
 * @param {string} gameId @param {AbortSignal} signal
 */
export async function followSearch(gameId, signal) {
  try {
    for await (const _ of changesToMyGames(signal)) {
      const { moved_to: table } = await get(`/games/${gameId}/join`, { signal });
      if (table) return go(`/games/${table}`, { replace: true });
    }
  } catch (error) {
    if (!signal.aborted && !(error instanceof Refusal)) throw error;
  }
}
