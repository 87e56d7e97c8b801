// @ts-check
// Notices about the account itself, shown over the screen until they are dismissed.

import { markRead, unreadNotices } from "../api/inbox.mjs";
import { loadAccount } from "../api/session.mjs";
import { iconButton } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { overlays, redraw } from "../ui/screen.mjs";

/** @import {Notice} from "../client/schema.js" */

const TYPES = ["renamed", "start_over_asked"];

/** Shows them for as long as the screen is open. @param {AbortSignal} signal */
export async function showAccountNews(signal) {
  let unread = await unreadNotices((it) => TYPES.includes(it.type), signal);
  if (!unread.length) return;
  await loadAccount(signal);

  /** @param {Notice} notice */
  function dismiss(notice) {
    unread = unread.filter((it) => it !== notice);
    redraw();
    markRead([notice], signal).catch(() => {});
  }

  /** @param {Notice} notice */
  const noticeView = (notice) =>
    h(
      "div.problem",
      { key: notice.id },
      h("p", { role: "alert" }, notice.sentence),
      iconButton("close", "Dismiss", () => dismiss(notice)),
    );
  const view = () =>
    unread.length > 0 &&
    h("aside.refusals", { "aria-label": "About your account" }, noticeView(unread[0]));
  overlays.push(view);
  signal.addEventListener("abort", () => overlays.splice(overlays.indexOf(view), 1));
  redraw();
}
