// Moves on their way. Each is saved with its key before it is sent, so after a reload it is sent
// again as the same move, and the server plays it once.

import { post, randomHex } from "./http.mjs";
import { player } from "./session.mjs";
import { recall, remember } from "./storage.mjs";

// These mean the same whatever has happened meanwhile.
const UNGUARDED = ["resign", "come_back"];

const underWay = new Map();

/** The promise of the answer to this game's unanswered move, if it has one. */
export const moveUnderWay = (gameId) => underWay.get(gameId);

export function sendMove(game, move) {
  const body = UNGUARDED.includes(move.type) ? move : { ...move, expected_turn_id: game.turn_id };
  const saved = { game: game.id, body, key: randomHex(16) };
  remember(outbox(), [...(recall(outbox()) ?? []), saved]);
  return deliver(saved);
}

export function resendSavedMoves() {
  for (const saved of recall(outbox()) ?? []) {
    // A refusal is shown by the table, if that game is open.
    if (!underWay.has(saved.game)) deliver(saved).catch(() => {});
  }
}

const outbox = () => `outbox.${player()?.id}`;

function deliver({ game, body, key }) {
  const box = outbox();
  const answer = post(`/games/${game}/moves`, body, { key }).finally(() => {
    const others = (recall(box) ?? []).filter((saved) => saved.key !== key);
    remember(box, others.length ? others : null);
    underWay.delete(game);
  });
  underWay.set(game, answer);
  return answer;
}
