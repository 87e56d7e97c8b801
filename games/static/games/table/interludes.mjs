// What stops the table until it has been read.

import { eventIn } from "../game/beats.mjs";
import { dialog } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { spread } from "./card-art.mjs";
import { storyView } from "./log.mjs";
import { missedView } from "./missed.mjs";
import { comeBackButton, reminderView } from "./prompt.mjs";
import { scoresView } from "./scores.mjs";

export function interludeView(turn, cast) {
  const { playback } = turn;
  const { held, missed, game } = playback;
  const close = () => playback.resume();
  const footer = (label) =>
    h(
      "div.sheet-end",
      (game.turn === cast.me || turn.moves.length > 0) && reminderView(turn, cast),
      h("button", { class: !turn.isAway && "primary", autofocus: true, onclick: close }, label),
      comeBackButton(turn),
    );

  if (missed.length) {
    const log = missedView(missed, cast);
    return dialog("While you were away", close, log, footer("Back to the table"));
  }
  if (!held) return null;
  const round = eventIn(held, "round_ended");
  if (round) {
    const seats = round.scores.map((score, seat) => ({ score, state: playback.scene.seats[seat].state }));
    const scores = scoresView(seats, cast, { round, winners: [round.seat] });
    const story = h("p", storyView([round], cast));
    return dialog(`Round ${round.round} is over`, close, story, scores, footer("Next round"));
  }
  const shown = eventIn(held, "hand_shown");
  const guilty = eventIn(held, "challenge_decided")?.reason === "guilty";
  return dialog(
    guilty ? "It was a bluff!" : "It was honest",
    close,
    h("p", h("bdi.person", cast.names[shown.seat]), " shows this hand, to you alone."),
    h("div.shown", spread(shown.cards, cast.rules)),
    footer("Go on"),
  );
}
