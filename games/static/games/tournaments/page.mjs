// @ts-check
// One tournament, kept live: the player's part in it, its standings, and each round's tables.

import { loadCatalog } from "../api/catalog.mjs";
import { get, pause, Refusal } from "../api/client.mjs";
import { markRead, unreadNotices } from "../api/inbox.mjs";
import { FirstRows } from "../api/lists.mjs";
import { gameList } from "../screens/game-lists.mjs";
import { highlightsView } from "../table/rules-view.mjs";
import { deadEnd, field, heading, page, select } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { download } from "../ui/download.mjs";
import { Errand } from "../ui/errand.mjs";
import { profileLink } from "../ui/people.mjs";
import { redraw, redrawEachSecond } from "../ui/screen.mjs";
import { counted } from "../ui/words.mjs";
import { goToNextTable, isOver } from "./api.mjs";
import { Entry } from "./entry.mjs";
import { entrantView, formulaView, standingsView } from "./standings.mjs";
import { formatText, lengthOf, roundName, stateText } from "./words.mjs";

/** @import {Entrant, Tournament} from "../client/schema.js" */

const SOONEST_LOOK_SECONDS = 2;
// In a larger tournament each page looks less often, so that all together ask no more than this.
const LOOKS_A_SECOND = 25;

/** @param {import("../screens/sign-in.mjs").Visit & {id: string}} visit */
export async function tournamentScreen({ id, query, signal }) {
  const path = `/tournaments/${id}`;
  // A link that is copied from a message may bring a full stop or a bracket along.
  const code = query.get("code")?.match(/^[0-9a-z-]+/i)?.[0] ?? "";
  const read = () => get(`${path}?invite_code=${code}`, { signal });
  /** @type {Tournament} */
  let tournament;
  try {
    tournament = await read();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    return deadEnd("No such tournament", "The link may be wrong, or have been cut short.");
  }
  const catalog = await loadCatalog(signal);
  const [entry, reading] = [new Entry(path, code, refresh, signal), new Errand()];
  /** @type {FirstRows<Entrant>} */
  const standings = new FirstRows(`${path}/standings?invite_code=${code}`, 50, signal);
  // It follows the latest round, until the player picks another.
  let pickedRound = 0;
  let tables = tablesOf(tournament.round);
  await Promise.all([standings.refresh(), refreshTables()]);

  /** @param {number} round */
  function tablesOf(round) {
    /** @type {FirstRows<{id: string, status: string, tournament: {table: number}}>} */
    const list = new FirstRows(`${path}/games?round=${round}`, 12, signal);
    return { round, list };
  }

  async function refreshTables() {
    const round = pickedRound || tournament.round;
    if (tables.round !== round) tables = tablesOf(round);
    if (round && mayWatch()) await tables.list.refresh();
  }

  function mayWatch() {
    return tournament.me || tournament.invite_code || tournament.visibility === "public";
  }

  async function refresh() {
    const before = tournament.revision;
    tournament = await read();
    const hasChanged = tournament.revision !== before;
    const isMoving = tables.list.rows.some((game) => !isOver(game));
    await Promise.all([
      hasChanged && standings.refresh(),
      (hasChanged || isMoving) && refreshTables(),
    ]);
    redraw();
  }

  async function keepLooking() {
    // The games of one that was cancelled are still played out.
    while (!isOver(tournament) || !tables.list.rows.every(isOver)) {
      await pause(Math.max(SOONEST_LOOK_SECONDS, tournament.entrants / LOOKS_A_SECOND));
      signal.throwIfAborted();
      if (!document.hidden) await refresh();
    }
    if (!document.hidden) await readNotices(id, signal);
  }

  /** @param {string} title @param {Entrant[]} rows */
  function entrantsView(title, rows) {
    const people = rows.map((it) =>
      h(
        "li.person",
        { key: it.player?.id },
        h("p", entrantView(it)),
        entry.runs(tournament) && it.player && entry.removeButton(it.player),
      ),
    );
    return [h(tournament.round ? "summary" : "h2", title), h("ul.people", people)];
  }

  function rankingView() {
    const { round, status, entrants } = tournament;
    const more = standings.hasMore && reading.button("", () => standings.more(), "More entrants");
    if (!round) {
      return h("section.panel", entrantsView(counted(entrants, "entrant"), standings.rows), more);
    }
    /** @param {string} file @param {string} name @param {string} label */
    const saveButton = (file, name, label) => {
      const save = async () =>
        download(name, await get(`${path}/${file}`, { signal, asFile: true }));
      return reading.button(".small", save, label);
    };
    return h(
      "section.panel",
      h("h2", status === "finished" ? "Final standings" : "Standings so far"),
      standingsView(standings.rows, tournament),
      more,
      formulaView(tournament),
      mayWatch() &&
        h(
          "div.row",
          saveButton("standings.csv", "standings.csv", "Save as a spreadsheet"),
          saveButton("records", "records.ndjson", "Save the records"),
        ),
      entry.runs(tournament) && h("details", entrantsView("Remove an entrant", standings.rows)),
    );
  }

  function tablesView() {
    if (!tournament.round || !mayWatch()) return null;
    const rounds = Array.from({ length: tournament.round }, (_, at) => at + 1);
    const pick = (/** @type {string} */ round) => {
      pickedRound = Number(round) === tournament.round ? 0 : Number(round);
      reading.run(refreshTables);
    };
    const named = tables.list.rows.map((it) => ({ ...it, name: `Table ${it.tournament.table}` }));
    const choices = rounds.map((it) => [it, roundName(it, tournament)]);
    return [
      rounds.length > 1 && field("Show the tables of", select(choices, tables.round, pick)),
      gameList(`${roundName(tables.round, tournament)}: tables`, named, undefined),
      tables.list.hasMore && reading.button("", () => tables.list.more(), "More tables"),
    ];
  }

  return {
    title: () => tournament.name,
    view: () =>
      page(
        ".tournament",
        heading(h("bdi", tournament.name)),
        h("p.tournament-state", stateText(tournament)),
        h(
          "p.muted",
          tournament.organiser && ["By ", profileLink(tournament.organiser), ". "],
          `${formatText(tournament)}. ${lengthOf(tournament)}`,
          tournament.rated && " Its games are rated where they can be.",
          tournament.bots && " Bot accounts may enter.",
        ),
        h("div.row", h("span.hint", "Each game:"), highlightsView(tournament.rules, catalog)),
        entry.view(tournament),
        rankingView(),
        tablesView(),
        reading.problem(),
      ),
    async run() {
      redrawEachSecond(signal);
      const following =
        !isOver(tournament) && goToNextTable(read, tournament.me?.game ?? null, signal);
      await Promise.all([keepLooking(), following]);
    },
  };
}

/** Whoever sees how it ended need not be mailed about it. @param {string} id @param {AbortSignal} signal */
async function readNotices(id, signal) {
  await markRead(await unreadNotices((it) => it.tournament === id, signal), signal);
}
