// @ts-check
// A player's part in a deal that nobody can choose. They promise entropy as they sit down, and
// show it once the table has closed. They also add plain entropy, in case they are away by then.

import { hash, randomHex } from "./hashing.mjs";
import { Refusal } from "./refusal.mjs";

/**
 * @import {Client} from "./client.mjs"
 * @import {Entropy, ErrorCode, Game, Invite} from "./schema.js"
 */

/**
 * The deal or another tab got there first, the seat is gone, or the game's rules take no promise.
 * @type {(ErrorCode | undefined)[]}
 */
const TOO_LATE = [
  "entropy_already_added",
  "entropy_not_promised",
  "game_already_started",
  "game_not_active",
  "not_allowed",
  "not_seated",
];

/**
 * Takes a seat by `send`, with the promise of a value that is new.
 * @param {Client} client
 * @param {(promise: {entropy_hash?: string}) => Promise<Game>} send
 * @param {AbortSignal} [signal]
 */
export async function promising(client, send, signal) {
  const { crypto } = client.server;
  if (!crypto.subtle) return send({});
  const promised = randomHex(32, crypto);
  const entropy_hash = await hash("promise", promised, crypto);
  const game = await send({ entropy_hash });
  if (seatIn(game)?.entropy_hash === entropy_hash) {
    await client.evidence.keep(game.id, ({ commitment = game.commitment }) => ({
      promised,
      commitment,
    }));
    await showPromise(client, game, signal);
  }
  return game;
}

/**
 * Gives plain entropy's fields. They are the same each time, in case a request is repeated.
 * @param {Client} client @param {Game | Invite} game
 */
export async function plainEntropy(client, game) {
  const { entropy, commitment } = await client.evidence.keep(game.id, (kept) =>
    kept.entropy
      ? {}
      : {
          entropy: randomHex(32, client.server.crypto),
          commitment: kept.commitment ?? game.commitment,
          // Whatever the seats had added by now was picked with no knowledge of ours.
          earlier_entropy: game.seats.flatMap((seat) => seat.entropy ?? []),
        },
  );
  return { entropy, commitment };
}

/**
 * Does what a seat still can for the deal, as its game is opened. A promise that another device
 * made gives way, since this one is present.
 * @param {Client} client @param {Game} game @param {AbortSignal} [signal]
 */
export async function prepareDeal(client, game, signal) {
  if (game.status !== "waiting" || !game.me || game.deals_at) return;
  const add = (/** @type {Entropy} */ body) => addEntropy(client, game, body, signal);
  if (!seatIn(game)?.entropy) await unlessTooLate(add(await plainEntropy(client, game)));
  // A server that reopens a table must not make this device lose what it showed.
  const hasShown = Number.isInteger((await client.evidence.of(game.id)).shown_after);
  if (client.server.crypto.subtle && !hasShown && !(await holdsPromise(client, game))) {
    await unlessTooLate(promising(client, add, signal));
  }
}

/**
 * Shows the promised value if the table has closed, having kept the receipt that says so.
 * @param {Client} client @param {Game} game @param {AbortSignal} [signal]
 */
export async function showPromise(client, game, signal) {
  if (!game.deals_at || !(await holdsPromise(client, game))) return;
  await client.evidence.keepReceipt(game);
  const { promised: entropy, commitment } = await client.evidence.keep(game.id, (kept) => ({
    shown_after: kept.shown_after ?? game.receipt.seq,
  }));
  await unlessTooLate(addEntropy(client, game, { entropy, commitment }, signal));
}

/** @param {Client} client @param {Game} game @param {Entropy} body @param {AbortSignal} [signal] */
const addEntropy = (client, { id }, body, signal) =>
  client.call("POST /games/{game_id}/entropy", { path: { game_id: id }, body, signal });

/** @param {Game} game */
const seatIn = (game) => game.me && game.seats[game.me.seat];

/** @param {Client} client @param {Game} game */
async function holdsPromise({ evidence, server: { crypto } }, game) {
  const [{ promised }, made] = [await evidence.of(game.id), seatIn(game)?.entropy_hash];
  return Boolean(promised && crypto.subtle) && made === (await hash("promise", promised, crypto));
}

/** @param {Promise<unknown>} request */
async function unlessTooLate(request) {
  try {
    await request;
  } catch (error) {
    if (!(error instanceof Refusal && TOO_LATE.includes(error.code))) throw error;
  }
}
