// A game before its deal.

import { clientOf, post } from "../api/client.mjs";
import { player } from "../api/session.mjs";
import { ratedText } from "../game/rated.mjs";
import { wayBackOffer } from "../screens/way-back-offer.mjs";
import { copyable, dialog, field, heading, page } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { icon } from "../ui/icons.mjs";
import { profileLink, seatName } from "../ui/people.mjs";
import { go, linkTo, redraw } from "../ui/screen.mjs";
import { capitalized, counted } from "../ui/words.mjs";
import { Admission } from "./admission.mjs";
import { avatar } from "./felt.mjs";
import { Invitees, isHostOf } from "./invitees.mjs";
import { allRulesView, highlightsView } from "./rules-view.mjs";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

const isShuffling = (game) => game.deals_at || game.tournament;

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

export class Lobby {
  #seating = new Errand();
  #inviting = new Errand();
  #invited = null;
  #isCancelling = false;
  #invitees;
  #admission;
  #wayBackView = () => null;

  constructor(catalog, signal) {
    Object.assign(this, { catalog, signal });
    this.#invitees = new Invitees(signal);
    this.#admission = new Admission(signal);
  }

  /** Reads all that it shows, so that nothing arrives late and moves a button. */
  async load(game) {
    if (game.status !== "waiting" || isShuffling(game)) return;
    const about = game.me || isHostOf(game) ? this.#invitees : this.#admission;
    [this.#wayBackView] = await Promise.all([wayBackOffer(this.signal), about.read(game)]);
  }

  view(game, cast) {
    if (isShuffling(game)) {
      return page(heading("Shuffling"), seatListView(game.seats, cast), h("p.hint", "The table has closed, and each player’s randomness is being mixed in."));
    }
    // The long poll brings what these change.
    const act = (action, body) =>
      post(`/games/${game.id}/${action}`, body, { signal: this.signal });
    // Each of these moves the others, so that half of a double tap could land on "Deal now".
    const press = (selector, label, work) =>
      h(
        `button${selector}`,
        {
          type: "button",
          "aria-disabled": this.#seating.busy,
          onclick: () => this.#seating.run(work),
        },
        label,
      );
    const button = (selector, label, action, body) =>
      press(selector, label, () => act(action, body));
    const ask = (isCancelling) => redraw((this.#isCancelling = isCancelling));
    const hasCompany = game.seats.some((it) => it.player && it.seat !== game.host);
    const isHost = isHostOf(game);
    const admission = game.me || isHost ? {} : this.#admission.to(game);
    const open = game.seats.filter((seat) => seat.state === "open").length;
    const extraOf = ({ seat, bot, state }) =>
      seat === game.host
        ? h("span.muted", "Host")
        : isHost &&
          state !== "open" &&
          button(".small", "Remove", bot ? "remove-bot" : "remove-player", { seat });
    const leave = (action) => () => act(action).then(() => go("/"));
    return page(
      ".narrow",
      heading(open ? `Waiting for ${counted(open, "player")}` : "Ready to deal"),
      game.name && h("p.game-name", h("bdi", game.name)),
      game.rematch_of && h("p.muted", "This is a rematch."),
      admission.detail && h("p.problem", { role: "status" }, admission.detail),
      highlightsView(game.rules, this.catalog),
      h("p.hint", ratedText(game)),
      game.invite_code && open > 0 && this.#invitationView(game),
      h(
        "section.panel",
        h("h2", "At the table"),
        seatListView(game.seats, cast, extraOf),
        game.organiser &&
          h("p.hint", isHost ? "You host it" : [profileLink(game.organiser), " hosts it"], ", with no seat."),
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
      this.#wayBackView(game.rules),
      this.#seating.problem(),
      h(
        "div.row",
        isHost && game.seats.length - open > 1 && button(".primary", "Deal now", "start"),
        isHost && press("", "Cancel the game", () => (hasCompany ? ask(true) : act("cancel"))),
        game.me && !isHost && this.#seating.button("", leave("leave"), "Leave"),
        admission.possible &&
          this.#seating.button(".primary", () => clientOf(this.signal).join(game, { signal: this.signal }), "Take a seat"),
        admission.invited && this.#seating.button("", leave("decline"), "Decline"),
      ),
      h("div.panel", allRulesView(game.rules, this.catalog)),
      this.#isCancelling &&
        dialog(
          "Cancel this game?",
          () => ask(false),
          h("p", "Everyone who has sat down loses their seat. This cannot be undone."),
          this.#seating.problem(),
          h(
            "div.sheet-end",
            h("button", { autofocus: true, onclick: () => ask(false) }, "Keep waiting"),
            button(".danger", "Cancel it", "cancel"),
          ),
        ),
    );
  }

  #invitationView(game) {
    const link = linkTo(`/join/${game.invite_code}`);
    const invite = async ({ username }) => {
      this.#invited = null;
      this.#invited = await this.#invitees.inviteByName(game, username);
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
      this.#invited && h("p.hint", { role: "status" }, this.#invited),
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
