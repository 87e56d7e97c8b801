// The strip over the hand: what is being asked of the player, and the buttons that answer it.

import { secondsUntil } from "../api/client.mjs";
import { cardName, partsOf } from "../game/cards.mjs";
import { iconButton, unseen } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { capitalized, counted, timeLeft, UNITS } from "../ui/words.mjs";
import { colorShape } from "./card-art.mjs";
import { avatar, nameView } from "./felt.mjs";
import { preferences } from "./preferences.mjs";

/** What a press is aimed at, where a button's own words hold a countdown or a key stands for it. */
export const AIMS = { call_uno: "UNO!", catch_uno: "Catch!", draw: "Draw", pass: "Keep it" };

/** A headline and a line under it. */
export function askedOf(turn, cast) {
  const { game, scene } = turn.playback;
  const state = game.seats[cast.me]?.state;
  const theirs = scene.turn === null ? "…" : `${cast.names[scene.turn]} to play`;
  if (cast.me === null) return [theirs, "You are watching."];
  if (state === "resigned") return [theirs, "You resigned, and are watching."];
  if (state === "away") return ["You are away", "A bot is playing your cards."];
  if (turn.sending) return ["Sending your move…", "It is saved, and will be played once."];
  if (turn.offers("call_uno")) return ["One card left", "Call UNO before you are caught!"];
  const forgot = turn.offers("catch_uno") && `${cast.names[game.uno_window.seat]} forgot UNO!`;
  if (!turn.playback.caughtUp || game.turn !== cast.me) {
    return [
      scene.turn === cast.me ? "…" : theirs,
      turn.playable.size ? "You can jump in!" : forgot || "",
    ];
  }
  if (game.phase === "choose_color") return ["Your turn", "Name the first color."];
  if (game.phase === "drawn") {
    const choice = turn.offers("pass") ? "Play it or keep it." : "You must play it.";
    return [`You drew ${cardName(game.me.drawn_card, game.rules)}`, choice];
  }
  if (game.phase === "answer_draw") {
    const { seat, previous_color: color } = game.challengeable ?? {};
    const ways = [
      turn.playable.size > 0 && "Add a card to pass them on.",
      turn.offers("challenge") && `Challenge if you think ${cast.names[seat]} held ${color}.`,
    ];
    return [`${game.pending_draw} cards for you`, ways.filter(Boolean).join(" ")];
  }
  if (forgot) return ["Your turn", `${forgot} Catch them before you move.`];
  if (turn.maySayUno && !preferences().callsUno) {
    return ["Your turn", turn.sayingUno ? "UNO goes with your card." : "Press UNO, then play."];
  }
  return [
    "Your turn",
    turn.playable.size ? "Play a raised card, or draw." : "Nothing fits, so draw.",
  ];
}

export function clockView(deadline) {
  const seconds = secondsUntil(deadline);
  const props = { role: "timer", class: seconds < 10 && "urgent" };
  return h("span.clock", props, icon("clock"), timeLeft(seconds), unseen(" left"));
}

/** The prompt and the clock again, for a dialog, since the game does not wait while one is open. */
export function reminderView(turn, cast) {
  const { game, caughtUp } = turn.playback;
  if (!game.me) return null;
  const isMine = game.turn === cast.me;
  const [headline, detail] = isMine && !caughtUp ? ["Your turn"] : askedOf(turn, cast);
  return h(
    "div.asked",
    { class: isMine && "mine" },
    h("div.headline", h("bdi", headline), isMine && game.act_by && clockView(game.act_by)),
    h("div.detail", detail),
  );
}

