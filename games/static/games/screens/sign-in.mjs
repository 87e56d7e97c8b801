// @ts-check
// Signing in, with a password or through a provider.

import { get } from "../api/http.mjs";
import { player, saveAccount, signIn } from "../api/session.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { go, reopen } from "../ui/screen.mjs";
import { providerButtons } from "./providers.mjs";

/** @typedef {{query: URLSearchParams, signal: AbortSignal}} Visit */
/** @typedef {Record<string, string>} Fields */

/**
 * Goes on to another screen, or opens this one afresh, since who is signed in has changed.
 * @param {string} path
 */
export const leaveFor = (path) => (location.hash === `#${path}` ? reopen() : go(path));

/** @param {Visit} visit */
export async function signInScreen({ query, signal }) {
  const me = player();
  const methods = await get("/sign-in-methods", { signal, open: true });
  const [signing, joining] = [new Form(), new Form()];
  const then = query.get("then") ?? "/";
  const password = { type: "password", name: "password", autocomplete: "current-password" };

  const signInView = () =>
    signing.form(
      ".panel",
      (/** @type {Fields} */ fields) => signIn(fields, signal).then(() => leaveFor(then)),
      h("h2", "I have an account"),
      me?.guest &&
        h("p.hint", "Your games as a guest stay with the guest. Sign out to get back to them."),
      signing.nameField(),
      signing.field("Password", { ...password, required: true }),
      signing.problem(),
      h("button.primary", "Sign in"),
      providerButtons(signing, methods.providers, { next: then }, signal),
      h("a", { href: "#/recover" }, "Lost your password or your device?"),
    );

  const newAccountView = () =>
    joining.form(
      ".panel",
      (/** @type {Fields} */ fields) => saveAccount(fields, signal).then(() => leaveFor(then)),
      h("h2", "I am new here"),
      joining.nameField(),
      joining.newPasswordField("Password", "At least 8 characters.", true),
      joining.problem(),
      h("button", "Make an account"),
    );

  return {
    title: () => "Sign in",
    view: () => page(".narrow", heading("Sign in"), signInView(), !me && newAccountView()),
  };
}
