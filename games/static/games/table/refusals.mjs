// @ts-check
// A refused move is told once, over whichever screen is open when the refusal comes.

import { clientIfAny, happenings } from "../api/client.mjs";
import { iconButton } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { overlays, redraw } from "../ui/screen.mjs";

// At its own table it goes by itself, before it could be taken for a later move's.
const SHOWN_SECONDS = 5;
const LATE = "The game had moved on, so your move was not made.";

/** @type {Map<string, {text: string, seconds: number}>} By game, with how long it has been seen. */
const refusals = new Map();
/** @type {Set<string>} */
const resigned = new Set();
/** @type {number | undefined} */
let timer;

/** @param {string} game */
const isOpen = (game) => location.hash === `#/games/${game}`;

export function showRefusals() {
  overlays.push(view);
  happenings.addEventListener("outcome", (event) =>
    hear(/** @type {CustomEvent} */ (event).detail),
  );
  addEventListener("hashchange", () => {
    for (const [game, { seconds }] of refusals) if (seconds) refusals.delete(game);
  });
}

/** @param {import("../client/outbox.mjs").Outcome} outcome */
function hear({ game, body, refusal }) {
  if (!refusal) {
    if (body.type === "resign") resigned.add(game);
    return;
  }
  // A resignation waits for no other move, and it is no news that one is refused after it.
  const underWay = clientIfAny()?.movesUnderWay(game) ?? [];
  if (resigned.has(game) || underWay.some((it) => it.type === "resign")) return;
  showRefusal(game, refusal.code === "stale_state" ? LATE : refusal.message);
}

/** @param {string} game */
export const forgetRefusal = (game) => refusals.delete(game);

/** Tells the player why a move was not made. @param {string} game @param {string} text */
export function showRefusal(game, text) {
  refusals.set(game, { text, seconds: 0 });
  timer ??= setInterval(age, 1000);
  redraw();
}

function age() {
  if (document.hidden || document.querySelector("dialog")) return;
  for (const [game, refusal] of refusals) {
    if (++refusal.seconds >= SHOWN_SECONDS && isOpen(game)) dismiss(game);
  }
  if (refusals.size) return;
  clearInterval(timer);
  timer = undefined;
}

/** @param {string} game */
function dismiss(game) {
  refusals.delete(game);
  redraw();
}

function view() {
  const all = [...refusals].map(([game, { text }]) =>
    h(
      "div.problem",
      { key: game },
      h("p", { role: "alert" }, text, !isOpen(game) && [" ", linkTo(game)]),
      iconButton("close", "Dismiss", () => dismiss(game)),
    ),
  );
  return all.length > 0 && h("aside.refusals", { "aria-label": "Refused moves" }, all);
}

/** @param {string} game */
const linkTo = (game) =>
  h("a", { href: `#/games/${game}`, onclick: () => refusals.delete(game) }, "Go to that game");
