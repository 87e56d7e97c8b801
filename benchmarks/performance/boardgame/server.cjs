// Usage: node server.cjs DATABASE_URL PORT
const { PostgresStore } = require("bgio-postgres");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");
const rules = require("./rules.cjs");

const asMove = (rule) => ({ G, events, playerID }, ...details) => {
  const next = rule(G, Number(playerID), ...details);
  if (next === null) return INVALID_MOVE;
  if (String(next) !== playerID) events.endTurn();
};

const uno = {
  name: "uno",
  // With undo on, it would store more, and be slower.
  disableUndo: true,
  setup: (_, { luck }) => rules.setup(luck),
  moves: { play: asMove(rules.moves.play), draw: asMove(rules.moves.draw) },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    counts: G.hands.map((hand) => hand.length),
    top: G.discards[0],
    color: G.color,
    scores: G.scores,
  }),
};

const [url, port] = process.argv.slice(2);
const db = new PostgresStore(url, { logging: false });
const server = Server({ games: [uno], db, origins: [Origins.LOCALHOST] });
// Its own `run` would listen on every address of the machine.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port), () => console.log("ready"));
