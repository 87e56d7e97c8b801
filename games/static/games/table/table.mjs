// A game in play, put together.

import { secondsUntil } from "../api/client.mjs";
import { remarksOn } from "../game/beats.mjs";
import { cardName } from "../game/cards.mjs";
import { meaningNow, whyUnplayable } from "../game/hints.mjs";
import { goalOf } from "../game/rules.mjs";
import { wayBack } from "../tournaments/sequel.mjs";
import { dialog, heading, homeLink, iconButton, myProfileLink } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { redraw } from "../ui/screen.mjs";
import { counted, timeLeft } from "../ui/words.mjs";
import { feltView, remarkView } from "./felt.mjs";
import { Hand } from "./hand.mjs";
import { interludeView } from "./interludes.mjs";
import { LatePresses } from "./late.mjs";
import { isTold, logView, tickerView } from "./log.mjs";
import { menuView, resignView } from "./menu.mjs";
import { preferences } from "./preferences.mjs";
import { AIMS, pickerView, promptView, reminderView } from "./prompt.mjs";
import { scoresView } from "./scores.mjs";

export class Table {
  #hand = new Hand();
  #errand = new Errand();
  #sheet = null;
  #late;

  constructor(turn, catalog, signal) {
    Object.assign(this, { turn, catalog, playback: turn.playback });
    this.#late = new LatePresses(turn.playback.game.id, signal);
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  view(cast) {
    const { turn, playback } = this;
    const { game, scene, told } = playback;
    const latest = told.findLast((beat) => isTold(beat, cast));
    const live = {
      remarks: latest && remarksOn(latest),
      remarksSeq: latest?.[0].seq,
      clock: playback.caughtUp && game.act_by && timeLeft(secondsUntil(game.act_by)),
      draw: turn.offers("draw") ? () => turn.choose({ type: "draw" }) : null,
    };
    const meaningOf = (card) => meaningNow(card, game, this.catalog);
    const mine = scene.seats[cast.me];
    return [
      h(
        "main.table",
        h(
          "div.bar",
          game.tournament ? wayBack(game) : homeLink(),
          h(
            "div.about",
            heading(`Round ${scene.round || 1}`, game.practice && h("small", " Practice")),
            h(
              "p",
              game.ends_at && `Ends in ${timeLeft(secondsUntil(game.ends_at))} · `,
              game.tournament && [h("bdi", game.tournament.name), " · "],
              goalOf(game.rules),
              mine && game.rules.max_rounds !== 1 && ` · You have ${counted(mine.score, "pt")}`,
            ),
          ),
          myProfileLink(),
          iconButton("history", "Scores and history", () => this.#open("history"), {
            class: "if-narrow",
          }),
          iconButton("settings", "Settings", () => this.#open("menu")),
        ),
        feltView(scene, cast, live),
        tickerView(latest, cast),
        h(
          "section.place",
          { "aria-label": "Your place" },
          remarkView(cast.me, live),
          promptView(turn, cast),
          mine && mine.state !== "resigned" && this.#handView(mine.hand ?? [], meaningOf),
          pickerView(turn, cast, meaningOf),
        ),
        h("section.side", { "aria-label": "Scores and history" }, this.#historyView(cast)),
      ),
      this.#sheetView(cast) || interludeView(turn, cast),
    ];
  }

  #handView(cards, meaningOf) {
    const { turn } = this;
    const { game } = this.playback;
    return this.#hand.view(cards, game.rules, {
      playable: turn.playable,
      choosing:
        turn.moves.length > 0 &&
        game.turn === game.me.seat &&
        (turn.playable.size > 0 || turn.offers("draw")),
      chosen: turn.question?.slot,
      drawn: game.me.drawn_card,
      meaningOf,
      pick(card, slot) {
        if (turn.playable.has(card)) return turn.choose({ type: "play", card }, slot);
        const isSettled = turn.playback.caughtUp && !turn.sending && !turn.isAway;
        const why = isSettled ? whyUnplayable(card, game) : "";
        turn.notice = `${cardName(card, game.rules)}: ${meaningOf(card)} ${why}`;
        turn.cancel();
      },
    });
  }

  #historyView(cast) {
    const { scene, told } = this.playback;
    return [
      h("h2", "Scores"),
      scoresView(scene.seats, cast),
      h("h2", "Latest moves"),
      logView([...told].reverse(), cast, "Latest moves"),
    ];
  }

  #sheetView(cast) {
    const open = (sheet) => this.#open(sheet);
    const resign = () => {
      this.turn.sendAnyTime("resign");
      open(null);
    };
    if (!this.#sheet) return null;
    const reminder = reminderView(this.turn, cast);
    const footer = reminder && h("div.sheet-end.reminder", reminder);
    if (this.#sheet === "menu")
      return menuView(this.playback.game, this.catalog, this.#errand, open, footer);
    if (this.#sheet === "resign") return resignView(resign, () => open(null), reminder);
    return dialog("Scores and history", () => open(null), this.#historyView(cast), footer);
  }

  #open(sheet) {
    this.#sheet = sheet;
    redraw();
  }

  #press(event) {
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const atTable = document.querySelector(".table") && !document.querySelector("dialog");
    if (modified || !atTable || !preferences().shortcuts) return;
    const key = event.key.toLowerCase();
    const type = { d: "draw", k: "pass", c: "catch_uno", u: "call_uno" }[key];
    if (type) this.#late.noteLetter(AIMS[type], event.timeStamp);
    if (type === "call_uno") this.turn.sayUno();
    else if (type) this.turn.choose({ type });
    if (key === "h")
      (document.querySelector(".playable") ?? document.querySelector(".hand button"))?.focus();
  }
}
