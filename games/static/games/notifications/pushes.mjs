// @ts-check
// This browser's subscription to pushes. The server keeps it with the device, so it ends on signing
// out. The player's choices are remembered here too, so that it can be set again.

import { get, Refusal, request } from "../api/client.mjs";
import { player } from "../api/session.mjs";
import { recall, remember } from "../api/storage.mjs";
import { registered } from "./worker.mjs";

/** @typedef {{start: string, end: string, time_zone: string}} QuietHours */
/** @typedef {{types: string[] | null, quiet_hours: QuietHours | null, names: boolean}} Wishes */
/** @typedef {{web_push_key: string | null, mail: boolean, types: {type: string, sentence: string}[]}} Options */
/** @typedef {Wishes & {address: string, dropped_because: string | null, deliveries: {last_error: string | null}[]}} Target */

/** @type {Wishes} */
export const USUAL_WISHES = { types: null, quiet_hours: null, names: false };

/** @type {Options | undefined} */
let options;

/** @param {AbortSignal} [signal] @returns {Promise<Options>} */
export async function loadOptions(signal) {
  options ??= await get("/notification-options", { signal, open: true });
  return /** @type {Options} */ (options);
}

const entry = () => `pushes.${player()?.id}`;

/** @returns {Wishes | null} What the player has chosen, if they have turned pushes on here. */
export const pushWishes = () => recall(entry());

/** Says why this browser cannot be pushed to, if it cannot. @param {Options} server */
export async function obstacle(server) {
  if (!server.web_push_key) return "This server is not set up to send them.";
  if (!isSecureContext) return "Browsers allow them only on HTTPS.";
  if (!("PushManager" in window && "Notification" in window && (await registered))) {
    return "This browser cannot get them. On an iPhone, add this page to the Home Screen first.";
  }
  const isBlocked = Notification.permission === "denied";
  return isBlocked ? "They are blocked in this browser’s settings for this site." : null;
}

/**
 * Call it from a press, as browsers ask for permission only then.
 * @param {Wishes} wishes
 * @param {AbortSignal} signal
 */
export async function turnOnPushes(wishes, signal) {
  const name = entry();
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Refusal(0, { detail: "The browser did not allow notifications." });
  }
  const target = await setTarget(await subscribe(), wishes, signal);
  remember(name, wishes);
  return target;
}

/** @param {AbortSignal} signal */
export async function turnOffPushes(signal) {
  const name = entry();
  await request("DELETE", "/me/push", undefined, { signal });
  remember(name, null);
  const subscription = await (await registered)?.pushManager.getSubscription();
  await subscription?.unsubscribe().catch(() => {});
}

/** @type {{token: string, target: Promise<Target | null>} | undefined} */
let renewal;

/** Renews the subscription, once for each sign-in and load of the page. Null if there is none. */
export function keepPushesAlive() {
  const token = recall("session")?.token;
  if (!renewal || renewal.token !== token) renewal = { token, target: renew().catch(() => null) };
  return renewal.target;
}

/** A browser may replace its subscription at any time, and a server its key. */
export async function renew() {
  const wishes = pushWishes();
  if (!wishes || window.Notification?.permission !== "granted") return null;
  // Every request under one signal uses the same token, whoever signs in meanwhile.
  const { signal } = new AbortController();
  /** @type {Target | null} */
  const target = await get("/me/push", { signal }).catch((error) =>
    error.status === 404 ? null : Promise.reject(error),
  );
  const subscription = await subscribe(target?.dropped_because ? target.address : null);
  const isSet = target?.address === subscription.endpoint && !target.dropped_because;
  return isSet ? target : setTarget(subscription, wishes, signal);
}

/** @param {string | null} [deadEndpoint] */
async function subscribe(deadEndpoint) {
  const [registration, { web_push_key: key }] = [await registered, await loadOptions()];
  if (!registration || !key) throw new Refusal(0, { detail: "Pushes are not available here." });
  const wanted = { userVisibleOnly: true, applicationServerKey: key };
  try {
    const old = await registration.pushManager.getSubscription();
    if (old && (old.endpoint === deadEndpoint || keyOf(old) !== key)) await old.unsubscribe();
    return await registration.pushManager.subscribe(wanted);
  } catch {
    throw new Refusal(0, { detail: "The browser could not subscribe with its push service." });
  }
}

/** @param {PushSubscription} subscription */
function keyOf({ options: { applicationServerKey } }) {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(applicationServerKey ?? [])));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {PushSubscription} subscription
 * @param {Wishes} wishes
 * @param {AbortSignal} signal
 * @returns {Promise<Target>}
 */
function setTarget(subscription, wishes, signal) {
  const { endpoint: address, keys } = subscription.toJSON();
  return request("PUT", "/me/push", { channel: "web", address, keys, ...wishes }, { signal });
}
