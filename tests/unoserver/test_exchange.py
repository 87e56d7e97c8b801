"""The ASGI application itself, in this process, with a client that the test controls."""

import asyncio
import gzip
import json
import uuid

import pytest
from django.db import connections

from games.play.listening import event_pages, feeds, game_follower
from tests.support.api import id_of, seat
from unoserver.database.sql import CHANNEL
from unoserver.serving import exchange, lanes, places
from unoserver.serving.app import application
from unoserver.serving.listening import listener

pytestmark = pytest.mark.django_db(transaction=True)

HANDS = ["red-1 red-2 red-3 red-8", "red-4 red-5 red-6 red-9"]


@pytest.fixture
def serving(monkeypatch, postgres_url):
    """Runs a coroutine with the listener on. Each job closes its thread's connection."""
    run_on_lane = lanes.Lane.run

    def run_and_close(lane, work, *rest):
        def closing():
            try:
                return work()
            finally:
                connections.close_all()

        return run_on_lane(lane, closing, *rest)

    monkeypatch.setattr(lanes.Lane, "run", run_and_close)
    url = f"{postgres_url.rpartition('/')[0]}/{connections['default'].settings_dict['NAME']}"

    async def with_listener(test):
        heard, listening = listener.heard, asyncio.create_task(listener.run(url, CHANNEL))
        await until(lambda: listener.heard > heard)
        await asyncio.wait_for(test(), 60)
        listening.cancel()

    return lambda test: asyncio.run(with_listener(test))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


class Client:
    def __init__(self, user, path, body=None, whole_body=True, **headers):
        path, _, query = path.partition("?")
        headers["authorization"] = f"Bearer {user.token}"
        scope = {
            "type": "http",
            "method": "GET" if body is None else "POST",
            "path": f"/api/v1{path}",
            "query_string": query.encode(),
            "scheme": "http",
            "server": ("testserver", 80),
            "client": ("127.0.0.1", 1),
        }
        scope["headers"] = [(it.replace("_", "-").encode(), headers[it].encode()) for it in headers]
        self.inbox, self.parts, self.reading = asyncio.Queue(), [], asyncio.Event()
        content = json.dumps(body).encode() if body else b""
        self.inbox.put_nowait(
            {"type": "http.request", "body": content, "more_body": not whole_body}
        )
        self.reading.set()
        self.task = asyncio.create_task(application(scope, self.inbox.get, self._take))

    async def _take(self, message):
        if "status" in message:
            self.status, self.headers = message["status"], dict(message["headers"])
        else:
            self.parts.append(message.get("body", b""))
            await self.reading.wait()

    @property
    def pages(self):
        return [json.loads(it.split(b"data: ")[1]) for it in self.parts if b"data: " in it]

    async def done(self):
        await self.task
        return self

    async def hang_up(self):
        self.inbox.put_nowait({"type": "http.disconnect"})
        await self.task


async def play(user, game, card):
    assert (
        await Client(user, f"{game}/moves", {"type": "play", "card": card}).done()
    ).status == 201


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


@pytest.mark.thorough
@pytest.mark.parametrize("handed_over", [True, False])
def test_all_listeners_share_one_reading_and_each_kind_one_message(
    nobody, ada, bob, serving, monkeypatch, handed_over
):
    game = seat([ada, bob], HANDS, visibility="public")
    query = f"?after={ada.get(game)['seq']}&include=game,proof"
    users = [ada, bob, bob, *(nobody.sign_up() for _ in range(5))]
    if not handed_over:
        monkeypatch.setattr("games.store.handover.offer", lambda *move: None)
    heard = []

    async def test():
        streams = [Client(user, f"{game}/stream{query}") for user in users]
        polls = [
            Client(user, f"{game}/events{query}&wait=30", accept_encoding="gzip") for user in users
        ]
        await until(lambda: len(exchange.followers) == 2 * len(users))
        reads, alone = (
            counted(monkeypatch, feeds, "load"),
            counted(monkeypatch, game_follower, "load_for"),
        )
        built = counted(monkeypatch, event_pages, "game_json")

        await play(ada, game, "red-1")
        await until(lambda: all(it.pages for it in streams) and all(it.task.done() for it in polls))

        # One for each seat and one for the spectators.
        assert (len(reads), len(alone), len(built)) == (0 if handed_over else 1, 0, 3)
        for stream, poll in zip(streams, polls, strict=True):
            assert stream.pages == [json.loads(gzip.decompress(poll.parts[0]))]
            assert b"content-encoding" not in stream.headers
            heard.extend(stream.pages)
            await stream.hang_up()
        assert not exchange.followers and not feeds._feeds and not listener._subscribers

    serving(test)
    assert heard == [user.get(f"{game}/events{query}") for user in users]


