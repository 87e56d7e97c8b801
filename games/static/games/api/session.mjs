// Who is playing in this browser.

import { get, post, request } from "./http.mjs";
import { recall, remember } from "./storage.mjs";

const DEVICE = { device_name: "A browser" };

/** `{id, username, guest}`, or null. */
export const player = () => recall("session")?.player ?? null;

/** Makes a guest, unless someone is signed in. */
export async function ensurePlayer(signal) {
  if (!player()) await signUp({}, signal);
}

/** Signs up, or changes the present account, so that a guest's games stay theirs. */
export async function saveAccount(fields, signal) {
  if (!player()) return signUp(fields, signal);
  const changed = await request("PATCH", "/me", fields, { signal });
  remember("session", { ...recall("session"), player: changed });
}

async function signUp(fields, signal) {
  const answer = await post("/players", { ...fields, ...DEVICE }, { signal, open: true });
  remember("session", { ...answer, player: { ...answer.player, guest: !fields.password } });
}

export async function signIn(credentials, signal) {
  const answer = await post("/tokens", { ...credentials, ...DEVICE }, { signal, open: true });
  // A guest's token is their only way in, so it is set aside rather than lost.
  if (player()?.guest) remember("guest", recall("session"));
  remember("session", { ...answer, player: { ...answer.player, guest: false } });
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
  remember("session", recall("guest"));
  remember("guest", null);
}
