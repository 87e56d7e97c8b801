// Moves on their way. Each is saved with its key before it is sent, so after a reload it is sent
// again as the same move, and the server plays it once.

import { keepReceipt } from "./evidence.mjs";
import { post, randomHex, Refusal } from "./http.mjs";
import { player } from "./session.mjs";
import { recall, remember } from "./storage.mjs";

// These mean the same whatever has happened meanwhile.
const UNGUARDED = ["resign", "come_back"];

const underWay = new Map();

/**
 * Fires `sent` and `settled`, whichever screen is open. The `detail` has the `game`'s id and the
 * move's `body`, and once it is settled, the `answer` or a `refusal` that should be shown.
 */
export const moves = new EventTarget();

/** The types of this game's unanswered moves. */
export const movesUnderWay = (gameId) =>
  [...underWay.values()].filter((it) => it.game === gameId).map((it) => it.body.type);

export function sendMove(game, move) {
  const body = UNGUARDED.includes(move.type) ? move : { ...move, expected_turn_id: game.turn_id };
  const saved = { game: game.id, body, key: randomHex(16) };
  remember(outbox(), [...(recall(outbox()) ?? []), saved]);
  deliver(saved);
}

export function resendSavedMoves() {
  for (const saved of recall(outbox()) ?? []) {
    if (!underWay.has(saved.key)) deliver(saved);
  }
}

const outbox = () => `outbox.${player()?.id}`;

const tell = (type, detail) => moves.dispatchEvent(new CustomEvent(type, { detail }));

async function deliver({ game, body, key }) {
  const [box, move] = [outbox(), { game, body }];
  // A resignation waits for no other move, and it is no news that one is refused after it.
  for (const other of underWay.values()) {
    other.givenUp ||= other.game === game && body.type === "resign";
  }
  underWay.set(key, move);
  tell("sent", move);
  try {
    move.answer = await post(`/games/${game}/moves`, body, { key });
    if (box === outbox()) keepReceipt(move.answer.game);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!move.givenUp) move.refusal = error;
  } finally {
    const others = (recall(box) ?? []).filter((saved) => saved.key !== key);
    remember(box, others.length ? others : null);
    underWay.delete(key);
    tell("settled", move);
  }
}