def test_a_reader_that_stops_has_nothing_queued_delays_nobody_and_catches_up(
    ada, bob, serving, monkeypatch
):
    monkeypatch.setattr(feeds, "_EVENTS_KEPT", 1)
    game = seat([ada, bob], HANDS)
    seq = ada.get(game)["seq"]

    async def test():
        stuck, other = (Client(bob, f"{game}/stream?after={seq}") for _ in "12")
        stuck.reading.clear()
        await until(lambda: stuck.parts and other.parts)
        for user, card in ((ada, "red-1"), (bob, "red-4"), (ada, "red-2"), (bob, "red-5")):
            await play(user, game, card)
        await until(lambda: other.pages and other.pages[-1]["seq"] == seq + 4)
        assert stuck.pages == []

        stuck.reading.set()
        await until(lambda: stuck.pages)
        assert [event["seq"] for event in stuck.pages[0]["events"]] == list(range(seq + 1, seq + 5))
        await asyncio.gather(stuck.hang_up(), other.hang_up())

    serving(test)


def test_a_move_that_was_offered_but_not_stored_is_never_sent(ada, bob, serving):
    game, key = seat([ada, bob], HANDS), str(uuid.uuid4())
    seq = ada.get(game)["seq"]
    ada.post("/games", {"seats": 2}, key=key)

    async def test():
        stream = Client(bob, f"{game}/stream?after={seq}")
        await until(lambda: stream.parts)
        refused = Client(
            ada, f"{game}/moves", {"type": "play", "card": "red-1"}, idempotency_key=key
        )
        assert (await refused.done()).status == 422
        await Client(bob, f"{game}/moves", {"type": "resign"}).done()
        await until(lambda: stream.pages)
        assert stream.pages[0]["events"][0]["type"] == "player_resigned"
        await stream.hang_up()

    serving(test)


@pytest.mark.thorough
@pytest.mark.parametrize("ending", ["cancel", "moves"])
def test_listening_ends_with_the_game(ada, bob, cat, serving, ending):
    game = cat.create(seats=2 if ending == "moves" else 3, host_plays=False, name="Cup")
    for user in (ada, bob):
        user.post(f"{game}/join", {"invite_code": cat.get(game)["invite_code"]})
    seq = ada.get(game)["seq"]

    async def test():
        seated, organiser = (
            Client(it, f"{game}/stream?after={seq}&include=game") for it in (bob, cat)
        )
        beyond = Client(bob, f"{game}/stream?after=9999")
        await until(lambda: seated.parts and organiser.parts and beyond.parts)
        ender, body = (ada, {"type": "resign"}) if ending == "moves" else (cat, {})
        await Client(ender, f"{game}/{ending}", body).done()
        for stream in (seated, organiser):
            page = (await stream.done()).pages[-1]
            assert page["game"]["name"] == "Cup" and page["events"][-1]["type"].startswith("game_")
        assert (await beyond.done()).pages == []

        again = await Client(bob, f"{game}/stream", last_event_id=str(page["seq"])).done()
        late = await Client(bob, f"{game}/stream?after={seq}").done()
        poll = Client(bob, f"{game}/events?after={page['seq']}&wait=30")
        await asyncio.wait_for(poll.done(), 20)
        assert (again.status, late.pages[-1]["seq"], poll.status) == (204, page["seq"], 200)

    serving(test)


