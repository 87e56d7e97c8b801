import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from games.notifications.pushes import PUSHES
from tests.support.api import seat
from tests.support.receivers import Http1, Receiver
from tests.support.server import eventually

HANDS = ["red-1 red-2 red-3", "red-4 blue-5 blue-6"]


@pytest.fixture
def threads():
    with ThreadPoolExecutor(40) as threads:
        yield threads


def still_waiting(answers):
    return not wait(answers, timeout=0.7).done


def test_more_waiters_than_threads_hear_of_a_move_and_hold_nothing_up(server, threads):
    ada, bob = server.guest(), server.guest()
    game = seat([ada, bob], HANDS)
    seq, cursor = ada.get(game)["seq"], bob.get("/me/changes")["cursor"]
    on_game = [
        threads.submit(bob.get, f"{game}/events?after={seq}&wait=30&include=game")
        for _ in range(30)
    ]
    on_all = threads.submit(bob.get, f"/me/changes?cursor={cursor}&wait=30")
    ada.create(seats=2)
    assert still_waiting([*on_game, on_all])

    moved = ada.move(game, "play", "red-1")

    for answer in on_game:
        assert answer.result()["events"] == moved["events"]
        assert answer.result()["game"]["me"]["legal_moves"]
    assert [(it["seq"], it["my_turn"]) for it in on_all.result()["games"]] == [(seq + 1, True)]


def test_a_wait_runs_out_and_is_not_granted_to_outsiders(server):
    ada = server.guest()
    game = ada.create(seats=2)
    assert ada.get(f"{game}/events?after=0&wait=1") == {"events": [], "seq": 0, "has_more": False}
    assert server.guest().call("GET", f"{game}/events?after=0&wait=30").status == 404
    assert ada.call("GET", f"{game}/events?wait=31").refusal == (400, "invalid_request")


def test_nothing_is_missed_when_the_listening_connection_drops(server, threads):
    ada, bob = server.guest(), server.guest()
    game = seat([ada, bob], HANDS)
    answer = threads.submit(
        bob.get, f"/me/changes?cursor={bob.get('/me/changes')['cursor']}&wait=30"
    )
    assert still_waiting([answer])
    with server.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE application_name = 'uno-listener'"
        )
        assert cursor.fetchall() == [(True,)]

    ada.move(game, "play", "red-1")

    assert [game["my_turn"] for game in answer.result()["games"]] == [True]


def test_receivers_that_hang_delay_no_bot_or_other_push_and_get_their_pushes_in_the_end(server):
    ada, release = server.guest(), threading.Event()
    with Receiver(Http1) as receiver:
        receiver.reply = lambda request: release.wait(60) and (200, None, {})
        ada.ok("PUT", "/me/push", {"channel": "webhook", "address": receiver.url})

        for _ in range(2 * PUSHES.threads):
            game = seat([ada], HANDS, bots=["easy"])
            ada.move(game, "play", "red-1")
            eventually(lambda game=game: ada.get(game)["top_card"] == "red-4")

        def errors_and_statuses():
            return {(it["last_error"], it["status"]) for it in ada.get("/me/push")["deliveries"]}

        assert errors_and_statuses() == {(None, "pending")}
        with Receiver(Http1) as quick:
            bob = server.guest()
            bob.ok("PUT", "/me/push", {"channel": "webhook", "address": quick.url})
            bob.move(seat([bob], HANDS, bots=["easy"]), "play", "red-1")
            eventually(lambda: quick.received)
        assert errors_and_statuses() == {(None, "pending")}
        release.set()
        eventually(lambda: errors_and_statuses() == {(None, "delivered")})
    assert len(receiver.received) == 2 * PUSHES.threads
