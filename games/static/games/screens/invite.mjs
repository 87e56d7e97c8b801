// @ts-check
// Inviting one player to a game for two.

import { loadCatalog } from "../api/catalog.mjs";
import { clientOf } from "../api/client.mjs";
import { findProfile } from "../api/people.mjs";
import { markedName } from "../game/names.mjs";
import { deadEnd, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { go, redraw } from "../ui/screen.mjs";
import { lengthView, presetsView, ratedToggle, shortestFirst } from "./presets.mjs";

/** @param {import("./sign-in.mjs").Visit & {id: string}} visit */
export async function inviteScreen({ id, signal }) {
  const [catalog, them] = await Promise.all([loadCatalog(signal), findProfile(id, signal)]);
  if (!them) return deadEnd("No such player", "They may have deleted their account.");
  const [errand, presets] = [new Errand(), shortestFirst(catalog.presets)];
  const wanted = { preset: presets[0], rated: false };

  /** @param {Partial<typeof wanted>} changes */
  function change(changes) {
    Object.assign(wanted, changes);
    redraw();
  }

  async function send() {
    const body = { seats: 2, players: [id], preset: wanted.preset.name, rated: wanted.rated };
    const game = await clientOf(signal).createGame(body, { signal });
    go(`/games/${game.id}`, { replace: true });
  }

  return {
    title: () => `Invite ${markedName(them)}`,
    view: () =>
      page(
        ".narrow",
        heading("Invite ", h("bdi", markedName(them))),
        errand.form(
          ".stack",
          send,
          presetsView(presets, wanted.preset, (preset) => change({ preset })),
          h(
            "section.panel",
            ratedToggle(wanted.rated, (rated) => change({ rated })),
          ),
          lengthView(catalog.lengths, { ...catalog.defaults, ...wanted.preset.rules }, 2, 2),
          errand.problem(),
          h("button.primary.large", "Send the invitation"),
        ),
      ),
  };
}
