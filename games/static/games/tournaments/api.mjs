// @ts-check
// Reading a tournament, and hearing when it gives the player a new table.

import { changesToMyGames } from "../api/lists.mjs";
import { announce, go } from "../ui/screen.mjs";

/** @import {Tournament} from "../client/schema.js" */

const REST_MS = 300;

/** @param {{status: string}} tournamentOrGame */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/**
 * Opens each new table that the tournament gives the player, until they leave the screen.
 * @param {() => Promise<Tournament>} read
 * @param {string | null | undefined} known The table that they know of. By default, their present one.
 * @param {AbortSignal} signal
 */
export async function goToNextTable(read, known, signal) {
  let seen = known;
  for await (const _ of changesToMyGames(signal)) {
    const tournament = await read();
    const game = tournament.me?.game ?? null;
    if (game && seen !== undefined && game !== seen) {
      announce("Your next table is seated.");
      return go(`/games/${game}`);
    }
    if (isOver(tournament)) return;
    seen = game;
    // Another game of theirs may be changing many times a second.
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
}
