// @ts-check
// Using a code: one that was saved or mailed, to get back in, or one that acts from a mail.

import { get, post } from "../api/client.mjs";
import { signIn } from "../api/session.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { go } from "../ui/screen.mjs";

/** @typedef {import("./sign-in.mjs").Visit} Visit */
/** @typedef {import("./sign-in.mjs").Fields} Fields */

export const CODE = { required: true, maxlength: 128, autocomplete: "off", spellcheck: "false" };
export const EMAIL = { name: "email", inputmode: "email", autocomplete: "email", required: true };

/** @param {Visit} visit */
export async function recoverScreen({ query, signal }) {
  const methods = await get("/sign-in-methods", { signal, open: true });
  const [recovering, asking] = [new Form(), new Form()];
  let askedFor = "";

  /** @param {Fields} fields */
  async function recover(fields) {
    await signIn(fields, signal);
    const next = encodeURIComponent(query.get("then") ?? "/");
    go(`/account/recovery?recovered&then=${next}`, { replace: true });
  }

  /** @param {Fields} fields */
  async function ask({ email }) {
    askedFor = "";
    await post("/password-resets", { email }, { signal, open: true });
    askedFor = email;
  }

  const codeView = () =>
    recovering.form(
      ".panel",
      recover,
      h("h2", "I have a code"),
      recovering.field("Recovery code", {
        ...CODE,
        name: "recovery_code",
        value: query.get("code"),
      }),
      recovering.newPasswordField(
        "New password",
        "Set one now if you have forgotten yours. It signs your other devices out. A guest needs none.",
      ),
      recovering.problem(),
      h("button.primary", "Get back in"),
    );

  const mailView = () =>
    asking.form(
      ".panel",
      ask,
      h("h2", "Mail me a code"),
      asking.field("Email address", EMAIL),
      asking.problem(),
      h("button", "Ask for a code"),
      h(
        "p.hint",
        { role: "status" },
        askedFor && `If an account has confirmed ${askedFor}, a code will be mailed there.`,
      ),
    );

  return {
    title: () => "Get back in",
    view: () =>
      page(
        ".narrow",
        heading("Get back in"),
        codeView(),
        methods.email
          ? mailView()
          : h(
              "p.hint",
              "This server sends no mail, so only a code that you saved gets you back in.",
            ),
      ),
  };
}

/** @param {Visit} visit */
export const confirmEmailScreen = (visit) =>
  mailedCodeScreen(visit, "/email-confirmations", {
    title: "Confirm your address",
    button: "Confirm",
    done: "The address is confirmed, and can now reset your password.",
  });

/** @param {Visit} visit */
export const cancelStartOverScreen = (visit) =>
  mailedCodeScreen(visit, "/start-over-cancellations", {
    title: "Keep a device from starting over",
    button: "Cancel its request",
    done: "No device is waiting to start over now. Sign in, and sign out any that is not yours.",
  });

/**
 * It waits for a press, since mail programs open links to scan them.
 * @param {Visit} visit
 * @param {string} path
 * @param {{title: string, button: string, done: string}} words
 */
function mailedCodeScreen({ query, signal }, path, { title, button, done }) {
  const sending = new Form();
  let isDone = false;

  /** @param {Fields} fields */
  async function send(fields) {
    await post(path, fields, { signal, open: true });
    isDone = true;
  }

  const formView = () =>
    sending.form(
      ".panel",
      send,
      sending.field("Code from the mail", { ...CODE, name: "code", value: query.get("code") }),
      sending.problem(),
      h("button.primary", button),
    );
  const doneView = () => [
    h("p", { role: "status" }, done),
    h("a.button.primary", { href: "#/" }, "Go to my games"),
  ];
  return {
    title: () => title,
    view: () => page(".narrow", heading(title), isDone ? doneView() : formView()),
  };
}
