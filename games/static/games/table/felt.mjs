// The table itself, for play and for the replay: the seats around it, and the piles in the middle.

import { shortName } from "../game/names.mjs";
import { DIRECTIONS } from "../game/story.mjs";
import { unseen } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { capitalized, counted } from "../ui/words.mjs";
import { cardBack, cardView, colorShape } from "./card-art.mjs";

// By the number of seats to place: how many go down each side. The rest go along the top.
const PER_SIDE = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3];
const MOST_BACKS = 9;
const STATES = { resigned: "Resigned", away: "Away", vacation: "Vacation" };

/**
 * The viewer sits at the bottom, off the felt, so that play to the left runs clockwise.
 * `live` has `remarks`, `clock` for the seat in turn, and `draw` if the pile may be drawn from.
 */
export function feltView(scene, cast, live = {}) {
  const count = scene.seats.length;
  const around = scene.seats
    .map((_, step) => ((cast.me ?? 0) + step) % count)
    .filter((seat) => seat !== cast.me)
    .map((seat) => seatView(seat, scene, cast, live));
  const side = PER_SIDE[around.length];
  return h(
    "section.felt",
    { "aria-label": "The table", class: `${scene.color ?? "wild"} ${count > 6 ? "crowded" : ""}` },
    h("div.seats.on-left", around.slice(0, side)),
    h("div.seats.on-top", around.slice(side, around.length - side)),
    h("div.seats.on-right", around.slice(around.length - side)),
    middleView(scene, cast, live),
  );
}

export const hueOf = (seat) => (seat * 137 + 200) % 360;

export const avatar = (seat, { names, bots, players }) =>
  h(
    "span.avatar",
    { "aria-hidden": true, vars: { hue: hueOf(seat) } },
    bots[seat] || players?.[seat]?.bot ? icon("bot") : [...names[seat]][0]?.toUpperCase(),
  );

/** Where there is no room for all of a bot's name, its kind is cut and its number is not. */
export function nameView(seat, cast) {
  const name = shortName(seat, cast);
  const [, kind, number] = (cast.bots[seat] && name.match(/^(.+) (\d+)$/)) || [];
  const props = { title: cast.names[seat], class: number && "numbered" };
  return h("bdi.name", props, number ? [h("span", kind), ` ${number}`] : name);
}

export function remarkView(seat, { remarks, remarksSeq }) {
  const words = remarks?.[seat];
  return words && h("span.remark", { key: remarksSeq, "aria-hidden": true }, words);
}

function seatView(number, scene, cast, live) {
  const { count, score, state } = scene.seats[number];
  const inTurn = scene.turn === number;
  const half = scene.seats.length / 2;
  const isPartner = cast.rules.partners && cast.me !== null && Math.abs(number - cast.me) === half;
  const note = (inTurn && live.clock) || STATES[state] || (isPartner && "Partner");
  const shown = Math.max(0, Math.min(count, MOST_BACKS));
  const backs = Array.from({ length: shown }, (_, index) =>
    h("i", { vars: { lean: index - (shown - 1) / 2 } }),
  );
  return h(
    "div.seat",
    {
      key: number,
      role: "group",
      "aria-label": cast.names[number],
      "data-seat": number,
      class: `${state} ${inTurn ? "in-turn" : ""}`,
    },
    h(
      "span.portrait",
      h("span.backs", backs),
      avatar(number, cast),
      h(
        "span.count",
        { class: count === 1 && "last" },
        count,
        unseen(count === 1 ? " card" : " cards"),
      ),
    ),
    nameView(number, cast),
    h("span.note", note ? h("b", note) : counted(score, "pt"), inTurn && unseen(", in turn")),
    remarkView(number, live),
  );
}

const RING = h(
  "svg",
  { viewBox: "-100 -100 200 200" },
  [90, 270].map((turn) =>
    h("path", { d: "M-62-73A96 96 0 0 1 62-73m-2-10 2 10h-10", transform: `rotate(${turn})` }),
  ),
);

function middleView(scene, cast, { draw }) {
  const { discards, color, direction, pendingDraw } = scene;
  const left = Math.max(0, scene.drawPile);
  const pile = [cardBack({ class: !left && "gone" }), h("span.count", left)];
  const about = `Draw pile, ${counted(left, "card")}`;
  return h(
    "div.middle",
    h(
      "div.piles",
      h("span.ring", { class: direction, "aria-hidden": true }, RING),
      // The button under the table is the one for keyboards and screen readers.
      h(
        "span.draw-pile",
        {
          role: "img",
          "aria-label": about,
          "data-aim": draw && "Draw",
          class: draw && "ready",
          onclick: draw,
        },
        pile,
      ),
      h(
        "span.discards",
        { role: "group", "aria-label": "Top card" },
        discards.map(({ card, seq }, index) =>
          cardView(card, cast.rules, {
            key: seq,
            "aria-hidden": index < discards.length - 1,
            vars: { tilt: `${((seq * 47) % 25) - 12}deg` },
          }),
        ),
        pendingDraw > 0 && h("span.pending", `+${pendingDraw}`, unseen(" cards to draw")),
      ),
    ),
    h(
      "p.state-of-play",
      h("span.color-now", color && colorShape(color), color ? capitalized(color) : "No color yet"),
      h(
        "span.direction",
        { title: `Play goes ${DIRECTIONS[direction]}` },
        icon(direction),
        h("span", DIRECTIONS[direction]),
      ),
    ),
  );
}
