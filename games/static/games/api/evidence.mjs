// A client's part in a fair deal (docs/audit.md): it adds entropy once it has seen the commitment,
// and keeps both, with the latest receipt, for the replay to check.

import { randomHex } from "./http.mjs";
import { player } from "./session.mjs";
import { recall, remember } from "./storage.mjs";

const MOST_GAMES = 200;

const shelf = () => `games.${player()?.id}`;

/** `{commitment, entropy, receipt, seen}`, any of which may be missing. */
export const keptOf = (gameId) => recall(shelf())?.find((it) => it.id === gameId) ?? {};

export function keep(gameId, facts) {
  const others = (recall(shelf()) ?? []).filter((it) => it.id !== gameId);
  const kept = { ...keptOf(gameId), ...facts, id: gameId };
  remember(shelf(), [kept, ...others].slice(0, MOST_GAMES));
}

/** The fields for `/join` or `/entropy`. They are the same each time, in case one is repeated. */
export function entropyFor(game) {
  const { entropy = randomHex(32), commitment = game.commitment } = keptOf(game.id);
  keep(game.id, { entropy, commitment });
  return { entropy, commitment };
}

export function keepReceipt({ id, receipt }) {
  if (receipt && !(keptOf(id).receipt?.seq >= receipt.seq)) keep(id, { receipt });
}
