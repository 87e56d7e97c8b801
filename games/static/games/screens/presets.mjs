// @ts-check
// What the forms that start a game share: a preset, rated or not, and how long it will take.

import { lengthText } from "../game/length.mjs";
import { toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";

/** @import {Preset} from "../client/schema.js" */

// Tables fill sooner when most people ask for the same ones.
const ONE_ROUND = ["quick", "slow"];

/** @param {Preset[]} presets */
export const shortestFirst = (presets) =>
  presets.toSorted(
    (a, b) => Number(ONE_ROUND.includes(b.name)) - Number(ONE_ROUND.includes(a.name)),
  );

/** @param {boolean} rated @param {(rated: boolean) => void} choose */
export const ratedToggle = (rated, choose) =>
  toggle("Rated", rated, choose, "It takes people with passwords, and no house rules.");

/** @param {Preset[]} presets @param {Preset} chosen @param {(preset: Preset) => void} choose */
export const presetsView = (presets, chosen, choose) =>
  h(
    "fieldset.presets",
    h("legend.unseen", "Rules to start from"),
    presets.map((preset) =>
      h(
        "label.preset",
        h("input", {
          type: "radio",
          name: "preset",
          checked: preset === chosen,
          onchange: () => choose(preset),
        }),
        h("span", h("span.label", preset.title), h("span.hint", preset.description)),
      ),
    ),
  );

/** @param {Parameters<typeof lengthText>} game */
export const lengthView = (...game) =>
  h(
    "section.panel",
    h("h2", "How long it takes"),
    h("p", { role: "status" }, lengthText(...game)),
    h("p.hint", "A rough guess, from simulated games by the official rules."),
  );
