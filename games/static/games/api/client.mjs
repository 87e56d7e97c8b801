// @ts-check
// The client package, as this browser's screens use it.

import { Client, Server } from "../client/index.mjs";
import { momentOf } from "../ui/words.mjs";
import { recall, storage } from "./storage.mjs";

export { Refusal } from "../client/index.mjs";

/** @typedef {import("../client/server.mjs").Sending & {open?: boolean}} Options `open` sends no token. */

/**
 * Fires `connection` when the server is lost or found, `revoked` when it no longer knows our token,
 * and `outcome`, with that as its `detail`, when a move is answered.
 */
export const happenings = new EventTarget();

/** @type {{ask: (ways: string[], signal: any) => Promise<boolean>}} The dialog that asks for proof. */
export const prover = { ask: async () => false };

export const server = new Server(location.origin, {
  onConnection: () => happenings.dispatchEvent(new Event("connection")),
  onRefusal(refusal, token) {
    const { until, reason } = refusal.problem;
    if (until) refusal.message = `You are banned until ${momentOf(until)}: ${reason}`;
    if (refusal.status === 401 && token && token === recall("session")?.token) {
      happenings.dispatchEvent(new Event("revoked"));
    }
  },
});

export function tellOfNetworkAndTab() {
  const tellOfTab = () => server.tell(document.hidden ? "hidden" : "shown");
  document.addEventListener("visibilitychange", tellOfTab);
  tellOfTab();
  addEventListener("online", () => server.tell("online"));
  addEventListener("offline", () => server.tell("offline"));
}

/** @type {Map<string, Client>} */
const byToken = new Map();
// A screen keeps the player of its first request. If someone else takes over this browser, as a
// guest who was set aside does, a press on that screen must not act on their account.
/** @type {WeakMap<AbortSignal, Client>} */
const byScreen = new WeakMap();

/** The client of a screen's player, unless it has only a visitor. @param {AbortSignal} [signal] */
export function clientIfAny(signal) {
  const client = (signal && byScreen.get(signal)) ?? presentClient();
  if (signal && client) byScreen.set(signal, client);
  return client;
}

function presentClient() {
  const session = recall("session");
  if (session && !byToken.has(session.token)) {
    const client = new Client(server, session, {
      storage,
      askForProof: (ways, signal) => prover.ask(ways, signal),
      onOutcome: (detail) => happenings.dispatchEvent(new CustomEvent("outcome", { detail })),
    });
    byToken.set(session.token, client);
  }
  return byToken.get(session?.token);
}

/** For a screen that has made sure of a player. @param {AbortSignal} signal */
export const clientOf = (signal) => /** @type {Client} */ (clientIfAny(signal));

/** @param {string} method @param {string} path @param {unknown} [body] @param {Options} options */
export function request(method, path, body, { open, ...options } = {}) {
  const sender = (!open && clientIfAny(options.signal)) || server;
  return sender.request(`${method} ${path}`, { body, ...options });
}

/** @param {string} path @param {Options} [options] */
export const get = (path, options) => request("GET", path, undefined, options);

/** @param {string} path @param {unknown} body @param {Options} [options] */
export const post = (path, body = {}, options = {}) => request("POST", path, body, options);

/** @param {string} time */
export const secondsUntil = (time) => server.secondsUntil(time);

/** It ends early when the network, the server or the player comes back. @param {number} seconds */
export const pause = (seconds) => server.line.pause(seconds);
