// @ts-check
// Signing in through an OpenID Connect provider, by going to its page and coming back.

import { get, post, Refusal } from "../api/client.mjs";
import { player, signIn } from "../api/session.mjs";
import { recall, remember } from "../api/storage.mjs";
import { randomHex } from "../client/hashing.mjs";
import { deadEnd, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { leaveFor } from "../ui/screen.mjs";
import { capitalized } from "../ui/words.mjs";

/** @import {Provider} from "../client/schema.js" */
/**
 * @typedef {object} Purpose
 * @property {keyof typeof VERBS} to
 * @property {string} next The screen to go on to.
 */

const VERBS = { "sign-in": "Continue with", link: "Link", prove: "Confirm with" };

/** @param {Form} errand @param {Provider[]} providers @param {Purpose} purpose @param {AbortSignal} signal */
export const providerButtons = (errand, providers, purpose, signal) =>
  providers
    .filter((it) => it.browser_client_id)
    .map((it) =>
      errand.button(
        "",
        () => leaveForProvider(it, purpose, signal),
        `${VERBS[purpose.to]} ${capitalized(it.name)}`,
      ),
    );

/** @param {Provider} provider @param {Purpose} purpose @param {AbortSignal} signal */
async function leaveForProvider({ name, browser_client_id }, purpose, signal) {
  const found = await get(`/sign-in-methods/${name}`, { signal, open: true });
  const [state, nonce] = [randomHex(16), randomHex(16)];
  remember("provider", { ...purpose, by: player()?.id, provider: name, state, nonce });
  const url = new URL(found.authorization_endpoint);
  const asked = {
    client_id: String(browser_client_id),
    redirect_uri: `${location.origin}/`,
    // Apple gives an id token only along with a code, by which its tokens are later revoked.
    response_type: "code id_token",
    response_mode: "fragment",
    scope: "openid",
    state,
    nonce: await sha256(nonce),
  };
  for (const [field, value] of Object.entries(asked)) url.searchParams.set(field, value);
  location.assign(url);
}

/** @param {string} text */
async function sha256(text) {
  if (!isSecureContext) throw new Refusal(0, { detail: "Signing in this way needs HTTPS." });
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (it) => it.toString(16).padStart(2, "0")).join("");
}

/** @param {{signal: AbortSignal}} visit */
export async function providerReturnScreen({ signal }) {
  const answer = new URLSearchParams(location.hash.slice(1));
  /** @type {Purpose & Record<string, string>} */
  const { state, next, to, by, provider, nonce } = recall("provider") ?? {};
  // The token must not stay in the history.
  history.replaceState(null, "", to === "sign-in" ? "#/sign-in" : "#/account");
  // Without this, a link could sign its reader in to an account of someone else's choosing.
  const isOurs = answer.get("state") === state && (to === "sign-in" || by === player()?.id);
  if (isOurs) remember("provider", null);
  if (!isOurs || !answer.has("id_token")) {
    const why = isOurs ? "It was cancelled or refused." : "This browser did not ask for it.";
    return deadEnd("That sign-in did not finish", why);
  }

  const errand = new Form();
  async function finish() {
    const code = provider === "apple" ? answer.get("code") : null;
    const given = { provider, nonce, id_token: answer.get("id_token"), authorization_code: code };
    if (to === "sign-in") await signIn(given, signal);
    else await post(to === "link" ? "/me/identities" : "/me/proof", given, { signal });
    leaveFor(next, { replace: true });
  }
  const title = `${VERBS[to]} ${capitalized(provider)}`;
  return {
    title: () => title,
    view: () =>
      page(
        ".narrow",
        heading(title),
        errand.form(".panel", finish, errand.problem(), h("button.primary", "Go on")),
      ),
    run: () => errand.run(finish),
  };
}
