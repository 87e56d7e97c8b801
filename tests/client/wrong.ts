// Statements that must not compile, beside the right ones that must.

import { type Client, type Event, type Game, type Move, Refusal } from "uno-game-client";

export async function statements(uno: Client, game: Game, event: Event, error: unknown) {
  const path = { game_id: game.id };

  await uno.move(game, { type: "play", card: "wild", color: "red", uno: true });
  // @ts-expect-error A misspelt move.
  await uno.move(game, { type: "paly", card: "red-7" });
  // @ts-expect-error A play with no card.
  await uno.move(game, { type: "play" });
  // @ts-expect-error A misspelt card.
  await uno.move(game, { type: "play", card: "red-77" });
  // @ts-expect-error A misspelt color.
  await uno.move(game, { type: "choose_color", color: "rde" });
  // @ts-expect-error A field of another move.
  await uno.move(game, { type: "draw", card: "red-7" });
  // @ts-expect-error A move that only a timer makes.
  await uno.move(game, { type: "timeout" });

  await uno.createGame({ seats: 2, bots: ["hard"], preset: "slow", rules: { stacking: "same" } });
  // @ts-expect-error A misspelt bot.
  await uno.createGame({ seats: 2, bots: ["hrad"] });
  // @ts-expect-error A misspelt preset.
  await uno.createGame({ seats: 2, preset: "slwo" });
  // @ts-expect-error A misspelt option.
  await uno.createGame({ seats: 2, rules: { stakcing: "same" } });
  // @ts-expect-error A misspelt choice.
  await uno.createGame({ seats: 2, rules: { stacking: "smae" } });

  if (event.type === "card_played") {
    event.card satisfies string;
    // @ts-expect-error A field of another event.
    event.count;
  }
  // @ts-expect-error A field that only some events have.
  event.card;
  // @ts-expect-error A misspelt event.
  event.type === "card_palyed";
  // @ts-expect-error A misspelt status.
  game.status === "finnished";
  game.me?.legal_moves satisfies Move[] | undefined;
  // @ts-expect-error A spectator has no `me`.
  game.me.hand;

  if (error instanceof Refusal) {
    error.code === "not_your_turn";
    // @ts-expect-error An unknown code.
    error.code === "not_your_trun";
  }
  // @ts-expect-error A refused move has no answer.
  (await uno.move(game, { type: "draw" })).answer.game;

  (await uno.call("GET /games/{game_id}", { path })) satisfies Game;
  // @ts-expect-error An unknown route.
  await uno.call("GET /gmaes");
  // @ts-expect-error A route without its id.
  await uno.call("GET /games/{game_id}");
  // @ts-expect-error A route without its body.
  await uno.call("POST /games/{game_id}/moves", { path });
  // @ts-expect-error A field of another answer.
  (await uno.call("GET /me")).seats;
  // @ts-expect-error A route that needs a token.
  await uno.server.call("GET /me");
  // @ts-expect-error A transcript is no JSON.
  await uno.call("GET /games/{game_id}/transcript", { path });

  for await (const it of uno.list("GET /games", { query: { status: "over" } })) it satisfies Game;
  // @ts-expect-error A misspelt filter.
  uno.list("GET /games", { query: { status: "ovre" } });
  // @ts-expect-error A route that is no list.
  uno.list("GET /me");
}
