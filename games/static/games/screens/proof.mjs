// @ts-check
// Asking for proof that the account is the player's, over whichever screen a request needed it on.

import { get, post, prover, request } from "../api/client.mjs";
import { notePasswordIsKnown } from "../api/session.mjs";
import { dialog } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { overlays, redraw } from "../ui/screen.mjs";
import { momentOf } from "../ui/words.mjs";
import { providerButtons } from "./providers.mjs";
import { CODE, EMAIL } from "./recover.mjs";

/** @typedef {import("./sign-in.mjs").Fields} Fields */

/** @type {(() => unknown) | null} */
let shown = null;

export function askForProofWhenNeeded() {
  overlays.push(() => shown?.());
  prover.ask = ask;
}

/**
 * @param {string[]} ways
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
async function ask(ways, signal) {
  const [methods, { start_over_at }] = await Promise.all([
    get("/sign-in-methods", { signal, open: true }),
    get("/me/proof", { signal }),
  ]);
  if (shown) return false;
  return new Promise((resolve) => {
    const asking = new AbortController();
    const end = (/** @type {boolean} */ isProven) => {
      asking.abort();
      shown = null;
      redraw();
      resolve(isProven);
    };
    signal.addEventListener("abort", () => end(false), { signal: asking.signal });
    const parts = [
      waysView(ways, methods, () => end(true), signal),
      startOverView(start_over_at, signal),
    ];
    const views = () => parts.map((view) => view());
    shown = () => dialog("Prove that it is you", () => end(false), views());
    redraw();
  });
}

/**
 * @param {string[]} ways
 * @param {{email: boolean, providers: import("../client/schema.js").Provider[]}} methods
 * @param {() => void} proven
 * @param {AbortSignal} signal
 */
function waysView(ways, methods, proven, signal) {
  const [byPassword, byCode, byMail, byProvider] = Array.from({ length: 4 }, () => new Form());
  const canMail = ways.includes("email") && methods.email;
  const next = location.hash.startsWith("#/account") ? location.hash.slice(1) : "/account";
  let hasAsked = false;

  /** @param {Fields} fields */
  async function give(fields) {
    await post("/me/proof", fields, { signal });
    if (fields.password) notePasswordIsKnown();
    proven();
  }

  /** @param {Fields} fields */
  async function askForCode(fields) {
    await post("/password-resets", fields, { signal, open: true });
    hasAsked = true;
  }

  const passwordView = () =>
    byPassword.form(
      ".stack",
      give,
      byPassword.passwordField({ autofocus: true }),
      byPassword.problem(),
      h("button.primary", "Use the password"),
    );
  const codeView = () =>
    byCode.form(
      ".stack",
      give,
      byCode.field(
        "Recovery code",
        { ...CODE, name: "recovery_code" },
        ways.includes("recovery_code") ? "Your saved code is not used up by this." : "From a mail.",
      ),
      byCode.problem(),
      h("button", "Use the code"),
    );
  const mailView = () =>
    byMail.form(
      ".stack",
      askForCode,
      byMail.field("Your confirmed address", EMAIL),
      byMail.problem(),
      h("button", "Mail me a code"),
      h("p.hint", { role: "status" }, hasAsked && "If that is the address, a code is on its way."),
    );

  return () => [
    h(
      "p",
      ways.length
        ? "This keeps anyone who finds this device from taking your account."
        : "The account has been recovered on another device. Make the change there.",
    ),
    ways.includes("password") && passwordView(),
    (ways.includes("recovery_code") || canMail) && codeView(),
    canMail && mailView(),
    ways.includes("provider") && [
      providerButtons(byProvider, methods.providers, { to: "prove", next }, signal),
      byProvider.problem(),
    ],
  ];
}

/** @param {string | null} from @param {AbortSignal} signal */
function startOverView(from, signal) {
  const errand = new Form();
  async function begin() {
    from = (await post("/me/start-over", {}, { signal })).start_over_at;
  }
  async function withdraw() {
    await request("DELETE", "/me/start-over", undefined, { signal });
    from = null;
  }
  const wasAsked = Boolean(from);
  return () =>
    h(
      "details",
      { open: wasAsked },
      h("summary", "I cannot prove it"),
      h(
        "div.stack",
        h(
          "p",
          { role: "status" },
          from
            ? `Come back on this device after ${momentOf(from)}, and it will need no proof, once.`
            : "This device can start over after 14 days. You can go on playing here meanwhile.",
          " Using the account on any other device cancels that.",
        ),
        errand.problem(),
        from
          ? errand.button("", withdraw, "Do not start over")
          : errand.button("", begin, "Start over"),
      ),
    );
}
