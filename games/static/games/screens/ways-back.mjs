// @ts-check
// Setting up the ways back into an account: a recovery code, an email address and providers.

import { get, post, request } from "../api/http.mjs";
import { loadAccount, saveAccount } from "../api/session.mjs";
import { copyable, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { capitalized } from "../ui/words.mjs";
import { providerButtons } from "./providers.mjs";
import { EMAIL } from "./recover.mjs";

/** @typedef {import("./sign-in.mjs").Fields} Fields */

/** @param {AbortSignal} signal */
export async function loadWaysBack(signal) {
  const [me, code, identities] = await Promise.all([
    loadAccount(signal),
    get("/me/recovery-code", { signal }),
    get("/me/identities", { signal }),
  ]);
  /** @type {string[]} */
  const linked = identities.results.map((/** @type {Fields} */ it) => it.provider);
  return { me, hasCode: Boolean(code.created_at), linked };
}

/** @param {import("./sign-in.mjs").Visit} visit */
export async function waysBackScreen({ query, signal }) {
  let { me, hasCode, linked } = await loadWaysBack(signal);
  const methods = await get("/sign-in-methods", { signal, open: true });
  const [coding, mailing, linking] = [new Form(), new Form(), new Form()];
  let code = "";

  /** @param {Fields} fields */
  async function makeCode(fields) {
    ({ code } = await post("/me/recovery-code", fields, { signal }));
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
          h("p", hasCode ? "You have one. A new one replaces it." : "You have none."),
          h("p.hint", "It signs you in once, anywhere. Setting a password ends it."),
          !me.guest && coding.currentPasswordField(),
          coding.problem(),
          h("button.primary", "Make a code"),
        );

  /** @param {Fields} fields */
  async function saveEmail(fields) {
    me = await saveAccount({ email: "", ...fields }, signal);
  }

  const emailView = () =>
    mailing.form(
      ".panel",
      saveEmail,
      h("h2", "Email"),
      h(
        "p",
        { role: "status" },
        me.email ? `${me.email} is confirmed. ` : "You have no confirmed address. ",
        me.unconfirmed_email && [
          `To confirm ${me.unconfirmed_email}, look for a mail and `,
          h("a", { href: "#/confirm-email" }, "enter its code"),
          ".",
        ],
      ),
      mailing.field(
        "Email address",
        { ...EMAIL, required: false, value: me.unconfirmed_email ?? me.email },
        "No other player sees it. Save it empty to remove it.",
      ),
      !me.guest && mailing.currentPasswordField(),
      mailing.problem(),
      h("button", "Save the address"),
    );

  /** @param {string} name */
  async function unlink(name) {
    await request("DELETE", `/me/identities?provider=${name}`, undefined, { signal });
    linked = linked.filter((it) => it !== name);
  }

  function providersView() {
    const others = methods.providers.filter(
      (/** @type {Fields} */ it) => !linked.includes(it.name),
    );
    const buttons = [
      ...linked.map((it) => linking.button("", () => unlink(it), `Unlink ${capitalized(it)}`)),
      ...providerButtons(linking, others, { next: "/account/recovery", linkTo: me.id }, signal),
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
        query.has("recovered") && [
          h("p", "You are back, as ", h("bdi", me.username), ". That code is now used up."),
          h("a.button", { href: "#/" }, "Go to my games"),
        ],
        codeView(),
        (methods.email || me.email) && emailView(),
        providersView(),
      ),
  };
}
