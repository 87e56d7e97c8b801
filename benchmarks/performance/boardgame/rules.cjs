// A small UNO for two, which deals round after round. It has no challenge, UNO call or timer.
const COLORS = ["red", "yellow", "green", "blue"];
const RANKS = [..."123456789", "skip", "reverse", "draw2"];
const DECK = COLORS.flatMap((color) => [
  ...["0", ...RANKS, ...RANKS].map((rank) => `${color}-${rank}`),
  "wild-any",
  "wild-draw4",
]);

// The luck is kept in the state, so that the players can follow it without asking the server.
function shuffled(G, cards) {
  const pile = [...cards];
  for (let last = pile.length - 1; last > 0; last--) {
    G.luck = (G.luck * 48271) % 2147483647;
    const other = G.luck % (last + 1);
    [pile[last], pile[other]] = [pile[other], pile[last]];
  }
  return pile;
}

function deal(G) {
  const pile = shuffled(G, DECK);
  G.hands = [pile.splice(0, 7), pile.splice(0, 7)];
  G.discards = pile.splice(pile.findIndex((card) => !card.startsWith("wild")), 1);
  G.color = G.discards[0].split("-")[0];
  G.pile = pile;
  return G;
}

function take(G, seat, count) {
  if (G.pile.length < count) G.pile.push(...shuffled(G, G.discards.splice(1)));
  G.hands[seat].push(...G.pile.splice(0, count));
}

function fits(G, card) {
  const [color, rank] = card.split("-");
  return color === "wild" || color === G.color || rank === G.discards[0].split("-")[1];
}

// Each move returns who is next, or null if it is not allowed.
function play(G, seat, card, named) {
  const hand = G.hands[seat];
  if (!hand.includes(card) || !fits(G, card)) return null;
  const [color, rank] = card.split("-");
  hand.splice(hand.indexOf(card), 1);
  G.discards.unshift(card);
  G.color = color === "wild" ? named : color;
  if (rank.startsWith("draw")) take(G, 1 - seat, Number(rank.at(-1)));
  if (hand.length === 0) {
    G.scores[seat] += G.hands[1 - seat].length;
    deal(G);
  }
  return /^(skip|reverse|draw)/.test(rank) ? seat : 1 - seat;
}

function draw(G, seat) {
  take(G, seat, 1);
  return fits(G, G.hands[seat].at(-1)) ? seat : 1 - seat;
}

module.exports = { setup: (luck) => deal({ luck, scores: [0, 0] }), fits, moves: { play, draw } };
