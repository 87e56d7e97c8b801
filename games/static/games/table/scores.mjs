import { unseen } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { seatName } from "../ui/people.mjs";
import { spread } from "./card-art.mjs";
import { avatar } from "./felt.mjs";

/** The best total first. With a finished `round`, the cards that each was left with. */
export function scoresView(scores, cast, { round, winners = [] } = {}) {
  const sign = cast.rules.scoring === "lowest" ? 1 : -1;
  const order = [...scores.keys()].sort(
    (a, b) => sign * (scores[a] - scores[b]) || winners.includes(b) - winners.includes(a),
  );
  const row = (seat) =>
    h(
      "li",
      { key: seat, class: winners.includes(seat) && "winner" },
      avatar(seat, cast),
      h(
        "span.who-is",
        seatName(seat, cast),
        seat === cast.me && h("span.tag", "You"),
        winners.includes(seat) && [icon("crown"), unseen(" winner ")],
      ),
      h("b.total", scores[seat], unseen(" points")),
      round?.hands[seat].length > 0 &&
        h(
          "span.left-with",
          spread(round.hands[seat], cast.rules),
          h("small", `worth ${round.hand_points[seat]}`),
        ),
    );
  return h("ol.scores", { "aria-label": "Scores" }, order.map(row));
}
