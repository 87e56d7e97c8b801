// @ts-check
// What a player can do about another.

import { entropyFor } from "./evidence.mjs";
import { post, request } from "./http.mjs";

/** @typedef {{id: string, username: string, bot?: boolean}} Player */
/** @typedef {{played: number, won: number, lost: number}} Between */
/** @typedef {{player: Player, record?: Between}} Entry */
/** @typedef {{rating: number, games: number, provisional: boolean}} Rating */

/**
 * Puts a player on one of my lists, or takes them off it.
 * @param {"friends" | "blocks"} list @param {Player} player @param {boolean} listed
 * @param {AbortSignal} signal
 */
export const setListed = (list, { id }, listed, signal) =>
  request(listed ? "PUT" : "DELETE", `/me/${list}/${id}`, undefined, { signal });

/**
 * Makes a game for two and invites them to it. Gives the game's id.
 * @param {Player} player @param {AbortSignal} signal @returns {Promise<string>}
 */
export async function inviteToNewGame(player, signal) {
  const game = await post("/games", { seats: 2, rules: { max_rounds: 1 } }, { signal });
  const { id } = game;
  try {
    // First, since a bot accepts at once, and then the cards are dealt.
    await post(`/games/${id}/entropy`, entropyFor(game), { signal });
    await post(`/games/${id}/invitations`, { player: player.id }, { signal });
  } catch (error) {
    // It was made for them alone.
    if (!signal.aborted) await post(`/games/${id}/cancel`, {}, { signal });
    throw error;
  }
  return id;
}
