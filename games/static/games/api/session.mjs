// Who is playing in this browser.

import { deviceName } from "./device-name.mjs";
import { get, post, request } from "./client.mjs";
import { keepSessions, playerOf, restoreSessions, sessions } from "./kept-sessions.mjs";
import { recall, remember } from "./storage.mjs";

/** `{id, username, guest, bot}`, or null. */
export const player = () => recall("session")?.player ?? null;

/** Makes a guest, unless someone is signed in. */
export async function ensurePlayer(signal) {
  await restoreSessions({ insist: true, signal });
  if (!player()) await signUp({}, signal);
}

/** Signs up, or changes the present account, so that a guest's games stay theirs. */
export async function saveAccount(fields, signal) {
  if (!player()) return signUp(fields, signal);
  const account = await request("PATCH", "/me", fields, { signal });
  if (fields.password) notePasswordIsKnown();
  return keepAccount(account);
}

/** The account as it is now. Another device may have changed it. */
export const loadAccount = async (signal) => keepAccount(await get("/me", { signal }));

function keepAccount(account) {
  if (account.id === player()?.id) {
    remember("session", { ...recall("session"), player: playerOf(account) });
  }
  return account;
}

/** True after a recovery that set no password, since the old one is likely forgotten. */
export const mayLackPassword = () => Boolean(recall("session")?.mayLackPassword) && !player().guest;

export const notePasswordIsKnown = () =>
  remember("session", { ...recall("session"), mayLackPassword: false });

const signUp = (fields, signal) => enter("/players", fields, signal);

export async function signIn(credentials, signal) {
  await enter("/tokens", credentials, signal);
  if (credentials.password) return;
  // A code or a provider may also be the way into an account that has a password.
  await loadAccount().catch((error) => error.code === "banned" || Promise.reject(error));
}

async function enter(path, fields, signal) {
  await restoreSessions({ insist: true, signal });
  const answer = await post(path, { ...fields, device_name: deviceName() }, { signal, open: true });
  switchTo({
    token: answer.token,
    player: { ...answer.player, guest: !fields.password },
    mayLackPassword: Boolean(fields.recovery_code) && !fields.password,
  });
}

/** A guest's token may be their only way in, so it is set aside rather than lost. */
export function switchTo(session) {
  const isOtherGuest = ({ player }) => player.guest && player.id !== session.player.id;
  keepSessions([session, ...sessions().filter(isOtherGuest)]);
}

export async function signOut(signal) {
  const { results } = await get("/me/devices", { signal });
  const device = results.find((it) => it.current);
  await request("DELETE", `/me/devices/${device.id}`, undefined, { signal });
  forgetSession();
}

export async function deleteAccount(signal) {
  await request("DELETE", "/me", undefined, { signal });
  forgetSession();
}

/** Goes back to the guest who was here before the sign-in, if there was one. */
export const forgetSession = () => keepSessions(sessions().slice(1));
