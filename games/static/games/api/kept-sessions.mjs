// @ts-check
// The sessions that this browser holds: the present one, and then the guests who were set aside.
// Safari erases storage, so the server keeps their tokens in a cookie too.

import { post, server } from "./client.mjs";
import { recall, remember } from "./storage.mjs";

/** @typedef {{id: string, username: string, guest: boolean, bot: boolean}} Player */
/** @typedef {{token: string, player: Player, mayLackPassword?: boolean}} Session */

const MOST_IN_COOKIE = 20;

/** @returns {Session[]} */
export function sessions() {
  const all = [recall("session")];
  for (let next = recall("guest"); next; next = next.before) {
    all.push({ token: next.token, player: next.player });
  }
  return all.filter(Boolean);
}

/** @param {Session[]} all */
export function keepSessions([present, ...guests]) {
  const chain = guests.reduceRight((before, it) => ({ ...it, before }), /** @type {any} */ (null));
  // This one first, since other tabs act as soon as the session changes.
  remember("guest", chain);
  remember("session", present ?? null);
  renewCookie();
}

/** One try, that raises no alarm. @param {string} method @param {object} body */
const tryOnce = (method, body) =>
  server.line.send("/sessions", { method, body: JSON.stringify(body), keepalive: true });

let inCookie = "";
let renewing = Promise.resolve();

/** Sets the cookie, once for each load of the page and each change. */
export function renewCookie() {
  renewing = renewing.then(async () => {
    const tokens = sessions().map((it) => it.token);
    if (tokens.join() === inCookie) return;
    const answer = await tryOnce("PUT", { tokens: tokens.slice(0, MOST_IN_COOKIE) });
    if (answer && answer.status < 500) inCookie = tokens.join();
  });
}

let hasAsked = false;

/**
 * Takes back what the cookie holds, if storage is empty. Before a sign-in it must `insist` on an
 * answer, or the new session would overwrite a guest's.
 * @param {{insist?: boolean, signal?: AbortSignal}} [options]
 */
export async function restoreSessions({ insist, signal } = {}) {
  if (hasAsked || recall("session")) return;
  const answer = insist
    ? await post("/sessions", {}, { signal, open: true }).catch((error) =>
        error.status === 403 ? { results: [] } : Promise.reject(error),
      )
    : (await tryOnce("POST", {}))?.body;
  /** @type {{account: Player, token: string}[] | undefined} */
  const found = answer?.results;
  hasAsked ||= Boolean(found);
  if (!found?.length || recall("session")) return;
  keepSessions(found.map(({ account, token }) => ({ token, player: playerOf(account) })));
}

/** Leaves out the addresses. @param {Player} account */
export const playerOf = ({ id, username, guest, bot }) => ({ id, username, guest, bot });
