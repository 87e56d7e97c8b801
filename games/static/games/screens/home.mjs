// The front page: a game in one click, and the games that want attention.

import { loadCatalog } from "../api/catalog.mjs";
import { get, post } from "../api/http.mjs";
import { changesToMyGames } from "../api/news.mjs";
import { ensurePlayer, player } from "../api/session.mjs";
import { cardView } from "../table/card-art.mjs";
import { field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { icon } from "../ui/icons.mjs";
import { go, redraw, redrawEachSecond } from "../ui/screen.mjs";
import { gameList, myGamesView } from "./game-lists.mjs";

const FAN = ["blue-reverse", "green-3", "wild", "yellow-draw2", "red-7"];
const PAGE_SIZE = 20;

export async function homeScreen({ signal }) {
  const catalog = await loadCatalog(signal);
  const [starting, listing] = [new Errand(), new Errand()];
  let lists = null;
  let pages = 1;

  async function playNow() {
    await ensurePlayer(signal);
    const bots = catalog.bots.slice(0, 3);
    // Dealt by the host, so that there is time to add entropy first.
    const setup = { seats: bots.length + 1, bots, rules: { max_rounds: 1 }, start: "by_host" };
    go(`/games/${(await post("/games", setup, { signal })).id}`);
  }

  async function myGames() {
    const games = new Map();
    let cursor = "";
    for (let read = 0; read < pages && cursor !== null; read++) {
      const from = cursor && `&cursor=${encodeURIComponent(cursor)}`;
      const found = await get(`/games?limit=${PAGE_SIZE}${from}`, { signal });
      for (const game of found.results) games.set(game.id, game);
      cursor = found.next_cursor;
    }
    return { games: [...games.values()], hasMore: cursor !== null };
  }

  async function refresh() {
    const [mine, invited, lobby] = await Promise.all([
      myGames(),
      get("/me/invitations", { signal }),
      get("/lobby?limit=10", { signal }),
    ]);
    lists = { ...mine, invited: invited.results, open: lobby.results.filter((game) => !game.me) };
    redraw();
  }

  function listsView() {
    const decline = (game) =>
      listing.button(
        ".small",
        () => post(`/games/${game.id}/decline`, {}, { signal }).then(refresh),
        "Decline",
      );
    const more = () => refresh((pages += 1));
    return [
      gameList("Invitations", lists.invited, decline),
      myGamesView(lists.games),
      lists.hasMore && listing.button("", more, "Show more"),
      listing.problem(),
      gameList("Open to anyone", lists.open),
    ];
  }

  return {
    title() {
      const due = lists?.games.filter((game) => game.turn === game.me.seat).length;
      return due ? `(${due}) Your turn` : "Play UNO";
    },

    view: () =>
      page(
        ".home",
        h(
          "section.hero",
          { class: lists?.games.length > 0 && "brief" },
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
              h("a.button.large", { href: "#/new" }, "New game"),
            ),
            h("p.hint", "One round against three bots.", !player() && " No sign-up."),
            starting.problem(),
          ),
        ),
        h("div.lists", lists && listsView()),
        h("div.extras", codeView(), peopleView(), recordView()),
        h(
          "p.small-print",
          h("a", { href: "/docs" }, "The API"),
          " · UNO is a trademark of Mattel, which has not endorsed this.",
        ),
      ),

    async run() {
      if (!player()) return;
      redrawEachSecond(signal);
      for await (const _ of changesToMyGames(signal)) {
        await refresh();
        // A game of bots changes many times a second.
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    },
  };
}

function codeView() {
  function onsubmit(event) {
    event.preventDefault();
    // A whole link may be pasted.
    const code = event.target.elements.code.value
      .split("/")
      .at(-1)
      .replace(/[^a-z0-9]/gi, "");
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
