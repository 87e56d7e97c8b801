// Reads Games from the input, and prints what the result screen shows of each.

import { readFileSync } from "node:fs";

import { castOf } from "../../games/static/games/game/names.mjs";
import { inOrder, outcomeOf, winnersOf } from "../../games/static/games/game/outcome.mjs";

const shown = JSON.parse(readFileSync(0, "utf8")).map((game) => ({
  headline: outcomeOf(game, castOf(game)),
  order: inOrder(game.seats, game.rules),
  crowned: game.seats.map(({ seat }) => winnersOf(game).includes(seat)),
}));
console.log(JSON.stringify(shown));
