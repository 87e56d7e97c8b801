// @ts-check
// The player's unread notices.

import { clientOf } from "./client.mjs";

/** @import {Notice} from "../client/schema.js" */

/** @param {(notice: Notice) => boolean} fits @param {AbortSignal} signal */
export async function unreadNotices(fits, signal) {
  const query = { unread: true, limit: 200 };
  return (await clientOf(signal).call("GET /me/inbox", { query, signal })).results.filter(fits);
}

/** @param {Notice[]} notices @param {AbortSignal} signal */
export async function markRead(notices, signal) {
  const body = { ids: notices.map((it) => it.id) };
  if (notices.length) await clientOf(signal).call("POST /me/inbox/read", { body, signal });
}
