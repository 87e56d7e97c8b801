// @ts-check
// The rule of promised entropy: once a table has closed, only what was promised can be added.

import { need } from "./need.mjs";

const CHANGES_THE_DEAL = [
  ...["player_joined", "player_left", "bot_added", "bot_removed"],
  ...["entropy_promised", "table_closed", "game_cancelled"],
];

/**
 * @param {any[]} events
 * @param {(entropy: string) => Promise<string>} promiseOf
 */
export async function checkClosing(events, promiseOf) {
  const promises = new Map();
  let closed = false;
  for (const [seq, { type, seat, entropy, entropy_hash, kept_seats }] of events.entries()) {
    need(!closed || !CHANGES_THE_DEAL.includes(type), "The table changed after it closed.", seq);
    if (type === "entropy_promised") promises.set(seat, entropy_hash);
    if (type === "player_left") promises.delete(seat);
    if (type === "entropy_added" && closed) {
      const kept = promises.get(seat) === (await promiseOf(entropy));
      need(kept, "Entropy that was not promised was added after the table closed.", seq);
      promises.delete(seat);
    }
    if (type === "table_closed") closed = true;
    if (type === "game_started") {
      need(closed || !promises.size, "A table with a promise was dealt without closing.", seq);
      // Keeping or dropping a seat now would be a choice too.
      const seated = seatsTaken(events.slice(0, seq));
      need(!closed || `${kept_seats}` === `${seated}`, "The seats changed after the close.", seq);
      return;
    }
  }
}

/** @param {any[]} events Those before the deal. */
function seatsTaken([{ seats, bots, hosted_by }, ...later]) {
  const taken = Array.from({ length: seats }, (_, seat) => seat >= seats - bots.length);
  taken[0] = !hosted_by;
  for (const { type, seat } of later) {
    if (type === "player_joined" || type === "bot_added") taken[seat] = true;
    if (type === "player_left" || type === "bot_removed") taken[seat] = false;
  }
  return [...taken.keys()].filter((seat) => taken[seat]);
}
