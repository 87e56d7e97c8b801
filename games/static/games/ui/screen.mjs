// The screen that is showing: an object with `title()` and `view()`.

import { server } from "../api/client.mjs";
import { draw, h } from "./dom.mjs";

const root = document.getElementById("screen");
const announcer = document.getElementById("announcer");
let current = null;

/** Views that are drawn over every screen. @type {(() => unknown)[]} */
export const overlays = [];

export function show(screen) {
  draw(root, []);
  current = screen;
  redraw();
  scrollTo(0, 0);
  if (!root.contains(document.activeElement)) focusHeading();
}

export function redraw() {
  const focused = document.activeElement;
  const hadFocus = root.contains(focused);
  document.title = `${current.title()} · uno-game-server`;
  draw(root, [
    current.view(),
    overlays.map((view) => view()),
    server.isLost &&
      h("p.offline", { role: "alert" }, "No answer from the server. Trying again…"),
  ]);
  if (hadFocus && !root.contains(document.activeElement)) {
    // What had the focus is gone, as a card is once it is played. A screen names the next best.
    const heir = focused.isConnected ? focused : root.querySelector("[data-takes-focus]");
    if (heir) heir.focus({ preventScroll: true });
    else focusHeading();
  }
}

const focusHeading = () => root.querySelector("h1")?.focus({ preventScroll: true });

/** Says it to a screen reader. */
export function announce(sentence) {
  if (!sentence) return;
  announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  while (announcer.children.length > 20) announcer.firstChild.remove();
}

export function go(path, { replace = false } = {}) {
  if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** Opens the present address again, from nothing. */
export const reopen = () => dispatchEvent(new Event("hashchange"));

/** Goes on to another screen, or opens this one afresh, since who is signed in has changed. */
export const leaveFor = (path, options) =>
  location.hash === `#${path}` ? reopen() : go(path, options);

export const linkTo = (path) => `${location.origin}/#${path}`;

/** Keeps countdowns running, until `signal` ends the screen. */
export function redrawEachSecond(signal) {
  const timer = setInterval(() => document.hidden || redraw(), 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}
