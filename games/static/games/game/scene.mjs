// What lies on the table at one moment. Events move cards about here, but nothing is decided:
// the live table uses this between two of the server's Games, and the replay for a whole record.

import { buildDeck, HAND_ORDER } from "../checker.mjs";

const DISCARDS_SHOWN = 4;

export const emptyScene = (seatCount) => ({
  // `hand` is null where it is not known.
  seats: Array.from({ length: seatCount }, () => ({
    count: 0,
    score: 0,
    hand: null,
    state: "playing",
  })),
  round: 0,
  turn: null,
  direction: "left",
  color: null,
  discards: [],
  drawPile: 0,
  pendingDraw: 0,
});

/** A Game has only the top card, so those under it come from the `discards` seen so far. */
export function sceneOf(game, discards = []) {
  const top = game.top_card ? [{ card: game.top_card, seq: game.seq }] : [];
  return {
    seats: game.seats.map(({ seat, card_count, score, state }) => ({
      count: card_count,
      score,
      hand: seat === game.me?.seat ? game.me.hand : null,
      state,
    })),
    round: game.round,
    turn: game.turn,
    direction: game.direction,
    color: game.color,
    discards: discards.at(-1)?.card === game.top_card ? discards : top,
    drawPile: game.draw_pile_count,
    pendingDraw: game.pending_draw,
  };
}

export function sceneAfter(before, events, rules) {
  const scene = { ...before, seats: before.seats.map((seat) => ({ ...seat })) };
  for (const event of events) {
    CHANGES.get(event.type)?.(scene, event, scene.seats[event.seat], rules);
  }
  return scene;
}

const inOrder = (cards) => cards.sort((a, b) => HAND_ORDER.indexOf(a) - HAND_ORDER.indexOf(b));

function setScores(scene, { scores }) {
  if (scores) scene.seats.forEach((seat, number) => (seat.score = scores[number]));
}

function discard(scene, { card, color, seq }) {
  scene.discards = [...scene.discards, { card, seq }].slice(-DISCARDS_SHOWN);
  scene.color = color;
}

const CHANGES = new Map(
  Object.entries({
    round_started(scene, event, _, rules) {
      const { round, direction } = event;
      const drawPile = buildDeck(rules).length;
      Object.assign(scene, { round, direction, drawPile, discards: [], pendingDraw: 0 });
      for (const seat of scene.seats) Object.assign(seat, { count: 0, hand: seat.hand && [] });
      setScores(scene, event);
    },
    hand_received(scene, { count, cards, reason }, seat) {
      Object.assign(seat, { count, hand: cards ?? null });
      if (reason === "deal") scene.drawPile -= count;
    },
    card_turned(scene, event) {
      discard(scene, event);
      scene.drawPile -= 1;
    },
    card_played(scene, event, seat) {
      discard(scene, event);
      const place = seat.hand?.indexOf(event.card);
      seat.hand &&= seat.hand.filter((_, index) => index !== place);
      seat.count -= 1;
    },
    cards_drawn(scene, { count, cards = [], reason }, seat) {
      seat.hand &&= inOrder([...seat.hand, ...cards]);
      seat.count += count;
      scene.drawPile -= count;
      if (reason !== "missed_uno") scene.pendingDraw = 0;
    },
    pile_reshuffled(scene, { count }) {
      // Added, since it is told before the draw that emptied the old pile.
      scene.drawPile += count;
      scene.discards = scene.discards.slice(-1);
    },
    player_resigned(scene, { count }, seat) {
      Object.assign(seat, { count: 0, hand: seat.hand && [], state: "resigned" });
      scene.drawPile += count;
    },
    color_chosen: (scene, { color }) => (scene.color = color),
    direction_changed: (scene, { direction }) => (scene.direction = direction),
    draw_pending: (scene, { count }) => (scene.pendingDraw = count),
    draw_dropped: (scene) => (scene.pendingDraw = 0),
    player_away: (_, __, seat) => (seat.state = "away"),
    player_back: (_, __, seat) => (seat.state = "playing"),
    round_ended: setScores,
    game_ended: setScores,
  }),
);
