// @ts-check
// Which of my devices made each of my moves. The server keeps that outside the record.

import { pagesOf } from "../api/lists.mjs";

/** @import {Pages} from "../client/index.mjs" */
/** @import {DeviceOfMoves} from "../client/schema.js" */

/**
 * Gives a function that says, of the events of one moment, where my move among them came from.
 * @param {any} game
 * @param {{moves: any}} record
 * @param {AbortSignal} signal
 * @returns {Promise<(beat: {seq: number}[]) => string | undefined>}
 */
export async function originOfMyMoves(game, { moves }, signal) {
  if (!game.me || !Array.isArray(moves)) return () => undefined;
  /** @type {Pages<DeviceOfMoves>} */
  const changes = pagesOf(`/games/${game.id}/devices`, signal);
  while (changes.hasMore) await changes.more();
  const mine = new Set(
    moves.filter((it) => it?.seat === game.me.seat && it.by === "player").map((it) => it.seq),
  );
  return (beat) => {
    const made = beat.find(({ seq }) => mine.has(seq));
    const change = made && changes.rows.findLast(({ seq }) => seq <= made.seq);
    return change && inWords(change);
  };
}

/** @param {DeviceOfMoves} change */
function inWords({ device, device_name, signed_in_at, signed_out }) {
  if (!device || !signed_in_at) return "The server made this move for your account.";
  const day = new Date(signed_in_at).toLocaleDateString(undefined, { dateStyle: "long" });
  const since = signed_out ? " and since signed out" : "";
  return `Your move, from ${device_name || "a device with no name"}, signed in on ${day}${since}.`;
}
