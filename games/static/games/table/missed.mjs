// @ts-check
// The list for a player who comes back: a summary, what changed their hand, and then the rest.

import { changesHand, summaryOf } from "../game/absence.mjs";
import { h } from "../ui/dom.mjs";
import { redraw } from "../ui/screen.mjs";
import { spread } from "./card-art.mjs";
import { isTold, logView, storyView } from "./log.mjs";

/** @typedef {import("../game/absence.mjs").Beat} Beat */

const LATEST = 60;

/** @type {WeakMap<Beat[], unknown>} The table is drawn each second, and the list may be long. */
const views = new WeakMap();
/** @type {WeakSet<Beat>} The first beat of each list that is shown whole. */
const unfolded = new WeakSet();

/** @param {Beat[]} beats @param {any} cast */
export function missedView(beats, cast) {
  if (!views.has(beats)) views.set(beats, describe(beats, cast));
  return views.get(beats);
}

/** @param {Beat[]} beats @param {any} cast */
function describe(beats, cast) {
  const told = beats.filter((beat) => isTold(beat, cast));
  const mine = told.filter((beat) => changesHand(beat, cast.me));
  const folded = unfolded.has(beats[0]) ? 0 : Math.max(0, told.length - LATEST);
  function unfold() {
    unfolded.add(beats[0]);
    views.delete(beats);
    redraw();
  }
  /** @param {Beat} beat */
  function change(beat) {
    const got = beat.find((it) => it.type === "hand_received" && it.seat === cast.me);
    const cards = got?.cards && [" You got:", spread(got.cards, cast.rules)];
    return h("li", { key: beat[0].seq }, storyView(beat, cast), cards);
  }
  const label = { "aria-label": "What changed your hand", tabindex: 0 };
  return [
    h("p.in-short", summaryOf(beats, cast.me).join(" ")),
    mine.length > 0 && [h("h3", "What changed your hand"), h("ol.log", label, mine.map(change))],
    told.length > mine.length && [
      h("h3", folded ? "The latest moves" : "All that happened"),
      folded > 0 && h("button.small", { onclick: unfold }, `Show the ${folded} before these`),
      logView(told.slice(folded), cast, "What you missed"),
    ],
  ];
}
