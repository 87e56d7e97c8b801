// @ts-check
// Signing in, with a password or through a provider.

import { get } from "../api/client.mjs";
import { ensurePlayer, player, saveAccount, signIn } from "../api/session.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { leaveFor } from "../ui/screen.mjs";
import { providerButtons } from "./providers.mjs";

/** @typedef {{query: URLSearchParams, signal: AbortSignal}} Visit */
/** @typedef {Record<string, string>} Fields */

/** @typedef {{title: string, about: string, asGuest: string, isLikelyNew?: boolean}} Reason */

/**
 * @param {Visit} visit
 * @param {Reason} [reason] Why a visitor is here instead of on the screen that they asked for.
 */
export async function signInScreen({ query, signal }, reason) {
  const me = player();
  const methods = await get("/sign-in-methods", { signal, open: true });
  const [signing, joining, visiting] = [new Form(), new Form(), new Form()];
  const then = query.get("then") ?? "/";
  const title = reason?.title ?? "Sign in";

  /** @param {Reason} reason */
  const guestView = ({ about, asGuest }) =>
    h(
      "section.panel",
      h("p", about),
      visiting.problem(),
      visiting.button("", () => ensurePlayer(signal).then(() => leaveFor(then)), asGuest),
    );

  const signInView = () =>
    signing.form(
      ".panel",
      (/** @type {Fields} */ fields) => signIn(fields, signal).then(() => leaveFor(then)),
      h("h2", "I have an account"),
      me?.guest &&
        h("p.hint", "Your games as a guest stay with the guest. Sign out to get back to them."),
      signing.nameField(),
      signing.passwordField(),
      signing.problem(),
      h("button.primary", "Sign in"),
      providerButtons(signing, methods.providers, { to: "sign-in", next: then }, signal),
      h(
        "a",
        { href: `#/recover?then=${encodeURIComponent(then)}` },
        "Lost your password or your device?",
      ),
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
    title: () => title,
    view: () =>
      page(
        ".narrow",
        heading(title),
        reason?.isLikelyNew && guestView(reason),
        signInView(),
        reason && !reason.isLikelyNew && guestView(reason),
        !me && newAccountView(),
      ),
  };
}

const ANY_REASON = {
  title: "Go on as a guest, or sign in",
  about: "A guest needs no sign-up.",
  isLikelyNew: true,
  asGuest: "Continue as a guest",
};
/** @type {[RegExp, Reason][]} */
const REASONS = [
  [
    /^\/games\/[^/]+$/,
    {
      title: "Sign in to take your turn",
      about: "Not playing in this game? If it is public, you can watch it with no sign-up.",
      asGuest: "Watch as a guest",
    },
  ],
  [/^\/join\//, { ...ANY_REASON, title: "You are invited to a game" }],
];

/**
 * Stands before a screen that needs a player, so that looking at a page makes no guest.
 * @param {{signal: AbortSignal, isFromHome: boolean}} visit
 */
export function signInFirstScreen({ signal, isFromHome }) {
  const then = location.hash.slice(1);
  // A game that was picked from the public ones is not theirs.
  const reason = (!isFromHome && REASONS.find(([it]) => it.test(then))?.[1]) || ANY_REASON;
  return signInScreen({ query: new URLSearchParams({ then }), signal }, reason);
}
