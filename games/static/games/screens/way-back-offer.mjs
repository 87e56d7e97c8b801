// @ts-check
// Offering a guest a way back in, before a game that will outlast one sitting.

import { get } from "../api/client.mjs";
import { player } from "../api/session.mjs";
import { SLOW_TURN_SECONDS } from "../notifications/offer.mjs";
import { h } from "../ui/dom.mjs";

/**
 * Gives a view, which takes the game's rules. A screen waits for it, or the offer would arrive
 * under a finger that was aimed at the button below.
 * @param {AbortSignal} signal
 */
export async function wayBackOffer(signal) {
  const me = player();
  // A visitor is about to become a guest who has none.
  const hasNone = !me || (me.guest && !(await get("/me/proof", { signal })).ways.length);

  return (/** @type {{turn_seconds: number}} */ { turn_seconds }) => {
    if (turn_seconds < SLOW_TURN_SECONDS) return null;
    const href = `#/account/recovery?then=${encodeURIComponent(location.hash.slice(1))}`;
    const link = h("a", { href }, "Save a way back in");
    const why = "This game can take days, and a guest who loses this device loses it. ";
    return hasNone && h("p.hint", why, link);
  };
}
