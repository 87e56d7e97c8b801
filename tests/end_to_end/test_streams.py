"""Listeners on one web process, and moves on another."""

import httpx
import psycopg
import pytest

from tests.support.api import OverHttp, User, id_of, seat
from tests.support.cluster import Cluster, needs
from tests.support.server import eventually
from tests.support.streams import END, Stream

pytestmark = needs("redis-server")

HANDS = ["red-1 red-2 red-3", "red-4 blue-5 blue-6"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("streams"), ["web 1", "web 2"]) as cluster:
        yield cluster
    assert "Traceback" not in cluster.log.read_text()


@pytest.fixture
def guests(cluster):
    return lambda count: [User(OverHttp(cluster.urls[0])).sign_up() for _ in range(count)]


def play(users, game, moves):
    for _ in range(moves):
        mover = users[users[0].get(game)["turn"]]
        move = mover.get(game)["me"]["legal_moves"][0]
        seq = mover.post(f"{game}/moves", move)["game"]["seq"]
    return seq


def test_every_event_comes_once_and_in_order_whatever_happens(cluster, guests):
    ada, bob, cat = guests(3)
    game = seat([ada, bob, cat], seats=4, start="by_host")
    path = f"{game}/stream?after=-1&include=game"
    stream = Stream(cluster.urls[1], cat, path)

    # Cat's seat is numbered again at the deal.
    bob.post(f"{game}/leave")
    pages = stream.pages_to(ada.post(f"{game}/start")["seq"])
    assert [pages[0]["game"]["me"]["seat"], pages[-1]["game"]["me"]["seat"]] == [2, 1]
    heard = [event for page in pages for event in page["events"]]
    heard += stream.events_to(play([ada, cat], game, 5))

    stream.close()
    seq = play([ada, cat], game, 5)
    stream = Stream(cluster.urls[1], cat, path, stream.last_id)
    heard += stream.events_to(seq)

    with psycopg.connect(cluster.database_url) as database:
        ended = database.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE application_name = 'uno-listener'"
        )
        assert ended.fetchall() == [(True,), (True,)]
    heard += stream.events_to(play([ada, cat], game, 5))

    web = cluster.parts["web 2"]
    web.ask_to_stop()
    # Only a stream that the server has closed properly ends like this.
    assert stream.next() == END
    web.wait_until_stopped()
    play([ada, cat], game, 5)
    web.start()
    eventually(cluster.ready)
    stream = Stream(cluster.urls[1], cat, path, stream.last_id)
    heard += stream.events_to(play([ada, cat], game, 5))

    assert heard == cat.events(game)
    assert {
        event["seat"] for event in heard if event["type"] == "hand_received" and "cards" in event
    } == {1}


def test_a_players_stream_tells_of_all_their_games_and_resumes(cluster, guests):
    ada, bob = guests(2)
    stream = Stream(cluster.urls[1], bob, "/me/stream")
    assert stream.next()["games"] == []
    game = seat([ada, bob], HANDS)
    assert [it["id"] for it in stream.next()["games"]] == [str(id_of(game))]

    stream.close()
    ada.move(game, "play", "red-1")
    resumed = Stream(cluster.urls[1], bob, "/me/stream?cursor=1_1", stream.last_id)
    page = resumed.next()
    assert [it["my_turn"] for it in page["games"]] == [True] and page["cursor"] == resumed.last_id


@pytest.mark.parametrize("process", [0, 1], ids=["the mover's process", "another"])
@pytest.mark.parametrize("how", ["revoked", "deleted", "left", "not invited any more"])
def test_whoever_may_no_longer_listen_hears_nothing_more(cluster, guests, process, how):
    ada, bob, cat = guests(3)
    game = seat([ada, cat] if how.startswith("not") else [ada, cat, bob], seats=3, start="by_host")
    ada.post(f"{game}/invitations", {"username": bob.player["username"]})
    if how in ("revoked", "deleted"):
        ada.post(f"{game}/start")
    after = f"{game}/stream?after={ada.get(game)['seq']}"
    streams = [Stream(cluster.urls[process], bob, after)]
    stays = Stream(cluster.urls[process], cat, after)

    if how in ("revoked", "deleted"):
        streams.append(
            Stream(
                cluster.urls[process], bob, f"/me/stream?cursor={bob.get('/me/changes')['cursor']}"
            )
        )
        device = bob.get("/me/devices")["results"][0]["id"]
        bob.ok("DELETE", "/me" if how == "deleted" else f"/me/devices/{device}")
        seq = ada.post(f"{game}/forced-moves", {"mode": "draw"})["seq"]
    else:
        if how == "left":
            bob.post(f"{game}/leave")
        seq = ada.post(f"{game}/start")["seq"]

    assert stays.events_to(seq)
    assert [stream.next() for stream in streams] == [END] * len(streams)


def test_a_spectator_and_a_read_token_hear_no_hidden_card(cluster, guests):
    ada, bob, eve = guests(3)
    game = seat([ada, bob], visibility="public")
    reader = User(None, ada.post("/me/devices", {"scope": "read"})["token"])
    streams = [
        Stream(url, it, f"{game}/stream?include=game")
        for url in cluster.urls
        for it in (eve, reader)
    ]
    own = Stream(cluster.urls[0], bob, f"{game}/stream")
    seq = play([ada, bob], game, 12)

    assert own.events_to(seq) == bob.events(game) != eve.events(game)
    for stream in streams:
        pages = stream.pages_to(seq)
        assert [event for page in pages for event in page["events"]] == eve.events(game)
        assert {page["game"]["me"] for page in pages} == {None}


def test_a_stream_is_refused_as_any_request_is(cluster, guests):
    ada, eve = guests(2)
    game = ada.create(seats=2)
    assert eve.call("GET", f"{game}/stream").refusal == (404, "not_found")
    for path in (f"{game}/stream", "/me/stream"):
        answer = ada.call("GET", path, headers={"Last-Event-ID": "soon"})
        assert list(answer.body["errors"]) == ["Last-Event-ID"]
    headers = {"Authorization": f"Bearer {ada.token}"}
    assert httpx.head(
        f"{cluster.urls[0]}/api/v1{game}/stream", headers=headers, trust_env=False
    ).is_success


@pytest.mark.parametrize("how", ["blocks", "is blocked", "a blocker joins", "removed", "withdrawn"])
def test_someone_who_is_sent_away_hears_nothing_more(cluster, guests, how):
    ada, bob, cat = guests(3)
    visibility = "private" if how in ("removed", "withdrawn") else "public"
    game = seat([ada, bob] if how == "removed" else [ada], seats=3, visibility=visibility)
    ada.invite(bob, game)
    cat.block(bob)
    stream = Stream(cluster.urls[1], bob, f"{game}/stream?after=-1")
    stream.events_to(ada.get(game)["seq"])
    {
        "blocks": lambda: bob.block(ada),
        "is blocked": lambda: ada.block(bob),
        "a blocker joins": lambda: cat.post(f"{game}/join"),
        "removed": lambda: ada.post(f"{game}/remove-player", {"seat": 1}),
        "withdrawn": lambda: ada.ok("DELETE", f"{game}/invitations/{bob.id}"),
    }[how]()
    assert stream.next() == END
