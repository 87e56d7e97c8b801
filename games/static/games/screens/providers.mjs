// @ts-check
// Signing in through an OpenID Connect provider, by going to its page and coming back.

import { get, post, Refusal, randomHex } from "../api/http.mjs";
import { loadAccount, player, signIn } from "../api/session.mjs";
import { recall, remember } from "../api/storage.mjs";
import { deadEnd, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { go } from "../ui/screen.mjs";
import { capitalized } from "../ui/words.mjs";

/** @typedef {{name: string, browser_client_id: string | null}} Provider */
/** @typedef {{next: string, linkTo?: string}} Purpose With `linkTo`, a player's id, it links. */

/** @param {Form} errand @param {Provider[]} providers @param {Purpose} purpose @param {AbortSignal} signal */
export const providerButtons = (errand, providers, purpose, signal) =>
  providers
    .filter((it) => it.browser_client_id)
    .map((it) =>
      errand.button(
        "",
        () => leaveForProvider(it, purpose, signal),
        `${purpose.linkTo ? "Link" : "Continue with"} ${capitalized(it.name)}`,
      ),
    );

/** @param {Provider} provider @param {Purpose} purpose @param {AbortSignal} signal */
async function leaveForProvider({ name, browser_client_id }, purpose, signal) {
  const found = await get(`/sign-in-methods/${name}`, { signal, open: true });
  const [state, nonce] = [randomHex(16), randomHex(16)];
  remember("provider", { ...purpose, provider: name, state, nonce });
  const url = new URL(found.authorization_endpoint);
  const asked = {
    client_id: String(browser_client_id),
    redirect_uri: `${location.origin}/`,
    // Apple gives an id token only along with a code, which is left unused.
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
  const { state, next, linkTo, provider, nonce } = recall("provider") ?? {};
  // The token must not stay in the history.
  history.replaceState(null, "", "#/sign-in");
  // Without this, a link could sign its reader in to an account of someone else's choosing.
  const isOurs = answer.get("state") === state && (!linkTo || linkTo === player()?.id);
  if (isOurs) remember("provider", null);
  if (!isOurs || !answer.has("id_token")) {
    const why = isOurs ? "It was cancelled or refused." : "This browser did not ask for it.";
    return deadEnd("That sign-in did not finish", why);
  }

  const errand = new Form();
  const asksPassword = linkTo && !(await loadAccount(signal)).guest;
  async function finish(fields = {}) {
    const proof = { ...fields, provider, nonce, id_token: answer.get("id_token") };
    await (linkTo ? post("/me/identities", proof, { signal }) : signIn(proof, signal));
    go(next, { replace: true });
  }
  const title = `${linkTo ? "Link" : "Continue with"} ${capitalized(provider)}`;
  return {
    title: () => title,
    view: () =>
      page(
        ".narrow",
        heading(title),
        errand.form(
          ".panel",
          finish,
          asksPassword && errand.currentPasswordField(),
          errand.problem(),
          h("button.primary", "Go on"),
        ),
      ),
    run: () => asksPassword || errand.run(finish),
  };
}
