// A client's part in a fair deal (docs/audit.md): it adds entropy once it has seen the commitment,
// and keeps both, with its receipts, for the replay to check.

import { randomHex } from "./http.mjs";
import { player } from "./session.mjs";
import { recall, remember } from "./storage.mjs";

const MOST_GAMES = 200;

const shelf = () => `games.${player()?.id}`;

/**
 * `{commitment, entropy, earlier_entropy, receipt, unlinked, contradicted, seen}`, each optional.
 * `unlinked` receipts are those that the latest is not yet known to extend, and `contradicted`
 * ones those that the server's history has turned out not to have.
 */
export const keptOf = (gameId) => recall(shelf())?.find((it) => it.id === gameId) ?? {};

export function keep(gameId, facts) {
  const others = (recall(shelf()) ?? []).filter((it) => it.id !== gameId);
  const kept = { ...keptOf(gameId), ...facts, id: gameId };
  const stays = (it, place) => place < MOST_GAMES || it.contradicted?.length;
  remember(shelf(), [kept, ...others].filter(stays));
}

/** The fields for `/join` or `/entropy`. They are the same each time, in case one is repeated. */
export function entropyFor(game) {
  const { entropy = randomHex(32), commitment = game.commitment } = keptOf(game.id);
  // Whatever the seats had added by now was picked with no knowledge of ours.
  const earlier = game.seats.map((seat) => seat.entropy).filter(Boolean);
  if (!keptOf(game.id).entropy) keep(game.id, { entropy, commitment, earlier_entropy: earlier });
  return { entropy, commitment };
}

/** The receipts that the game's next head must extend, the earliest first. */
export const standingReceipts = ({ receipt, unlinked = [] }) =>
  receipt ? [...unlinked, receipt] : [];

export const allReceipts = (kept) => [...(kept.contradicted ?? []), ...standingReceipts(kept)];

/** Keeps a Game's receipt. It takes the place only of those that are `settled`. */
export function keepReceipt({ id, receipt }, settled = []) {
  const gone = new Set([receipt, ...settled].map((it) => it.head));
  const others = standingReceipts(keptOf(id)).filter((it) => !gone.has(it.head));
  const receipts = [...others, receipt].sort((one, other) => one.seq - other.seq);
  keep(id, { receipt: receipts.pop(), unlinked: receipts });
}

/** What `verify --receipts` reads, for one game or for all that this player has. */
export const evidenceOf = (gameId) =>
  (recall(shelf()) ?? [])
    .filter((it) => (it.receipt || it.entropy || it.promised) && [undefined, it.id].includes(gameId))
    .map((it) => ({
      game: it.id,
      commitment: it.commitment ?? null,
      entropy: it.entropy ?? null,
      earlier_entropy: it.earlier_entropy ?? null,
      promised: it.promised ?? null,
      shown_after: it.shown_after ?? null,
      receipts: allReceipts(it),
    }));
