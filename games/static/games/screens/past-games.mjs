// @ts-check
// Finding a game again: those that are over, by opponent and by day.

import { get } from "../api/client.mjs";
import { pagesOf } from "../api/lists.mjs";
import { markedName } from "../game/names.mjs";
import { field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { gameList } from "./game-lists.mjs";

/** @import {Pages} from "../client/index.mjs" */

const FILTERS = ["opponent", "since", "until"];

/** @param {import("./sign-in.mjs").Visit} visit */
export async function pastGamesScreen({ query, signal }) {
  const opponent = query.get("opponent");
  const them = opponent && (await get(`/players/${encodeURIComponent(opponent)}`, { signal }));
  const title = them ? `Your games with ${markedName(them)}` : "Your past games";
  const reading = new Errand();
  let wanted = Object.fromEntries([...query].filter(([name]) => FILTERS.includes(name)));
  /** @type {Pages<unknown> | undefined} */
  let found;

  /** @param {Record<string, string>} filters */
  async function find(filters) {
    const asked = new URLSearchParams(filters);
    found = await pagesOf(`/games?status=over&${asked}`, signal).more();
    wanted = filters;
    // So that coming back from a game finds the same days.
    history.replaceState(null, "", `#/games?${asked}`);
  }

  /** @param {string} label @param {string} name */
  const dayField = (label, name) =>
    field(label, h("input", { type: "date", name, value: wanted[name] }));

  return {
    title: () => title,
    run: () => reading.run(() => find(wanted)),
    view: () =>
      page(
        ".narrow",
        heading(h("bdi", title)),
        reading.form(
          ".panel",
          find,
          opponent && h("input", { type: "hidden", name: "opponent", value: opponent }),
          h("div.from-until", dayField("Finished from", "since"), dayField("Until", "until")),
          h("p.hint", "These days begin at midnight UTC."),
          reading.problem(),
          h("button", "Find"),
        ),
        found && (gameList("The latest first", found.rows) || h("p.muted", "There are none.")),
        found?.hasMore && reading.button("", () => found?.more(), "Show more"),
      ),
  };
}
