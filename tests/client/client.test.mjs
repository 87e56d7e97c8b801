// The client package against a scripted server. `test_package.py` runs this.

import assert from "node:assert/strict";
import { test } from "node:test";

import { hash } from "../../games/static/games/client/hashing.mjs";
import { Client, Refusal, Server } from "../../games/static/games/client/index.mjs";

const SESSION = { token: "secret", player: { id: "ada" } };
const GAME = { id: "g", turn_id: 7, status: "active", me: { seat: 0 }, seats: [{}] };

const refusal = (status, problem, headers) => Response.json(problem, { status, headers });
const never = () => new Promise(() => {});
const settled = () => new Promise((resolve) => setTimeout(resolve, 10));

/** `answer` gets each request, and gives a Response, JSON for one, or an Error for none. */
function clientOn(answer, { kept = new Map(), ...options } = {}) {
  const sent = [];
  async function fetch(url, { method = "GET", headers, body }) {
    const { pathname, searchParams: query } = new URL(url);
    const request = {
      method,
      path: pathname.slice(7),
      query,
      headers,
      ...JSON.parse(body ?? "{}"),
    };
    sent.push(request);
    const given = await answer(request, sent.length);
    if (given instanceof Error) throw given;
    return given instanceof Response ? given : Response.json(given);
  }
  const server = new Server(" https://uno.example/api/v1/ ", { fetch });
  const pauses = [];
  server.line.pause = async (seconds) => pauses.push(seconds);
  const storage = {
    getItem: async (key) => kept.get(key),
    setItem: async (key, text) => kept.set(key, text),
    removeItem: async (key) => kept.delete(key),
  };
  return { uno: new Client(server, SESSION, { storage, ...options }), sent, pauses, kept };
}

/** A history of these events, as `page(after, upTo)` of `/events` or a stream. */
async function historyOf(types) {
  const [events, heads] = [[], []];
  for (const [seq, type] of types.entries()) {
    const [shown, proof] = [{ type }, { seals: {}, move: null }];
    const previous = heads.at(-1) ?? null;
    heads.push(await hash("event", { game: "g", seq, previous, public: shown, ...proof }));
    events.push({ seq, ...shown, proof });
  }
  return (after, seq) => {
    const status = types[seq] === "game_ended" ? "finished" : "active";
    const game = { ...GAME, seq, status, receipt: { game: "g", seq, head: heads[seq] } };
    return { events: events.slice(Number(after) + 1, seq + 1), game, has_more: false };
  };
}

const streamOf = (...pages) =>
  new Response(pages.map((it) => `:\n\ndata: ${JSON.stringify(it)}\n\n`).join(""), {
    headers: { "Content-Type": "text/event-stream" },
  });

async function allOf(iterable) {
  const all = [];
  for await (const it of iterable) all.push(it);
  return all;
}

const seqsOf = (all) => all.flatMap((news) => news.events.map((event) => event.seq));

test("a request is repeated under one key, as late as it is told to be", async () => {
  const script = [
    new Error("dropped"),
    refusal(503, {}, { "Retry-After": "7" }),
    refusal(408, {}),
    refusal(429, {}, { "Retry-After": "60" }),
    new Response("<h1>Sign in to this Wi-Fi</h1>", { headers: { "Content-Type": "text/html" } }),
    { code: "fresh" },
  ];
  const { uno, sent, pauses } = clientOn(() => script.shift());
  assert.deepEqual(await uno.call("POST /me/recovery-code"), { code: "fresh" });
  assert.equal(new Set(sent.map((it) => it.headers["Idempotency-Key"])).size, 1);
  assert.deepEqual([sent.length, pauses[1], pauses[3], uno.server.isLost], [6, 7, 60, false]);
});

test("a refusal is final, and so is a long rate limit", async () => {
  const limited = refusal(429, { code: "rate_limited", detail: "Wait." }, { "Retry-After": "61" });
  const { uno } = clientOn(() => limited);
  await assert.rejects(uno.call("GET /me"), {
    status: 429,
    code: "rate_limited",
    message: "Wait.",
  });
});

test("an abort ends a request that is being repeated", async () => {
  const leaving = new AbortController();
  const { uno, sent } = clientOn((_, count) => (count === 3 && leaving.abort()) || new Error());
  await assert.rejects(uno.call("GET /me", { signal: leaving.signal }), { name: "AbortError" });
  assert.equal(sent.length, 3);
});

test("what cannot work is refused at once", () => {
  assert.throws(() => new Server("localhost:8000"), /must begin with http/);
  assert.throws(() => new Server("https://uno.example", { crypto: {} }), /getRandomValues/);
});

test("a player's text stays text in an address", async () => {
  const { uno, sent } = clientOn(() => ({}));
  await uno.call("GET /invites/{code}", { path: { code: "../me?x" } });
  await uno.call("GET /players", { query: { username: "a&b #1" } });
  assert.deepEqual(
    [sent[0].path, sent[1].query.get("username")],
    ["/invites/..%2Fme%3Fx", "a&b #1"],
  );
});

test("a request that needs proof is sent again once it is given", async () => {
  for (const gives of [true, false]) {
    const asked = [];
    const needed = refusal(403, { code: "proof_needed", ways: ["password"] });
    const askForProof = async (ways) => asked.push(ways) && gives;
    const { uno } = clientOn((_, count) => (count === 1 ? needed : {}), { askForProof });
    const result = await uno.call("DELETE /me").catch((error) => error);
    assert.deepEqual([result instanceof Refusal, asked], [!gives, [["password"]]]);
  }
});