def test_a_change_between_the_views_read_and_its_waiting_is_not_missed(
    ada, bob, serving, monkeypatch
):
    game = seat([ada, bob], HANDS)
    seq, take = ada.get(game)["seq"], game_follower.GameFollower.take

    def take_and_then_a_move_is_made(follower, reading):
        monkeypatch.setattr(game_follower.GameFollower, "take", take)
        heard = listener.heard
        ada.move(game, "play", "red-1")
        while listener.heard == heard:
            pass
        return take(follower, reading)

    async def test():
        monkeypatch.setattr(game_follower.GameFollower, "take", take_and_then_a_move_is_made)
        poll = await Client(bob, f"{game}/events?after={seq}&wait=30").done()
        assert json.loads(poll.parts[0])["seq"] == seq + 1

    serving(test)


def test_an_idle_stream_gets_comments_and_open_ones_are_limited(ada, serving, monkeypatch):
    monkeypatch.setattr(exchange, "KEEP_ALIVE_SECONDS", 0.01)
    monkeypatch.setattr(places, "LISTENERS", places.Places("streams", 2, 9, 9))
    path = f"/games/{id_of(ada.create(seats=2))}/stream?after=0"

    async def test():
        streams = [Client(ada, path) for _ in range(2)]
        await until(lambda: all(len(it.parts) > 3 for it in streams))
        assert set(streams[0].parts) == {b":\n\n"}
        refused = await Client(ada, "/me/stream").done()
        assert (refused.status, json.loads(refused.parts[0])["code"]) == (429, "rate_limited")
        await streams[0].hang_up()
        streams[0] = Client(ada, "/me/stream")
        await until(lambda: streams[0].pages)
        await asyncio.gather(*(it.hang_up() for it in streams))

    serving(test)


def test_half_a_body_is_not_waited_for_for_ever(ada, serving, monkeypatch):
    monkeypatch.setattr(exchange, "BODY_SECONDS", 0.01)

    async def test():
        client = await Client(ada, "/games", {"seats": 2}, whole_body=False).done()
        assert (client.status, client.headers[b"connection"]) == (408, b"close")
        assert json.loads(client.parts[0])["code"] == "request_timeout"

    serving(test)
    assert ada.get("/games")["results"] == []


def test_a_request_that_is_shed_gets_a_503_that_any_page_can_read(
    ada, serving, monkeypatch, settings
):
    settings.CORS_ALLOWED_ORIGINS = ["https://app.example"]
    monkeypatch.setattr(lanes.GENERAL, "_free", 0)
    monkeypatch.setattr(lanes.GENERAL, "_length", 0)

    async def test():
        client = await Client(ada, "/me", origin="https://app.example").done()
        assert (client.status, client.headers[b"retry-after"]) == (503, b"1")
        assert client.headers[b"access-control-allow-origin"] == b"https://app.example"
        assert json.loads(client.parts[0])["code"] == "unavailable"

    serving(test)


@pytest.mark.parametrize("is_modest", [True, False])
def test_only_a_floods_refusal_is_held_back(ada, serving, monkeypatch, is_modest):
    monkeypatch.setattr(lanes.GENERAL, "_free", 0)
    monkeypatch.setattr(lanes.GENERAL, "_length", 0)
    if not is_modest:
        monkeypatch.setattr(lanes.GENERAL, "_most", (0, 0, 0))
    held = counted(monkeypatch, exchange, "_hold_back")

    async def test():
        assert (await Client(ada, "/me").done()).status == 503

    serving(test)
    assert len(held) == (not is_modest)


def test_a_stream_of_changes_sends_every_page_unasked(ada, bob, serving, monkeypatch):
    monkeypatch.setattr("games.home.changes.PAGE", 2)
    games = sorted(str(id_of(seat([ada, bob], HANDS))) for _ in range(5))

    async def test():
        stream = Client(bob, "/me/stream")
        await until(lambda: len(stream.pages) == 3)
        assert [game["id"] for page in stream.pages for game in page["games"]] == games
        assert [page["has_more"] for page in stream.pages] == [True, True, False]
        await stream.hang_up()

    serving(test)
