// @ts-check
// A refused move is told once, over whichever screen is open when the refusal comes.

import { moves } from "../api/outbox.mjs";
import { iconButton } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { overlays, redraw } from "../ui/screen.mjs";

// At its own table it goes by itself, before it could be taken for a later move's.
const SHOWN_SECONDS = 5;
const LATE = "The game had moved on, so your move was not made.";

/** @type {Map<string, {text: string, seconds: number}>} By game, with how long it has been seen. */
const refusals = new Map();
/** @type {number | undefined} */
let timer;

/** @param {string} game */
const isOpen = (game) => location.hash === `#/games/${game}`;

/** @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

export function showRefusals() {
  overlays.push(view);
  moves.addEventListener("sent", (event) => refusals.delete(detailOf(event).game));
  moves.addEventListener("settled", (event) => {
    const { game, refusal } = detailOf(event);
    if (refusal) showRefusal(game, refusal.code === "stale_state" ? LATE : refusal.message);
  });
  addEventListener("hashchange", () => {
    for (const [game, { seconds }] of refusals) if (seconds) refusals.delete(game);
  });
}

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
