// @ts-check
// Pushes to this browser, and digests by mail. A change is saved at once.

import { get, request } from "../api/client.mjs";
import {
  keepPushesAlive,
  loadOptions,
  obstacle,
  renew,
  turnOffPushes,
  turnOnPushes,
} from "../notifications/pushes.mjs";
import { hereZone, wishesView } from "../notifications/wishes.mjs";
import { field, heading, page, select, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { redraw } from "../ui/screen.mjs";
import { counted } from "../ui/words.mjs";

/** @typedef {import("../notifications/pushes.mjs").Wishes & {on: boolean, hours_apart?: number}} Choices */

const HOURS_APART = [1, 3, 6, 12, 24];

/** One channel's choices. Those made during a save go in the next, and a refusal takes them back. */
class Channel extends Errand {
  /** @param {Choices} saved @param {(choices: Choices) => Promise<unknown>} save */
  constructor(saved, save) {
    super();
    this.saved = saved;
    this.shown = saved;
    this.save = save;
  }

  /** @param {Partial<Choices>} changes */
  change = (changes) => {
    this.shown = { ...this.shown, ...changes };
    redraw();
    this.run(async () => {
      try {
        while (this.saved !== this.shown) {
          const sent = this.shown;
          await this.save(sent);
          this.saved = sent;
        }
      } finally {
        this.shown = this.saved;
      }
    });
  };
}

/** @param {Partial<import("../notifications/pushes.mjs").Wishes> | null} from */
const wishesIn = (from) => ({
  types: from?.types ?? null,
  quiet_hours: from?.quiet_hours ?? null,
  names: from?.names ?? false,
});

/** @param {import("./sign-in.mjs").Visit} visit */
export async function notificationsScreen({ signal }) {
  const [server, subscription] = await Promise.all([
    loadOptions(signal),
    get("/me/mail", { signal }),
    keepPushesAlive(),
  ]);
  const [noPushes, target] = [await obstacle(server), await renew().catch(() => null)];

  const pushes = new Channel({ on: Boolean(target), ...wishesIn(target) }, ({ on, ...wishes }) =>
    on ? turnOnPushes(wishes, signal) : turnOffPushes(signal),
  );
  const { subscribed, hours_apart, address, last_error } = subscription;
  const mailAtFirst = { on: subscribed, hours_apart, ...wishesIn(subscription) };
  const mail = new Channel(mailAtFirst, ({ on, ...wishes }) =>
    on
      ? request("PUT", "/me/mail", { ...wishes, time_zone: hereZone() }, { signal })
      : request("DELETE", "/me/mail", undefined, { signal }),
  );

  /** @param {Channel} channel @param {string} label @param {string} hint @param {unknown} [more] */
  const channelView = (channel, label, hint, more) => [
    toggle(label, channel.shown.on, (/** @type {boolean} */ on) => channel.change({ on }), hint),
    channel.problem(),
    channel.shown.on &&
      h("div.stack", more, wishesView(channel.shown, server.types, channel.change)),
  ];

  /** @param {string | null | undefined} error */
  const failureView = (error) => error && h("p.cause", `The latest one failed: ${error}.`);

  function pushesView() {
    if (noPushes) return h("p.hint", noPushes);
    const failure = failureView(target?.deliveries[0]?.last_error);
    return channelView(pushes, "Notify me here", "Also while this page is closed.", failure);
  }

  function mailView() {
    if (!server.mail) return h("p.hint", "This server does not mail notices.");
    if (!address) {
      const add = h("a", { href: "#/account/recovery" }, "Add and confirm an address");
      return h("p.hint", add, " to get them by mail.");
    }
    const hours = [...new Set([...HOURS_APART, hours_apart])].sort((a, b) => a - b);
    const apart = select(
      hours.map((it) => [it, `One mail in ${counted(it, "hour")}`]),
      mail.shown.hours_apart,
      (/** @type {string} */ it) => mail.change({ hours_apart: Number(it) }),
    );
    const often = field("At most", apart, "A reminder of a deadline comes sooner.");
    const hint = `One digest of what you have not seen, to ${address}.`;
    // Any change sets it. Waiting for the answer would move the switches under a finger.
    const zone = mail.shown === mailAtFirst ? subscription.time_zone : hereZone();
    const zoneView = [
      h("p.hint", `Deadlines are given by the time in ${zone.replaceAll("_", " ")}.`),
      zone !== hereZone() && h("button", { onclick: () => mail.change({}) }, "Use the time here"),
    ];
    return channelView(mail, "Mail me", hint, [failureView(last_error), often, zoneView]);
  }

  /** @param {string} title @param {Channel} channel @param {unknown} view */
  const section = (title, channel, view) =>
    h("section.panel", { "aria-label": title, "aria-busy": channel.busy }, h("h2", title), view);

  return {
    title: () => "Notifications",
    view: () =>
      page(
        ".narrow",
        heading("Notifications"),
        section("In this browser", pushes, pushesView()),
        section("By mail", mail, mailView()),
      ),
  };
}
