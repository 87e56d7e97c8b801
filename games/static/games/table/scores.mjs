import { inOrder, ratingText } from "../game/outcome.mjs";
import { unseen } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { seatName } from "../ui/people.mjs";
import { spread } from "./card-art.mjs";
import { avatar } from "./felt.mjs";

const MARKS = { resigned: "Resigned", away: "Away" };

const noteOn = (seat) => [MARKS[seat.state], ratingText(seat)].filter(Boolean).join(" · ");

/** The best of the `seats` first. With a finished `round`, the cards that each was left with. */
export function scoresView(seats, cast, { round, winners = [] } = {}) {
  const verb = cast.rules.scoring === "lowest" ? "adds" : "worth";
  const row = (seat) =>
    h(
      "li",
      { key: seat, class: winners.includes(seat) && "winner" },
      h(
        "span.placed",
        seats[seat].place && [unseen("Place "), h("b", seats[seat].place)],
        avatar(seat, cast),
      ),
      h(
        "span.who-is",
        seatName(seat, cast),
        seat === cast.me && h("span.tag", "You"),
        winners.includes(seat) && [icon("crown"), unseen(" winner ")],
      ),
      h("b.total", seats[seat].score, unseen(" points")),
      noteOn(seats[seat]) && h("span.hint", noteOn(seats[seat])),
      round?.hands[seat].length > 0 &&
        h(
          "span.left-with",
          spread(round.hands[seat], cast.rules),
          h("small", `${verb} ${round.hand_points[seat]}`),
        ),
    );
  return h("ol.scores", { "aria-label": "Scores" }, inOrder(seats, cast.rules).map(row));
}
