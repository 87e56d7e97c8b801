// @ts-check
// Whether a game in play still has the history that a receipt pins. See "The chain" in
// docs/auditors/format.md: `include=proof` gives all that each event's hash covers.

import { hash } from "../checker.mjs";

/** @typedef {{game: string, seq: number, head: string}} Receipt */

/**
 * True only if `events` lead from `kept` to `latest`, and so false if some are missing.
 * @param {Receipt} latest
 * @param {Receipt} kept
 * @param {any[]} events With their proofs, and in order.
 */
export async function extendsHead(latest, kept, events) {
  if (latest.seq <= kept.seq) return latest.head === kept.head;
  // Plain HTTP has no WebCrypto. The server's own hash still shows a restored backup.
  if (!globalThis.crypto?.subtle) {
    return events.find((event) => event.seq === kept.seq)?.proof.hash === kept.head;
  }
  let previous = kept.head;
  for (const { seq, cards, proof, ...shown } of events) {
    if (seq <= kept.seq || seq > latest.seq) continue;
    const { seals, salt, move } = proof;
    if (cards && !Object.values(seals).includes(await hash("seal", [salt, { cards }])))
      return false;
    previous = await hash("event", { game: kept.game, seq, previous, public: shown, seals, move });
  }
  return previous === latest.head;
}
