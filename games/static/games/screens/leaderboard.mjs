// @ts-check
// Rated players, the best first.

import { pagesOf } from "../api/lists.mjs";
import { player } from "../api/session.mjs";
import { heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { profileLink } from "../ui/people.mjs";
import { counted } from "../ui/words.mjs";

/** @import {Pages} from "../client/index.mjs" */
/** @import {Rating, Standing} from "../client/schema.js" */

/** @param {Rating} rating */
export const ratedGamesText = ({ games, provisional }) =>
  `${counted(games, "rated game")}${provisional ? " · provisional" : ""}`;

/** @param {Standing} standing */
const standingView = (standing) =>
  h(
    "li.person",
    { key: standing.player.id },
    h("b.rank", standing.rank),
    h("p", profileLink(standing.player), h("span.hint", ratedGamesText(standing))),
    standing.player.id === player()?.id && h("span.tag", "You"),
    h("b", standing.rating.toFixed(1)),
  );

/** @param {import("./sign-in.mjs").Visit} visit */
export async function leaderboardScreen({ signal }) {
  /** @type {Pages<Standing>} */
  const board = await pagesOf("/leaderboard", signal).more();
  const reading = new Errand();
  return {
    title: () => "Leaderboard",
    view: () =>
      page(
        ".narrow",
        heading("Leaderboard"),
        h(
          "section.panel",
          board.rows.length
            ? h("ol.people", board.rows.map(standingView))
            : h("p.muted", "Nobody has played a rated game yet."),
          board.hasMore && reading.button("", () => board.more(), "Show more"),
          reading.problem(),
        ),
        h(
          "p.hint",
          "A game is rated if its host wants that, it has no house rules, and only people with passwords play.",
        ),
      ),
  };
}
