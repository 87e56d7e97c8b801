// @ts-check
// What a player can do about another.

import { request } from "./client.mjs";

/** @import {Between, Player} from "../client/schema.js" */
/** @typedef {{player: Player, record?: Between}} Entry */

/**
 * Puts a player on one of my lists, or takes them off it.
 * @param {"friends" | "blocks"} list @param {Player} player @param {boolean} listed
 * @param {AbortSignal} signal
 */
export const setListed = (list, { id }, listed, signal) =>
  request(listed ? "PUT" : "DELETE", `/me/${list}/${id}`, undefined, { signal });