export function promptView(turn, cast) {
  const { game, caughtUp } = turn.playback;
  const [headline, detail] = askedOf(turn, cast);
  const isMine = caughtUp && game.turn === cast.me && game.act_by;
  const notice = turn.notice && h("span.notice", { role: "alert" }, turn.notice);
  const answers = buttons(turn, game).filter(Boolean);
  const classes = [turn.sending ? "sending" : isMine && "mine", answers.length > 1 && "several"];
  // When a button goes, its focus must not pass to a card, which the same key would play.
  const takesFocus = document.activeElement?.closest(turn.wasOvertaken ? ".prompt, .picker" : ".prompt");
  return h(
    "div.prompt",
    { class: classes.filter(Boolean).join(" ") },
    h(
      "div.asked",
      { tabindex: -1, "data-takes-focus": Boolean(takesFocus) },
      h("p.headline", h("bdi", headline), isMine && clockView(game.act_by)),
      h("p.detail", notice || detail),
    ),
    h("div.answers", answers),
  );
}

function buttons(turn, game) {
  const button = (selector, type, label, props) =>
    turn.offers(type) &&
    h(
      `button${selector}`,
      { key: type, "data-aim": AIMS[type], onclick: () => turn.choose({ type }), ...props },
      label,
    );
  const open = game.uno_window;
  const closesIn = open ? secondsUntil(open.bot_moves_at ?? open.closes_at) : Infinity;
  // A window of days is closed by the next move long before its time.
  const countdown = closesIn < UNITS.hour && h("small", timeLeft(closesIn));
  const grace = Math.ceil(turn.secondsUntilCatch);
  const sayFirst = { "aria-pressed": turn.sayingUno, onclick: () => turn.sayUno() };
  return [
    turn.maySayUno &&
      !preferences().callsUno &&
      h("button.uno", sayFirst, turn.sayingUno && icon("passed"), "UNO!"),
    button(".uno.urgent", "call_uno", ["UNO! ", countdown]),
    button(
      ".uno.urgent",
      "catch_uno",
      grace ? `Catch in ${timeLeft(grace)}` : ["Catch! ", countdown],
      {
        "aria-disabled": grace > 0,
      },
    ),
    button("", "challenge", "Challenge"),
    button(".primary", "accept_draw", `Take ${game.pending_draw}`),
    button("", "draw", "Draw", { class: !turn.playable.size && "primary" }),
    button("", "pass", "Keep it"),
    comeBackButton(turn),
  ];
}

/** It does not wait for the screen to catch up, which among bots it may never do. */
export const comeBackButton = (turn) =>
  turn.isAway && h("button.primary", { onclick: () => turn.comeBack() }, "I’m back");

/** The color and swap pickers. They leave the hand in view, as it is what one chooses by. */
export function pickerView(turn, cast, meaningOf) {
  if (!turn.question) return null;
  const { move, slot, field, values } = turn.question;
  const { game } = turn.playback;
  const title = field === "color" ? "Name a color" : "Swap hands with";
  const option = (value, selector, ...label) =>
    h(
      `button${selector}`,
      {
        "data-aim": field === "color" ? capitalized(value) : cast.names[value],
        onclick: () => turn.choose({ ...move, [field]: value }, slot),
      },
      label,
    );
  const held = (color) => game.me.hand.filter((card) => partsOf(card).color === color).length;
  const options = values.map((value) =>
    field === "color"
      ? option(
          value,
          `.swatch.${value}`,
          colorShape(value),
          h("b", capitalized(value)),
          h("small", ` ${held(value)} in hand`),
        )
      : option(
          value,
          ".target",
          avatar(value, cast),
          value === cast.me ? h("bdi", "Nobody") : nameView(value, cast),
          h(
            "small",
            " ",
            value === cast.me ? "keep mine" : counted(game.seats[value].card_count, "card"),
          ),
        ),
  );
  const props = {
    key: field,
    role: "group",
    "aria-label": title,
    mounted: (node) => node.querySelector(".options button").focus({ preventScroll: true }),
    onkeydown: (event) => event.key === "Escape" && turn.cancel(),
  };
  const mayCancel = move.card || move.color;
  return h(
    "div.picker",
    props,
    h(
      "div.sheet-top",
      h("h2", title),
      mayCancel && iconButton("close", "Cancel", () => turn.cancel()),
    ),
    move.card &&
      h("p.hint", h("bdi", cardName(move.card, game.rules)), `: ${meaningOf(move.card)}`),
    h("div.options", { class: field }, options),
  );
}
