// The front page: a game in one click, and the games that want attention.

import { loadCatalog } from "../api/catalog.mjs";
import { clientOf, get, pause, post } from "../api/client.mjs";
import { changesToMyGames, FirstRows } from "../api/lists.mjs";
import { ensurePlayer, player } from "../api/session.mjs";
import { cardView } from "../table/card-art.mjs";
import { tournamentsPanel } from "../tournaments/list.mjs";
import { field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { icon } from "../ui/icons.mjs";
import { go, redraw, redrawEachSecond } from "../ui/screen.mjs";
import { gameList, isDue, myGamesView } from "./game-lists.mjs";
import { awayText } from "./vacation.mjs";

const FAN = ["blue-reverse", "green-3", "wild", "yellow-draw2", "red-7"];
const PUBLIC_REFRESH_SECONDS = 10;
const MOST_FINISHED = 4;

export async function homeScreen({ signal }) {
  const catalog = await loadCatalog(signal);
  const [starting, listing] = [new Errand(), new Errand()];
  let overview = null;
  const open = new FirstRows("/public-games?status=waiting", 10, signal);
  const live = new FirstRows("/public-games?status=active", 4, signal);

  async function playNow() {
    await ensurePlayer(signal);
    const bots = catalog.bots.slice(0, 3);
    const setup = { seats: bots.length + 1, bots, rules: { max_rounds: 1 } };
    const game = await clientOf(signal).createGame(setup, { signal });
    go(`/games/${game.id}`);
  }

  async function refresh() {
    overview = await get("/me/overview", { signal });
    redraw();
  }

  async function followMyGames() {
    await refresh();
    for await (const _ of changesToMyGames(signal, overview.cursor)) {
      await refresh();
      // A game of bots changes many times a second.
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }

  async function followPublicGames() {
    while (!signal.aborted) {
      if (!document.hidden) await Promise.all([open.refresh(), live.refresh()]).then(redraw);
      await pause(PUBLIC_REFRESH_SECONDS);
    }
  }

  /** What the player has come for, which goes above everything else. */
  function waitingView() {
    if (!overview) return [];
    const decline = (game) =>
      listing.button(
        ".small",
        () => post(`/games/${game.id}/decline`, {}, { signal }).then(refresh),
        "Decline",
      );
    const missed = overview.recent.filter((game) => game.unread);
    return [
      ...myGamesView(overview.games.filter(isDue)),
      gameList("Invitations", overview.invitations, decline),
      gameList("Finished while you were away", missed),
    ].filter(Boolean);
  }

  function otherGamesView({ games, recent }) {
    const seen = recent.filter((game) => !game.unread).slice(0, MOST_FINISHED);
    const isNew = !games.length && !recent.length;
    return [
      isNew && h("p.muted.centered", "You have no games yet. They will be listed here."),
      myGamesView(games.filter((game) => !isDue(game))),
      gameList("Finished", seen),
      recent.length > 0 && h("a.button.more", { href: "#/games" }, "All your past games"),
    ];
  }

  function listsView() {
    const pagedList = (title, list, rows, more) => [
      gameList(title, rows),
      list.hasMore && listing.button(".more", () => list.more(), more),
    ];
    const mine = new Set(overview?.games.map((game) => game.id));
    const others = (list) => list.rows.filter((game) => game.my_seat === null && !mine.has(game.id));
    return [
      overview && otherGamesView(overview),
      listing.problem(),
      pagedList("Open to anyone", open, others(open), "More open tables"),
      pagedList("Being played now", live, others(live), "More games to watch"),
    ];
  }

  return {
    title() {
      const due = overview?.games.filter(isDue).length;
      return due ? `(${due}) Your turn` : "Play UNO";
    },

    view() {
      const waiting = waitingView();
      return page(
        ".home",
        overview?.vacation_until && awayView(overview.vacation_until),
        waiting.length > 0 && h("div.lists", { key: "waiting" }, heading("Waiting for you"), waiting),
        h(
          "section.hero",
          { class: (waiting.length > 0 || overview?.games.length > 0) && "brief" },
          h(
            "div.fan",
            { "aria-hidden": true },
            FAN.map((card, index) => cardView(card, null, { vars: { lean: index - 2 } })),
          ),
          h(
            "div.pitch",
            waiting.length ? h("h2", "Play UNO") : heading("Play UNO"),
            h(
              "p",
              "With bots right now, or with friends over minutes or days. Every deal can be checked afterwards.",
            ),
            h(
              "div.row",
              starting.button(".primary.large", playNow, icon("play"), "Play now"),
              h("a.button", { href: "#/quick-match" }, "Find players"),
              h("a.button", { href: "#/new" }, "New game"),
            ),
            h("p.hint", "“Play now” is one round against three bots.", !player() && " No sign-up."),
            starting.problem(),
          ),
        ),
        h("div.lists", listsView()),
        h("div.extras", codeView(), peopleView(), tournamentsPanel(), recordView()),
        h(
          "p.small-print",
          h("a", { href: "/docs" }, "The API"),
          " · UNO is a trademark of Mattel, which has not endorsed this.",
        ),
      );
    },

    async run() {
      if (player()) redrawEachSecond(signal);
      await Promise.all([followPublicGames(), player() && followMyGames()]);
    },
  };
}

function codeView() {
  function onsubmit(event) {
    event.preventDefault();
    // A whole link may be pasted, with whatever a messaging app has added to it.
    const typed = event.target.elements.code.value;
    const tournament = typed.match(/#(\/tournaments\/\S+)/)?.[1];
    if (tournament) return go(tournament);
    const code = (typed.match(/\/join\/([^/?&#\s]*)/)?.[1] ?? typed).replace(/[^a-z0-9]/gi, "");
    if (code) go(`/join/${code}`);
  }
  const input = h("input", {
    name: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  return h(
    "section.panel",
    h("h2", "Join a friend"),
    h("form.joined", { onsubmit }, field("Invite code", input), h("button", "Join")),
  );
}

const awayView = (until) =>
  h("div.panel.away", h("p", awayText(until), " ", h("a", { href: "#/account" }, "Change that")));

const peopleView = () =>
  h(
    "section.panel",
    h("h2", "People"),
    h("p.hint", "Invite someone you have played, or see who is best."),
    h(
      "div.row",
      h("a.button", { href: "#/friends" }, icon("person"), "Friends"),
      h("a.button", { href: "#/leaderboard" }, icon("crown"), "Leaderboard"),
    ),
  );

const recordView = () =>
  h(
    "section.panel",
    h("h2", "Was it fair?"),
    h("p.hint", "Replay a game from its record, and check the deal and the signature here."),
    h("div.row", h("a.button", { href: "#/record" }, icon("shield"), "Open a record")),
  );
