// @ts-check
// The controls that pushes and mail share: types, quiet hours and names.

import { field, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";

/** @typedef {import("./pushes.mjs").Wishes} Wishes */

export const hereZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * @param {Wishes} wishes
 * @param {import("./pushes.mjs").Options["types"]} types
 * @param {(changes: Partial<Wishes>) => void} change
 */
export function wishesView({ types: chosen, quiet_hours: quiet, names }, types, change) {
  const all = types.map((it) => it.type);
  const wanted = chosen ?? all;

  /** @param {string} type @param {boolean} isOn */
  function choose(type, isOn) {
    const now = all.filter((it) => (it === type ? isOn : wanted.includes(it)));
    // With no list, types that a later release adds are sent too.
    change({ types: now.length === all.length ? null : now });
  }

  /** @param {Partial<import("./pushes.mjs").QuietHours> | null} hours */
  const setQuiet = (hours) =>
    change({
      quiet_hours: hours && {
        start: "22:00",
        end: "08:00",
        ...quiet,
        ...hours,
        time_zone: hereZone(),
      },
    });

  /** @param {string} label @param {"start" | "end"} name */
  const timeField = (label, name) =>
    field(
      label,
      h("input", {
        type: "time",
        value: quiet?.[name],
        onchange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          target.value && setQuiet({ [name]: target.value }),
      }),
    );

  return [
    toggle("Name the other players", names, (/** @type {boolean} */ on) => change({ names: on })),
    toggle(
      "Quiet hours",
      quiet !== null,
      (/** @type {boolean} */ on) => setQuiet(on ? {} : null),
      "News waits until they end. What cannot wait still comes, and a push then makes no sound.",
    ),
    quiet && [
      h("div.from-until", timeField("From", "start"), timeField("Until", "end")),
      h("p.hint", `By the time in ${quiet.time_zone.replaceAll("_", " ")}.`),
    ],
    h(
      "details.kinds",
      h("summary", `What to tell you: ${chosen ? `${chosen.length} of ${all.length}` : "all"}`),
      types.map(({ type, sentence }) =>
        toggle(sentence, wanted.includes(type), (/** @type {boolean} */ on) => choose(type, on)),
      ),
    ),
  ];
}
