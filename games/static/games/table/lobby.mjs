// A game before its deal.

import { entropyFor } from "../api/evidence.mjs";
import { post } from "../api/http.mjs";
import { player } from "../api/session.mjs";
import { copyable, field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { icon } from "../ui/icons.mjs";
import { seatName } from "../ui/people.mjs";
import { go, linkTo } from "../ui/screen.mjs";
import { capitalized, counted } from "../ui/words.mjs";
import { avatar } from "./felt.mjs";
import { Invitees } from "./invitees.mjs";
import { allRulesView, highlightsView } from "./rules-view.mjs";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

export const seatListView = (seats, cast, extraOf = () => null) =>
  h(
    "ol.seat-list",
    { "aria-label": "Seats" },
    seats.map(({ seat, state }) =>
      h(
        "li",
        { key: seat, class: state },
        state === "open" ? h("span.avatar.vacant", icon("person")) : avatar(seat, cast),
        h("span.who-is", seatName(seat, cast), seat === cast.me && h("span.tag", "You")),
        extraOf(seats[seat]),
      ),
    ),
  );

/** Adds this browser's entropy. With only bots to wait for, it then deals. */
export async function prepareDeal(game, signal) {
  if (game.status !== "waiting" || !game.me) return;
  const act = (action, body) => post(`/games/${game.id}/${action}`, body, { signal });
  try {
    if (!game.seats[game.me.seat].entropy) await act("entropy", entropyFor(game));
    if (game.seats.every((seat) => seat.bot || seat.seat === game.me.seat)) await act("start");
  } catch (error) {
    // The deal, or another tab, got there first.
    if (error.status !== 409) throw error;
  }
}

export class Lobby {
  #seating = new Errand();
  #inviting = new Errand();
  #invited = null;
  #invitees;

  constructor(catalog, signal) {
    Object.assign(this, { catalog, signal });
    this.#invitees = new Invitees(signal);
  }

  view(game, cast) {
    // The long poll brings what these change.
    const act = (action, body) =>
      post(`/games/${game.id}/${action}`, body, { signal: this.signal });
    const button = (selector, label, action, body) =>
      this.#seating.button(selector, () => act(action, body), label);
    const isHost = cast.me === game.host;
    const open = game.seats.filter((seat) => seat.state === "open").length;
    const extraOf = ({ seat, bot, state }) =>
      seat === game.host
        ? h("span.muted", "Host")
        : isHost &&
          state !== "open" &&
          button(".small", "Remove", bot ? "remove-bot" : "remove-player", { seat });
    const leave = () => act("leave").then(() => go("/"));
    return page(
      ".narrow",
      heading(open ? `Waiting for ${counted(open, "player")}` : "Ready to deal"),
      highlightsView(game.rules, this.catalog),
      game.me && open > 0 && this.#invitationView(game, act),
      h(
        "section.panel",
        h("h2", "At the table"),
        seatListView(game.seats, cast, extraOf),
        isHost &&
          open > 0 &&
          h(
            "div.row",
            this.catalog.bots.map((bot) =>
              button(".small", [icon("plus"), `${capitalized(bot)} bot`], "add-bot", { bot }),
            ),
          ),
        h(
          "p.hint",
          game.start === "by_host"
            ? "The host deals."
            : "The cards are dealt once every seat is taken.",
        ),
      ),
      this.#seating.problem(),
      h(
        "div.row",
        isHost && game.seats.length - open > 1 && button(".primary", "Deal now", "start"),
        isHost && button("", "Cancel the game", "cancel"),
        game.me && !isHost && this.#seating.button("", leave, "Leave"),
        !game.me &&
          open > 0 &&
          this.#seating.button(".primary", () => act("join", entropyFor(game)), "Take a seat"),
      ),
      h("div.panel", allRulesView(game.rules, this.catalog)),
    );
  }

  #invitationView(game, act) {
    const link = linkTo(`/join/${game.invite_code}`);
    const invite = async ({ username }) => {
      this.#invited = null;
      await act("invitations", { username });
      this.#invited = username;
    };
    // It rejects when the player closes the sheet.
    const share = () => navigator.share({ title: "A game of UNO", url: link }).catch(() => {});
    const name = h("input", { name: "username", required: true, autocomplete: "off" });
    return h(
      "section.panel",
      h("h2", "Invite friends"),
      copyable("Invite link", link),
      LOOPBACK.includes(location.hostname) &&
        h("p.hint", "This address works only on this computer. Try it in a private window."),
      navigator.share && h("button", { onclick: share }, "Share the link"),
      h(
        "p.hint",
        "Or read out the code: ",
        h("b.code", game.invite_code.replace(/(.{4})(?=.)/g, "$1 ")),
      ),
      this.#inviting.form(
        ".joined",
        invite,
        field("Or invite by name", name),
        h("button", "Invite"),
      ),
      this.#invited && h("p.hint", { role: "status" }, h("bdi", this.#invited), " is invited."),
      this.#inviting.problem(),
      this.#invitees.view(game),
      player()?.guest &&
        h(
          "p.hint",
          "They will see you as ",
          h("bdi", player().username),
          ". ",
          h("a", { href: `#/account?then=/games/${game.id}` }, "Change your name"),
        ),
    );
  }
}
