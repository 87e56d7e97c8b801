// @ts-check
// Finding people to play, by a preset and the size of the table.

import { loadCatalog } from "../api/catalog.mjs";
import { post } from "../api/http.mjs";
import { ensurePlayer } from "../api/session.mjs";
import { field, heading, page, select, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { go, redraw } from "../ui/screen.mjs";
import { lengthView, presetsView } from "./presets.mjs";

// Tables fill sooner when most people ask for the same ones.
const FIRST = ["quick", "slow"];

/** @param {{signal: AbortSignal}} visit */
export async function quickMatchScreen({ signal }) {
  const catalog = await loadCatalog(signal);
  const errand = new Errand();
  /** @type {import("./presets.mjs").Preset[]} */
  const presets = [...catalog.presets];
  presets.sort((a, b) => Number(FIRST.includes(b.name)) - Number(FIRST.includes(a.name)));
  const wanted = { preset: presets[0], seats: 2, bots: false };
  const sizes = Array.from({ length: catalog.most_seats - 1 }, (_, index) => `${index + 2}`);

  /** @param {Partial<typeof wanted>} changes */
  function change(changes) {
    Object.assign(wanted, changes);
    redraw();
  }

  async function find() {
    await ensurePlayer(signal);
    const game = await post("/quick-match", { ...wanted, preset: wanted.preset.name }, { signal });
    go(`/games/${game.id}`);
  }

  const tableView = () =>
    h(
      "section.panel",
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
          errand.problem(),
          h("button.primary.large", "Find a table"),
        ),
      );
    },
  };
}
