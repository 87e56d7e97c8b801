// @ts-check

import { field } from "./controls.mjs";
import { h } from "./dom.mjs";
import { Errand } from "./errand.mjs";

/** @typedef {{name: string} & Record<string, unknown>} InputProps */

/** Refusals that name no field, by the fields that they may be about. */
const ABOUT = new Map([
  ["username_taken", ["username"]],
  ["not_allowed", ["recovery_code", "password"]],
  ["not_authenticated", ["recovery_code", "password"]],
]);
let made = 0;

/** An errand whose refusal is shown as a sentence beside the field that caused it. */
export class Form extends Errand {
  #id = `form-${made++}`;
  /** @type {Set<string>} */
  #names = new Set();

  /** @param {string} label @param {InputProps} props @param {string} [hint] */
  field(label, props, hint) {
    this.#names.add(props.name);
    const cause = this.#causes().get(props.name);
    const id = `${this.#id}-${props.name}`;
    const marks = cause ? { "aria-invalid": true, "aria-describedby": id } : {};
    return h(
      "div.field",
      { key: props.name },
      field(label, h("input", { ...props, ...marks }), hint),
      cause && h("p.cause", { id, role: "alert" }, cause),
    );
  }

  /** @param {string} [value] */
  nameField(value) {
    const props = { name: "username", required: true, maxlength: 64, autocomplete: "username" };
    return this.field("Name", { ...props, value });
  }

  /** @param {string} label @param {string} hint */
  newPasswordField(label, hint, required = false) {
    const props = { type: "password", name: "password", autocomplete: "new-password" };
    return this.field(label, { ...props, minlength: 8, required }, hint);
  }

  /** For the password that the account has now. @param {Record<string, unknown>} [more] */
  passwordField(more) {
    const props = { type: "password", name: "password", autocomplete: "current-password" };
    return this.field("Password", { ...props, required: true, ...more });
  }

  /** Shows the refusal, unless a field does. Call it after the fields. */
  problem() {
    return this.#causes().size ? null : super.problem();
  }

  /** @returns {Map<string, string>} */
  #causes() {
    const refusal = /** @type {import("../api/client.mjs").Refusal | null} */ (this.refusal);
    if (!refusal) return new Map();
    const name = ABOUT.get(refusal.code ?? "")?.find((it) => this.#names.has(it));
    if (name) return new Map([[name, refusal.message]]);
    const shown = Object.entries(refusal.errors).filter(([it]) => this.#names.has(it));
    return new Map(shown.map(([it, [cause]]) => [it, cause]));
  }
}
