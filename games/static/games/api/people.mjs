// @ts-check
// What a player can do about another.

import { request } from "./http.mjs";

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
