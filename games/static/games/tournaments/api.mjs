// @ts-check
// Reading a tournament, and hearing when it gives the player a new table.

import { changesToMyGames } from "../api/news.mjs";
import { announce, go } from "../ui/screen.mjs";

/** @typedef {import("../api/people.mjs").Player} Player */
/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} status
 * @property {string | null} end_reason
 * @property {number} round
 * @property {number} rounds
 * @property {number} table_size
 * @property {number} round_seconds
 * @property {string | null} next_round_at
 * @property {number} revision
 * @property {number} entrants
 * @property {Player | null} organiser
 * @property {string | null} invite_code
 * @property {{withdrawn: string | null, rank: number | null, points: number, game: string | null} | null} me
 * @property {string} visibility
 * @property {object} rules
 * @property {boolean} keep_schedule
 * @property {boolean} final
 * @property {boolean} rated
 * @property {boolean} bots
 */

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
