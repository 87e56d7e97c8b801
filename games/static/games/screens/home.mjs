// The front page: a game in one click, and the games that want attention.

import { loadCatalog } from "../api/catalog.mjs";
import { get, pause, post } from "../api/http.mjs";
import { FirstRows } from "../api/lists.mjs";
import { changesToMyGames } from "../api/news.mjs";
import { ensurePlayer, player } from "../api/session.mjs";
import { cardView } from "../table/card-art.mjs";
import { dealToBots } from "../table/lobby.mjs";
import { field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { icon } from "../ui/icons.mjs";
import { go, redraw, redrawEachSecond } from "../ui/screen.mjs";
import { gameList, myGamesView } from "./game-lists.mjs";

const FAN = ["blue-reverse", "green-3", "wild", "yellow-draw2", "red-7"];
const PUBLIC_REFRESH_SECONDS = 10;

export async function homeScreen({ signal }) {
  const catalog = await loadCatalog(signal);
  const [starting, listing] = [new Errand(), new Errand()];
  let overview = null;
  const over = new FirstRows("/games?status=over", 4, signal);
  const open = new FirstRows("/public-games?status=waiting", 10, signal);
  const live = new FirstRows("/public-games?status=active", 4, signal);

  async function playNow() {
    await ensurePlayer(signal);
    const bots = catalog.bots.slice(0, 3);
    // Dealt by the host, so that there is time to add entropy first.
    const setup = { seats: bots.length + 1, bots, rules: { max_rounds: 1 }, start: "by_host" };
    const game = await post("/games", setup, { signal });
    await dealToBots(game, signal);
    go(`/games/${game.id}`);
  }

  async function refresh() {
    overview = await get("/me/overview", { signal });
    redraw();
  }

  async function followMyGames() {
    await Promise.all([refresh(), over.refresh().then(redraw)]);
    for await (const _ of changesToMyGames(signal, overview.cursor)) {
      const ids = () => String(overview.games.map((game) => game.id).sort());
      const before = ids();
      await refresh();
      if (ids() !== before) await over.refresh().then(redraw);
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

  function listsView() {
    const decline = (game) =>
      listing.button(
        ".small",
        () => post(`/games/${game.id}/decline`, {}, { signal }).then(refresh),
        "Decline",
      );
    const pagedList = (title, list, rows, more) => [
      gameList(title, rows),
      list.hasMore && listing.button(".more", () => list.more(), more),
    ];
    const others = (list) => list.rows.filter((game) => game.my_seat === null);
    return [
      overview && gameList("Invitations", overview.invitations, decline),
      overview && (overview.games.length > 0 || !over.rows.length) && myGamesView(overview.games),
      listing.problem(),
      pagedList("Open to anyone", open, others(open), "More open tables"),
      pagedList("Finished", over, over.rows, "More finished games"),
      pagedList("Being played now", live, others(live), "More games to watch"),
    ];
  }

  return {
    title() {
      const due = overview?.games.filter((game) => game.my_turn || game.my_deal).length;
      return due ? `(${due}) Your turn` : "Play UNO";
    },

    view: () =>
      page(
        ".home",
        h(
          "section.hero",
          { class: overview?.games.length > 0 && "brief" },
          h(
            "div.fan",
            { "aria-hidden": true },
            FAN.map((card, index) => cardView(card, null, { vars: { lean: index - 2 } })),
          ),
          h(
            "div.pitch",
            heading("Play UNO"),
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
        h("div.extras", codeView(), peopleView(), recordView()),
        h(
          "p.small-print",
          h("a", { href: "/docs" }, "The API"),
          " · UNO is a trademark of Mattel, which has not endorsed this.",
        ),
      ),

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
