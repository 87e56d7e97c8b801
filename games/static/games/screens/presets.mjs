// @ts-check
// What the forms that start a game share: the choice of a preset, and how long it will take.

import { lengthText } from "../game/length.mjs";
import { h } from "../ui/dom.mjs";

/** @typedef {{name: string, title: string, description: string, rules: object}} Preset */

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
