// The table's settings, its rules, and resigning.

import { post } from "../api/client.mjs";
import { copyable, dialog, field, select, toggle } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { linkTo, redraw } from "../ui/screen.mjs";
import { evidenceButton } from "./evidence-view.mjs";
import { prefer, preferences } from "./preferences.mjs";
import { allRulesView } from "./rules-view.mjs";

const PACES = [
  ["relaxed", "Relaxed"],
  ["brisk", "Brisk"],
  ["instant", "Instant"],
];
const FORCED_MOVES = [
  ["off", "Wait for me"],
  ["draw", "Draw for me"],
  ["draw_and_accept", "Draw, and take penalties unchallenged"],
];
const KEYS = "D draws, K keeps, U calls UNO, C catches, and H goes to your hand.";

export function menuView(game, catalog, errand, open, footer) {
  const { pace, callsUno, shortcuts } = preferences();
  const set = (name) => (value) => redraw(prefer({ [name]: value }));
  const seat = game.seats[game.me?.seat];
  const plays = seat && seat.state !== "resigned";
  const force = (mode) => errand.run(() => post(`/games/${game.id}/forced-moves`, { mode }));
  return dialog(
    "Settings",
    () => open(null),
    field("Pace of the others’ moves", select(PACES, pace, set("pace"))),
    plays && [
      field(
        "When I have nothing to play",
        select(FORCED_MOVES, seat.forced_moves, force),
        "The others see this setting, and so can tell when you have nothing to play.",
      ),
      errand.problem(),
      toggle("Call UNO for me", callsUno, set("callsUno")),
      toggle("Letter keys", shortcuts, set("shortcuts"), KEYS),
    ],
    game.visibility === "public" &&
      h(
        "div.field",
        h("span.label", "Link for spectators"),
        copyable("Link for spectators", linkTo(`/games/${game.id}`)),
      ),
    allRulesView(game.rules, catalog),
    evidenceButton(game.id),
    plays && h("button.danger", { onclick: () => open("resign") }, "Resign…"),
    footer,
  );
}

export const resignView = (resign, close, reminder) =>
  dialog(
    "Resign this game?",
    close,
    h("p", "Your cards go back, and you cannot win. This cannot be undone."),
    h(
      "div.sheet-end",
      reminder,
      h("button", { autofocus: true, onclick: close }, "Keep playing"),
      h("button.danger", { onclick: resign }, "Resign"),
    ),
  );
