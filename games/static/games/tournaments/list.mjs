// @ts-check
// The player's tournaments, and those that are open to anyone.

import { pagesOf } from "../api/lists.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { icon } from "../ui/icons.mjs";
import { counted } from "../ui/words.mjs";
import { stateText } from "./words.mjs";

/** @import {Pages} from "../client/index.mjs" */
/** @import {Tournament} from "../client/schema.js" */

const PITCH = "Everyone plays in every round, at a new table: for an evening, or for a season.";

/** @param {Tournament} tournament */
const rowView = (tournament) =>
  h(
    "li",
    { key: tournament.id },
    h(
      "a",
      { href: `#/tournaments/${tournament.id}` },
      h(
        "span.summary",
        h("bdi", tournament.name),
        h("span.hint", `${stateText(tournament)} · ${counted(tournament.entrants, "entrant")}`),
      ),
      icon("next"),
    ),
  );

/** For the front page. */
export const tournamentsPanel = () =>
  h(
    "section.panel",
    h("h2", "Hold a tournament"),
    h("p.hint", PITCH),
    h("div.row", h("a.button", { href: "#/tournaments" }, icon("crown"), "Tournaments")),
  );

/** @param {import("../screens/sign-in.mjs").Visit} visit */
export async function tournamentsScreen({ signal }) {
  /** @type {Pages<Tournament>[]} */
  const [mine, open] = await Promise.all(
    ["/tournaments", "/tournaments?public=true"].map((path) => pagesOf(path, signal).more()),
  );
  const reading = new Errand();

  /** @param {string} title @param {Pages<Tournament>} list */
  const listView = (title, list) => [
    list.rows.length > 0 &&
      h("section.games", { "aria-label": title }, h("h2", title), h("ul", list.rows.map(rowView))),
    list.hasMore && reading.button("", () => list.more(), "Show more"),
  ];

  return {
    title: () => "Tournaments",
    view: () =>
      page(
        ".narrow",
        heading("Tournaments"),
        h("p.muted", PITCH),
        h("div.row", h("a.button.primary", { href: "#/tournaments/new" }, "New tournament")),
        listView("Yours", mine),
        listView("Open to anyone", open),
        reading.problem(),
      ),
  };
}
