// @ts-check
// This browser's part in a deal that nobody can choose. It promises entropy as it sits down, and
// shows it once the table has closed. It also adds plain entropy, in case it is away by then.

import { hash } from "../checker.mjs";
import { entropyFor, keep, keepReceipt, keptOf } from "./evidence.mjs";
import { post, randomHex } from "./http.mjs";

/** A browser offers no hash over plain HTTP, and then promises nothing. @param {string} entropy */
const promiseOf = async (entropy) => (globalThis.crypto.subtle ? hash("promise", entropy) : null);

/**
 * Sends a request that takes a seat, with the promise of a value that is new.
 * @param {string} path @param {object} body @param {AbortSignal} signal
 * @returns {Promise<any>} The Game.
 */
export async function postPromising(path, body, signal) {
  const promised = randomHex(32);
  const entropy_hash = await promiseOf(promised);
  const game = await post(path, { ...body, entropy_hash }, { signal });
  if (entropy_hash && seatIn(game)?.entropy_hash === entropy_hash) {
    keep(game.id, { promised, commitment: keptOf(game.id).commitment ?? game.commitment });
    await showPromise(game, signal);
  }
  return game;
}

/**
 * Does what a seat still can for the deal, as its game is opened. A promise that another device
 * made gives way, since this one is present.
 * @param {any} game @param {AbortSignal} signal
 */
export async function prepareDeal(game, signal) {
  if (game.status !== "waiting" || !game.me) return;
  if (game.deals_at) return showPromise(game, signal);
  const path = `/games/${game.id}/entropy`;
  // A table that has closed meanwhile wants the promised value, and calls this one invalid.
  if (!seatIn(game).entropy) await unlessTooLate(post(path, entropyFor(game), { signal }), [400]);
  // A server that reopens a table must not make this browser lose what it showed.
  if (globalThis.crypto.subtle && !hasShown(game) && !(await holdsPromise(game))) {
    await unlessTooLate(postPromising(path, {}, signal));
  }
}

/**
 * Shows the promised value if the table has closed, having kept the receipt that says so.
 * @param {any} game @param {AbortSignal} signal
 */
export async function showPromise(game, signal) {
  if (!game.deals_at || !(await holdsPromise(game))) return;
  keepReceipt(game);
  if (!hasShown(game)) keep(game.id, { shown_after: game.receipt.seq });
  const { promised: entropy, commitment } = keptOf(game.id);
  await unlessTooLate(post(`/games/${game.id}/entropy`, { entropy, commitment }, { signal }));
}

/** @param {any} game */
const seatIn = (game) => game.me && game.seats[game.me.seat];

/** @param {any} game */
const hasShown = (game) => Number.isInteger(keptOf(game.id).shown_after);

/** @param {any} game */
async function holdsPromise(game) {
  const [{ promised }, made] = [keptOf(game.id), seatIn(game)?.entropy_hash];
  return Boolean(promised && made) && made === (await promiseOf(promised));
}

/** @param {Promise<unknown>} request @param {number[]} [alsoLate] More statuses that mean so. */
async function unlessTooLate(request, alsoLate = []) {
  try {
    await request;
  } catch (error) {
    // The deal or another tab got there first, or the game's rules take no promise.
    const status = error instanceof Error && "status" in error && error.status;
    if (![403, 409, ...alsoLate].includes(Number(status))) throw error;
  }
}
