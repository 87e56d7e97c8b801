// @ts-check
// One player: their rating and record, and inviting, blocking or reporting them.

import { get } from "../api/client.mjs";
import { findProfile, setListed } from "../api/people.mjs";
import { player } from "../api/session.mjs";
import { markedName } from "../game/names.mjs";
import { deadEnd, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { betweenText } from "../ui/people.mjs";
import { redraw } from "../ui/screen.mjs";
import { ratedGamesText } from "./leaderboard.mjs";
import { ratingChart } from "./rating-chart.mjs";
import { reportView } from "./report.mjs";

/** @import {Relation} from "../client/schema.js" */

/** @param {string} label @param {string | number} value */
const figure = (label, value) => h("div", h("dt", label), h("dd", value));

/** @param {import("./sign-in.mjs").Visit & {id: string}} visit */
export async function profileScreen({ id, query, signal }) {
  const them = await findProfile(id, signal);
  if (!them) return deadEnd("No such player", "They may have deleted their account.");
  const changes = them.rating
    ? (await get(`/players/${id}/ratings?limit=200`, { signal })).results
    : [];
  const [acting, reporting] = [new Errand(), new Errand()];
  const game = query.get("game");
  let [isReporting, reported] = [false, false];

  /** @param {boolean} open @param {boolean} [sent] */
  function showReport(open, sent = false) {
    isReporting = open;
    reported ||= sent;
    redraw();
  }

  /** @param {Relation} relation */
  function relationView(relation) {
    const { friend, blocked } = relation;
    async function toggleFriend() {
      await setListed("friends", them, !friend, signal);
      relation.friend = !friend;
    }
    async function toggleBlock() {
      await setListed("blocks", them, !blocked, signal);
      Object.assign(relation, { blocked: !blocked, friend: false });
    }
    return h(
      "section.panel",
      h("h2", "Between you"),
      h("p", betweenText(relation.record)),
      relation.record.played > 0 &&
        h("a.button", { href: `#/games?opponent=${id}` }, "Your games together"),
      !blocked &&
        h(
          "div.row",
          h("a.button.primary", { href: `#/invite/${id}` }, "Invite to a game"),
          acting.button("", toggleFriend, friend ? "Remove from friends" : "Add to friends"),
        ),
      h(
        "div.row",
        acting.button(blocked ? "" : ".danger", toggleBlock, blocked ? "Unblock" : "Block"),
        h("button", { onclick: () => showReport(true) }, "Report…"),
      ),
      acting.problem(),
      h(
        "p.hint",
        { role: "status" },
        blocked && "You have blocked them, and they are not told. Games that you share go on. ",
        reported && "Your report is in the moderators’ queue.",
      ),
    );
  }

  const { rating, record } = them;
  const unrated = them.bot ? "A program plays this account, unrated" : "No rated game yet";
  return {
    title: () => markedName(them),
    view: () => [
      page(
        ".narrow",
        heading(h("bdi", markedName(them))),
        h(
          "section.panel",
          h(
            "dl.figures",
            figure("Rating", rating ? rating.rating.toFixed(1) : "–"),
            figure("Played", record.played),
            figure("Won", record.won),
            figure("Resigned", record.resigned),
          ),
          h("p.hint", rating ? ratedGamesText(rating) : unrated),
          changes.length > 0 && ratingChart(changes),
        ),
        them.relation && relationView(them.relation),
        h(
          "div.row",
          game && h("a.button", { href: `#/games/${game}` }, "Back to the game"),
          id === player()?.id && [
            h("a.button", { href: "#/games" }, "Your past games"),
            h("a.button", { href: "#/account" }, "Account settings"),
          ],
          h("a.button", { href: "#/friends" }, "Friends"),
          h("a.button", { href: "#/leaderboard" }, "Leaderboard"),
        ),
      ),
      isReporting &&
        reportView(reporting, { player: id, game }, (sent) => showReport(false, sent), signal),
    ],
  };
}
