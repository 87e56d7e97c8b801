// Who is playing in this browser.

import { get, post, request } from "./http.mjs";
import { recall, remember } from "./storage.mjs";

const DEVICE = { device_name: "A browser" };

/** `{id, username, guest, bot}`, or null. */
export const player = () => recall("session")?.player ?? null;

/** Makes a guest, unless someone is signed in. */
export async function ensurePlayer(signal) {
  if (!player()) await signUp({}, signal);
}

/** Signs up, or changes the present account, so that a guest's games stay theirs. */
export async function saveAccount(fields, signal) {
  if (!player()) return signUp(fields, signal);
  return keepAccount(await request("PATCH", "/me", fields, { signal }));
}

/** The account as it is now. Another device may have changed it. */
export const loadAccount = async (signal) => keepAccount(await get("/me", { signal }));

function keepAccount(account) {
  const { id, username, guest, bot } = account;
  if (id === player()?.id) {
    remember("session", { ...recall("session"), player: { id, username, guest, bot } });
  }
  return account;
}

async function signUp(fields, signal) {
  const answer = await post("/players", { ...fields, ...DEVICE }, { signal, open: true });
  remember("session", { ...answer, player: { ...answer.player, guest: !fields.password } });
}

export async function signIn(credentials, signal) {
  const answer = await post("/tokens", { ...credentials, ...DEVICE }, { signal, open: true });
  // A guest's token is their only way in, so it is set aside rather than lost.
  if (player()?.guest && player().id !== answer.player.id) {
    remember("guest", { ...recall("session"), before: recall("guest") });
  }
  const guest = !credentials.password;
  remember("session", { ...answer, player: { ...answer.player, guest } });
  // A code or a provider may also be the way into an account that has a password.
  if (guest) await loadAccount();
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
export function forgetSession() {
  const { before = null, ...guest } = recall("guest") ?? {};
  remember("session", guest.token ? guest : null);
  remember("guest", before);
}
