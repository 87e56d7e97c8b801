// @ts-check
// Starting and ending a vacation, beside the games whose clocks it stops.

import { get, post, request } from "../api/client.mjs";
import { field } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { redrawEachSecond } from "../ui/screen.mjs";
import { counted, momentOf } from "../ui/words.mjs";
import { gameList } from "./game-lists.mjs";

/** @import {Vacation} from "../client/schema.js" */

/** @param {string} until */
export const awayText = (until) => `You are on vacation until ${momentOf(until)}.`;

/** Gives the panel's view, once it has been read. @param {AbortSignal} signal */
export async function vacationPanel(signal) {
  const errand = new Errand();
  /** @returns {Promise<{id: string}[]>} */
  const readGames = async () => (await get("/me/overview", { signal })).games;
  /** @type {[Vacation, {id: string}[]]} */
  let [vacation, games] = await Promise.all([get("/me/vacation", { signal }), readGames()]);
  redrawEachSecond(signal);

  /** The change has moved the games' clocks. @param {Vacation} changed */
  async function show(changed) {
    games = await readGames();
    vacation = changed;
  }
  /** @param {{days: string}} typed */
  const start = ({ days }) => post("/me/vacation", { days: Number(days) }, { signal }).then(show);
  const end = () => request("DELETE", "/me/vacation", undefined, { signal }).then(show);
  /** @param {string[]} ids */
  const among = (ids) => games.filter((game) => ids.includes(game.id));

  return () => {
    const { until, days_left: left } = vacation;
    const days = h("input", { type: "number", name: "days", min: 1, max: left, required: true });
    return h(
      "section.panel",
      h("h2", "Vacation"),
      h(
        "p.hint",
        "It stops your clock in games that allow vacations, such as Slow ones. ",
        `You have ${counted(left, "day")} left this year.`,
      ),
      until
        ? [h("p", awayText(until)), errand.button("", end, "End it now")]
        : left > 0 && errand.form(".joined", start, field("Days", days), h("button", "Start")),
      errand.problem(),
      gameList("It does not stop these", among(vacation.does_not_stop)),
      gameList("It stops these", among(vacation.stops)),
    );
  };
}
