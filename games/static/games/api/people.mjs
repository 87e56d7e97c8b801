// @ts-check
// What a player can do about another.

import { get, request } from "./client.mjs";

/** @import {Between, Player} from "../client/schema.js" */
/** @typedef {{player: Player, record?: Between}} Entry */

/**
 * Puts a player on one of my lists, or takes them off it.
 * @param {"friends" | "blocks"} list @param {Player} player @param {boolean} listed
 * @param {AbortSignal} signal
 */
export const setListed = (list, { id }, listed, signal) =>
  request(listed ? "PUT" : "DELETE", `/me/${list}/${id}`, undefined, { signal });

/** Gives null if there is no such player. @param {string} id @param {AbortSignal} signal */
export const findProfile = (id, signal) =>
  get(`/players/${id}`, { signal }).catch((error) =>
    error.status === 404 ? null : Promise.reject(error),
  );
