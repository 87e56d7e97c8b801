// @ts-check
// A player who has a game before them has read its notices, so those are not sent later.

import { get } from "../api/client.mjs";
import { markRead, unreadNotices } from "../api/inbox.mjs";
import { player } from "../api/session.mjs";
import { registered } from "./worker.mjs";

const MINUTE = 60_000;

/**
 * An open tab proves nothing, as its player may be elsewhere. Opening or touching it does.
 * @param {() => import("./offer.mjs").Game} current
 * @param {AbortSignal} signal
 * @returns {() => void} To be called when the game has changed.
 */
export function readNoticesOf(current, signal) {
  let [touchedAt, readAt, readSeq] = [Date.now(), 0, -1];

  function readIfSeen() {
    const { id, seq, me, status } = current();
    if (!me || document.hidden || Date.now() - touchedAt > MINUTE) return;
    const isLastChance = seq !== readSeq && status !== "active" && status !== "waiting";
    if (Date.now() - readAt < MINUTE && !isLastChance) return;
    [readAt, readSeq] = [Date.now(), seq];
    // Not under the screen's signal, so that it is done even if the player leaves at once.
    read(id, seq, new AbortController().signal).catch(() => {});
  }

  function onTouch() {
    touchedAt = Date.now();
    readIfSeen();
  }
  for (const type of ["pointerdown", "keydown", "visibilitychange"]) {
    document.addEventListener(type, onTouch, { signal });
  }
  return readIfSeen;
}

/** @param {string} game @param {number} seq @param {AbortSignal} signal */
async function read(game, seq, signal) {
  await markRead(await unreadNotices((it) => it.game === game && it.seq <= seq, signal), signal);
  const shown = await (await registered)?.getNotifications({ tag: game });
  for (const notification of shown ?? []) notification.close();
}

/** A push sets the installed app's badge. This corrects it as the player puts the app away. */
export async function correctBadge() {
  if (!document.hidden || !matchMedia("(display-mode: standalone)").matches) return;
  try {
    /** @type {{my_turn: boolean}[]} */
    const games = player() ? (await get("/me/overview")).games : [];
    await navigator.setAppBadge(games.filter((it) => it.my_turn).length);
  } catch {
    // Not every system has badges.
  }
}
