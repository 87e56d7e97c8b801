// @ts-check
// Offering a guest a way back in, before a game that will outlast one sitting.

import { get } from "../api/client.mjs";
import { player } from "../api/session.mjs";
import { SLOW_TURN_SECONDS } from "../notifications/offer.mjs";
import { h } from "../ui/dom.mjs";
import { redraw } from "../ui/screen.mjs";

/**
 * Gives a view, which takes the game's rules.
 * @param {AbortSignal} signal
 */
export function wayBackOffer(signal) {
  // A visitor is about to become a guest who has none.
  let hasNone = !player();
  let hasAsked = !player()?.guest;

  async function ask() {
    hasAsked = true;
    hasNone = !(await get("/me/proof", { signal })).ways.length;
    redraw();
  }

  return (/** @type {{turn_seconds: number}} */ { turn_seconds }) => {
    if (turn_seconds < SLOW_TURN_SECONDS) return null;
    if (!hasAsked) ask().catch(() => {});
    const href = `#/account/recovery?then=${encodeURIComponent(location.hash.slice(1))}`;
    const link = h("a", { href }, "Save a way back in");
    const why = "This game can take days, and a guest who loses this device loses it. ";
    return hasNone && h("p.hint", why, link);
  };
}
