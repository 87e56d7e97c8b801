// @ts-check
// The devices that are signed in, and tokens for bots and auditors.

import { get, post, request } from "../api/client.mjs";
import { copyable, field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { rowButton } from "../ui/people.mjs";
import { dayOf, momentOf } from "../ui/words.mjs";

/** @import {Device} from "../client/schema.js" */

const UNNAMED = "A device";
const SCOPES = new Map([
  ["read", "Reads my games"],
  ["play", "Plays my games"],
]);

/** @param {Device} device */
export function deviceText({ name, scope, created_at, last_used_at }) {
  const used = last_used_at && `Last used around ${momentOf(last_used_at)}`;
  const about = [SCOPES.get(scope), `Since ${dayOf(created_at)}`, used].filter(Boolean);
  return h("p", h("bdi", name || UNNAMED), h("span.hint", about.join(". ")));
}

/** @param {import("./sign-in.mjs").Visit} visit */
export async function devicesScreen({ signal }) {
  /** @type {Device[]} */
  let devices = (await get("/me/devices", { signal })).results;
  /** @type {{device: Device, token: string} | null} */
  let lent = null;
  const [revoking, lending] = [new Form(), new Form()];

  /** @param {Device} device */
  async function revoke({ id }) {
    // If it is gone already, that is what was wanted.
    await request("DELETE", `/me/devices/${id}`, undefined, { signal }).catch(
      (error) => error.status === 404 || Promise.reject(error),
    );
    devices = devices.filter((it) => it.id !== id);
    if (lent?.device.id === id) lent = null;
  }

  /** @param {import("./sign-in.mjs").Fields} fields */
  async function lend(fields) {
    lent = await post("/me/devices", fields, { signal });
    if (lent) devices = [...devices, lent.device];
  }

  /** @param {Device} device */
  function deviceView(device) {
    return h(
      "li.device",
      { key: device.id },
      deviceText(device),
      device.current
        ? h("span.tag", "This one")
        : rowButton(revoking, () => revoke(device), "Sign out", device.name || UNNAMED),
    );
  }

  const lendingView = () =>
    lending.form(
      ".panel",
      lend,
      h("h2", "A token for a program"),
      h("p.hint", "For a bot or an auditor. It cannot change your account."),
      lending.field("Its name", { name: "device_name", maxlength: 64, required: true }),
      field(
        "What it does",
        h(
          "select",
          { name: "scope" },
          [...SCOPES].map(([value, label]) => h("option", { value }, label)),
        ),
      ),
      lending.problem(),
      h("button", "Make a token"),
      lent && [
        h("p", { role: "status" }, "Copy it now. It is shown once."),
        copyable("The new token", lent.token),
      ],
    );

  return {
    title: () => "Your devices",
    view: () =>
      page(
        ".narrow",
        heading("Your devices"),
        h("section.panel", h("ul.stack", devices.map(deviceView)), revoking.problem()),
        lendingView(),
      ),
  };
}
