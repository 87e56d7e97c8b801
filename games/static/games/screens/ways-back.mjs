// @ts-check
// Setting up the ways back into an account: a recovery code, an email address and providers.

import { get, post, request } from "../api/client.mjs";
import { loadAccount, mayLackPassword, saveAccount } from "../api/session.mjs";
import { copyable, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { capitalized } from "../ui/words.mjs";
import { deviceText } from "./devices.mjs";
import { passwordHint, passwordSaved } from "./password.mjs";
import { providerButtons } from "./providers.mjs";
import { EMAIL } from "./recover.mjs";

/** @typedef {import("./sign-in.mjs").Fields} Fields */

/** @typedef {Awaited<ReturnType<typeof loadWaysBack>>} WaysBack */

/** @param {AbortSignal} signal */
export async function loadWaysBack(signal) {
  const [me, { ways, start_over_at }, identities, devices] = await Promise.all([
    loadAccount(signal),
    get("/me/proof", { signal }),
    get("/me/identities", { signal }),
    get("/me/devices", { signal }),
  ]);
  /** @type {string[]} */
  const linked = identities.results.map((/** @type {Fields} */ it) => it.provider);
  /** @type {import("../client/schema.js").Device[]} */
  const all = devices.results;
  const others = all.filter((it) => !it.current);
  return {
    me,
    hasCode: ways.includes("recovery_code"),
    linked,
    others,
    startOverAt: start_over_at,
  };
}

/** @param {import("./sign-in.mjs").Visit} visit */
export async function waysBackScreen({ query, signal }) {
  let account = await loadWaysBack(signal);
  const methods = await get("/sign-in-methods", { signal, open: true });
  const [coding, mailing, linking, saving, revoking] = Array.from({ length: 5 }, () => new Form());
  const isBack = query.has("recovered");
  const then = query.get("then") ?? "/";
  let [code, done] = ["", ""];

  /** @param {Fields} fields */
  async function savePassword(fields) {
    const before = { ...account };
    await saveAccount(fields, signal);
    account = await loadWaysBack(signal);
    done = passwordSaved(before, account);
    if (!account.hasCode) code = "";
  }

  const passwordView = () =>
    saving.form(
      ".panel",
      savePassword,
      h("h2", "Choose a new password"),
      h("p", "You do not need the old one."),
      saving.newPasswordField("New password", passwordHint(account), true),
      saving.problem(),
      h("button.primary", "Save the password"),
    );

  async function signOutOthers() {
    await request("DELETE", "/me/other-devices", undefined, { signal });
    account.others = [];
    done = "Your other devices are signed out.";
  }

  const othersView = () =>
    h(
      "section.panel",
      h("h2", "Lost a device?"),
      h("p", "These are still signed in:"),
      h(
        "ul.stack",
        account.others.map((it) => h("li", { key: it.id }, deviceText(it))),
      ),
      revoking.problem(),
      revoking.button("", signOutOthers, "Sign them out"),
    );

  async function makeCode() {
    ({ code } = await post("/me/recovery-code", {}, { signal }));
    account.hasCode = true;
  }

  const codeView = () =>
    code
      ? h(
          "section.panel",
          h("h2", "Recovery code"),
          h("p", { role: "status" }, "Keep it somewhere other than this device. It is shown once."),
          h("p.code", code),
          copyable("Your recovery code", code),
        )
      : coding.form(
          ".panel",
          makeCode,
          h("h2", "Recovery code"),
          h(
            "p",
            account.hasCode
              ? "You have one. A new one replaces it."
              : "You have none. Make one now.",
          ),
          h("p.hint", "It signs you in once, anywhere. Setting a password ends it."),
          coding.problem(),
          h("button.primary", "Make a code"),
        );

  /** @param {Fields} fields */
  async function saveEmail(fields) {
    account.me = await saveAccount({ email: "", ...fields }, signal);
  }

  const emailView = () =>
    mailing.form(
      ".panel",
      saveEmail,
      h("h2", "Email"),
      h(
        "p",
        { role: "status" },
        account.me.email ? `${account.me.email} is confirmed. ` : "You have no confirmed address. ",
        account.me.unconfirmed_email && [
          `To confirm ${account.me.unconfirmed_email}, look for a mail and `,
          h("a", { href: "#/confirm-email" }, "enter its code"),
          ".",
        ],
      ),
      mailing.field(
        "Email address",
        { ...EMAIL, required: false, value: account.me.unconfirmed_email ?? account.me.email },
        "No other player sees it. Save it empty to remove it.",
      ),
      mailing.problem(),
      h("button", "Save the address"),
    );

  /** @param {string} name */
  async function unlink(name) {
    await request("DELETE", `/me/identities?provider=${name}`, undefined, { signal });
    account.linked = account.linked.filter((it) => it !== name);
  }

  function providersView() {
    const others = methods.providers.filter(
      (/** @type {Fields} */ it) => !account.linked.includes(it.name),
    );
    const buttons = [
      ...account.linked.map((it) =>
        linking.button("", () => unlink(it), `Unlink ${capitalized(it)}`),
      ),
      ...providerButtons(linking, others, { to: "link", next: "/account/recovery" }, signal),
    ];
    if (!buttons.length) return null;
    return h("section.panel", h("h2", "Other sign-ins"), buttons, linking.problem());
  }

  return {
    title: () => "Ways back in",
    view: () =>
      page(
        ".narrow",
        heading("Ways back in"),
        isBack &&
          h("p", "You are back, as ", h("bdi", account.me.username), ". That code is used up."),
        h("p", { role: "status", hidden: !done }, done),
        mayLackPassword() && passwordView(),
        isBack && account.others.length > 0 && othersView(),
        codeView(),
        (methods.email || account.me.email) && emailView(),
        providersView(),
        query.has("then") &&
          h("a.button", { href: `#${then}` }, then === "/" ? "Go to my games" : "Go on"),
      ),
  };
}
