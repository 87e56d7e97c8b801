// @ts-check
// Finding people to play, by a preset and the size of the table.

import { loadCatalog } from "../api/catalog.mjs";
import { clientOf } from "../api/client.mjs";
import { ensurePlayer, player, saveAccount } from "../api/session.mjs";
import { field, heading, page, select, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Form } from "../ui/form.mjs";
import { go, redraw } from "../ui/screen.mjs";
import { lengthView, presetsView, shortestFirst } from "./presets.mjs";
import { wayBackOffer } from "./way-back-offer.mjs";

const NAME = { name: "username", maxlength: 64, autocomplete: "nickname" };

/** @param {{signal: AbortSignal}} visit */
export async function quickMatchScreen({ signal }) {
  const [catalog, wayBackView] = await Promise.all([loadCatalog(signal), wayBackOffer(signal)]);
  const [errand, presets] = [new Form(), shortestFirst(catalog.presets)];
  const wanted = { preset: presets[0], seats: 2, bots: false };
  const sizes = Array.from({ length: catalog.most_seats - 1 }, (_, index) => `${index + 2}`);

  /** @param {Partial<typeof wanted>} changes */
  function change(changes) {
    Object.assign(wanted, changes);
    redraw();
  }

  /** @param {import("./sign-in.mjs").Fields} fields */
  async function find({ username }) {
    if (username) await saveAccount({ username }, signal);
    await ensurePlayer(signal);
    const wish = { ...wanted, preset: wanted.preset.name };
    const game = await clientOf(signal).quickMatch(wish, { signal });
    go(`/games/${game.id}`);
  }

  const tableView = () =>
    h(
      "section.panel",
      (player()?.guest ?? true) &&
        errand.field(
          "Your name",
          { ...NAME, placeholder: player()?.username },
          "The others at the table see it.",
        ),
      field(
        "Players, with you",
        select(
          sizes.map((it) => [it, it]),
          `${wanted.seats}`,
          (/** @type {string} */ it) => change({ seats: Number(it) }),
        ),
      ),
      toggle(
        "Bot accounts too",
        wanted.bots,
        (/** @type {boolean} */ bots) => change({ bots }),
        "Programs that people have written may be your opponents.",
      ),
    );

  return {
    title: () => "Find players",
    view() {
      const rules = { ...catalog.defaults, ...wanted.preset.rules };
      return page(
        ".narrow",
        heading("Find players"),
        h("p.muted", "You sit down with others who want the same game, or open a table for them."),
        errand.form(
          ".stack",
          find,
          presetsView(presets, wanted.preset, (preset) => change({ preset })),
          tableView(),
          lengthView(catalog.lengths, rules, wanted.seats, wanted.seats),
          wayBackView(rules),
          errand.problem(),
          h("button.primary.large", "Find a table"),
        ),
      );
    },
  };
}
