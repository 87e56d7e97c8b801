// Usage: node players.cjs PORT GAMES AT_ONCE LISTENERS
// For each number that it reads, it makes that many moves in each game and prints their seconds.
const { once } = require("node:events");
const readline = require("node:readline");
const { io } = require("socket.io-client");
const rules = require("./rules.cjs");

const [port, count, atOnce, listeners] = process.argv.slice(2).map(Number);
const address = `http://127.0.0.1:${port}`;

async function post(path, body) {
  const sent = { method: "POST", headers: { "Content-Type": "application/json" } };
  const answer = await fetch(`${address}/games/uno${path}`, { ...sent, body: JSON.stringify(body) });
  return answer.json();
}

async function newGame(luck) {
  const { matchID } = await post("/create", { numPlayers: 2, setupData: { luck } });
  const game = { matchID, G: rules.setup(luck), turn: 0, made: 0, credentials: [], sockets: [] };
  for (const playerID of ["0", "1"]) {
    const joined = await post(`/${matchID}/join`, { playerID, playerName: playerID });
    game.credentials.push(joined.playerCredentials);
  }
  for (let seat = 0; seat < listeners; seat++) {
    const socket = io(`${address}/uno`, { transports: ["websocket"], forceNew: true });
    socket.emit("sync", matchID, String(seat), game.credentials[seat], 2);
    await once(socket, "sync");
    game.sockets.push(socket);
  }
  return game;
}

async function move(game, waits) {
  const { G, turn, sockets } = game;
  const card = G.hands[turn].find((held) => rules.fits(G, held));
  const [type, args] = card ? ["play", [card, "red"]] : ["draw", []];
  game.turn = rules.moves[type](G, turn, ...args);
  const payload = { type, args, playerID: String(turn), credentials: game.credentials[turn] };
  const socket = sockets[turn] ?? sockets[0];
  const heard = sockets.map((each) => once(each, "update"));
  const sent = performance.now();
  socket.emit("update", { type: "MAKE_MOVE", payload }, game.made++, game.matchID, String(turn));
  const [, state] = await heard[sockets.indexOf(socket)];
  waits.push((performance.now() - sent) / 1000);
  if (state._stateID !== game.made || state.G.top !== G.discards[0]) throw new Error("Out of step.");
  await Promise.all(heard);
}

async function main() {
  const games = [];
  for (let number = 1; number <= count; number++) games.push(await newGame(number));
  console.log("ready");
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [left, waits] = [[...games], []];
    const client = async () => {
      for (let game; (game = left.shift()); ) {
        for (let made = 0; made < Number(line); made++) await move(game, waits);
      }
    };
    await Promise.all(Array.from({ length: atOnce }, client));
    console.log(JSON.stringify(waits));
  }
  process.exit(0);
}

main();