test("a list is read whole, or a page at a time with none doubled", async () => {
  const { uno } = clientOn(({ query }) => {
    const page = Number(query.get("cursor"));
    return { results: [page, query.get("status")], next_cursor: page < 2 ? `${page + 1}` : null };
  });
  const list = uno.list("GET /games", { query: { status: "over" } });
  await Promise.all([list.more(), list.more()]);
  assert.deepEqual([list.rows, list.hasMore], [[0, "over"], true]);
  assert.deepEqual(await allOf(list), [0, "over", 1, "over", 2, "over"]);
});

test("moves outlive a restart, and go in order under their keys", async (context) => {
  // The first run never hears again, and must not keep Node waiting.
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const first = clientOn(never);
  for (const type of ["draw", "call_uno", "resign"]) first.uno.move(GAME, { type });
  await new Promise(setImmediate);
  context.mock.timers.reset();
  assert.deepEqual(
    first.sent.map((it) => [it.type, it.expected_turn_id]),
    [
      ["draw", 7],
      ["resign", undefined],
    ],
  );

  const [page, outcomes] = [await historyOf(["drawn"]), []];
  const { uno, sent, kept } = clientOn(
    ({ type }) => (type === "draw" ? page(-1, 0) : refusal(409, { code: "stale_state" })),
    { kept: first.kept, onOutcome: (it) => outcomes.push([it.body.type, it.refusal?.code]) },
  );
  await uno.sendSavedMoves();
  const keyOf = (request) => request.headers["Idempotency-Key"];
  assert.deepEqual(sent.slice(0, 2).map(keyOf), first.sent.map(keyOf));
  assert.deepEqual(Object.fromEntries(outcomes), {
    draw: undefined,
    resign: "stale_state",
    call_uno: "stale_state",
  });
  assert.deepEqual([sent.length, uno.movesUnderWay("g")], [3, []]);
  assert.deepEqual([...kept.keys()], ["uno.games.ada"]);
});

test("a move that cannot be saved is not sent", async () => {
  const kept = Object.assign(new Map(), { set: () => assert.fail("the disk is full") });
  const { uno, sent } = clientOn(never, { kept });
  await assert.rejects(uno.move(GAME, { type: "draw" }), /disk is full/);
  await settled();
  assert.deepEqual([sent, uno.movesUnderWay("g")], [[], []]);
});

test("storage that was cut short stops no move", async () => {
  const page = await historyOf(["drawn"]);
  const { uno } = clientOn(() => page(-1, 0), { kept: new Map([["uno.outbox.ada", '[{"ga']]) });
  assert.ok((await uno.move(GAME, { type: "draw" })).answer);
});

test("an event of a new type is checked and passed on", async () => {
  const page = await historyOf(["card_played", "confetti_thrown", "card_played", "game_ended"]);
  const { uno } = clientOn(({ path }) =>
    path.endsWith("/stream") ? streamOf(page(0, 2), page(2, 3)) : page(-1, 0),
  );
  const all = await allOf(uno.follow("g", { after: -1 }));
  assert.equal(all[1].events[0].type, "confetti_thrown");
  assert.deepEqual([seqsOf(all), all.some((it) => it.rewritten)], [[0, 1, 2, 3], false]);
  assert.deepEqual((await uno.evidence.toVerify("g"))[0].receipts, [page(2, 3).game.receipt]);
});

test("a stream that lags behind a catching up repeats nothing, and is no rewrite", async () => {
  const page = await historyOf([..."abcde", "game_ended"]);
  const backlog = { ...page(0, 2), events: page(0, 1).events, has_more: true };
  const { uno } = clientOn(({ path, query }, count) =>
    path.endsWith("/stream")
      ? streamOf(backlog, page(1, 2), page(2, 5))
      : page(query.get("after"), count === 1 ? 0 : 3),
  );
  const all = await allOf(uno.follow("g", { after: -1 }));
  assert.deepEqual([seqsOf(all), all.some((it) => it.rewritten)], [[0, 1, 2, 3, 4, 5], false]);
});

test("pauses grow only while streams break with no news", async () => {
  const page = await historyOf([..."abcdef", "game_ended"]);
  let [seq, fruitless] = [0, 4];
  const { uno, pauses } = clientOn(({ path }) => {
    if (!path.endsWith("/stream")) return page(seq, seq);
    return fruitless-- > 0 ? streamOf() : streamOf(page(seq, ++seq));
  });
  await allOf(uno.follow("g", { after: 0 }));
  assert.ok(pauses[3] > 1 && pauses.length === 9 && pauses.slice(4).every((it) => it < 1), pauses);
});

test("a rewritten history is reported, and the old receipt is kept", async () => {
  const [before, after] = [await historyOf([..."abc"]), await historyOf([..."axy", "game_ended"])];
  const { uno } = clientOn(({ path, query }, count) => {
    if (path.endsWith("/stream")) return streamOf();
    return count === 1 ? before(-1, 2) : after(query.get("after"), 3);
  });
  const all = await allOf(uno.follow("g", { after: -1 }));
  const [{ receipts }] = await uno.evidence.toVerify();
  assert.deepEqual(
    all.map((it) => it.rewritten),
    [false, true],
  );
  assert.deepEqual(receipts, [before(-1, 2).game.receipt, after(-1, 3).game.receipt]);
});

test("entropy that is too late does no harm, and any other refusal of it is thrown", async () => {
  const first = (await historyOf(["game_created"]))(-1, 0);
  first.game.status = "waiting";
  const opening = (status, code) =>
    clientOn(({ method }) => (method === "GET" ? first : refusal(status, { code })))
      .uno.follow("g", { after: -1 })
      .next();
  assert.equal((await opening(409, "entropy_not_promised")).value.game.seq, 0);
  await assert.rejects(opening(400, "invalid_request"), Refusal);
});
