"""What touches many of a player's games is answered at once, and finished by a worker."""

import pytest

from games.moderation import measures
from games.notifications.models import Notice
from games.play.due.tasks import TIMERS_TASK
from games.store import errands, writing
from games.store.errands import Errands
from games.store.models import Errand, Seat
from players import deletion
from players.deletion import Deletions
from players.models import Deletion, Player
from tests.support.api import id_of, run_task, seat, work

HANDS = ["red-1 red-2 red-3", "blue-5 blue-6"]
SLOW = {"vacations": True, "turn_seconds": 3600}


@pytest.fixture(autouse=True)
def nothing_at_once(monkeypatch):
    """Leave it all to the worker, as for a player with many games."""
    monkeypatch.setattr(errands, "DONE_AT_ONCE", 0)
    monkeypatch.setattr(deletion, "BATCH", 2)


def finish(clock):
    clock.advance(seconds=5)
    run_task(Errands.task)
    run_task(Deletions.task)
    assert not Errand.objects.exists() and not Deletion.objects.exists()


def states(user, game):
    return [it["state"] for it in user.get(game)["seats"]]


@pytest.mark.thorough
def test_a_deleted_account_is_hidden_at_once_and_its_games_follow(nobody, clock):
    eve, fay, gus = (nobody.sign_up(it, "plum tree lantern") for it in ("evelyn", "fay", "gus"))
    finished, running = (seat([eve, fay], visibility="public") for _ in range(2))
    for _ in range(24):
        mover = (eve, fay)[eve.get(finished)["turn"]]
        mover.post(f"{finished}/moves", mover.get(finished)["me"]["legal_moves"][-1])
    fay.move(finished, "resign")
    hosted, invited = seat([eve, fay], seats=4), seat([fay], seats=3)
    eve.invite(gus, hosted), fay.invite(eve, invited), fay.befriend(eve), gus.block(eve)
    organised = eve.create(seats=2, host_plays=False, visibility="public")
    paths = [
        *(finished, running, hosted, organised, f"{finished}/record", f"{finished}/transcript"),
        *(f"{invited}/invitations", f"{hosted}/invitations", "/games", "/lobby", "/leaderboard"),
        *(f"/me/{it}" for it in ("friends", "opponents", "overview")),
    ]

    def naming_eve():
        shown = {(fay, path): fay.call("GET", path).content.decode() for path in paths}
        shown[gus, "/me/blocks"] = gus.call("GET", "/me/blocks").content.decode()
        return [path for (_, path), it in shown.items() if "evelyn" in it or eve.id in it]

    assert naming_eve() == [*paths, "/me/blocks"]
    eve.ok("DELETE", "/me")

    assert eve.call("GET", "/me").status == 401
    assert naming_eve() == []
    assert fay.call("GET", f"/players/{eve.id}").status == 404
    assert nobody.sign_up("evelyn").id != eve.id
    assert fay.get(running)["status"] == "active"

    finish(clock)
    assert [fay.get(it)["status"] for it in (running, hosted, organised)] == [
        *("finished", "cancelled", "cancelled")
    ]
    assert fay.get(running)["winners"] == [1]
    assert not any(it.objects.filter(player=eve.id) for it in (Seat, Notice))
    assert not Player._base_manager.filter(pk=eve.id).exists()


def test_a_deletion_that_fails_halfway_is_taken_up_again(ada, bob, clock, monkeypatch):
    games = [seat([ada, bob]) for _ in range(3)]
    ada.ok("DELETE", "/me")
    carry_out, left = writing.carry_out, iter([True])

    def once(*move):
        change = carry_out(*move)
        assert next(left, False), "killed"
        return change

    with monkeypatch.context() as patch:
        patch.setattr(writing, "carry_out", once)
        run_task(Errands.task)
    run_task(Deletions.task)
    assert sorted(bob.get(it)["status"] for it in games) == ["active", "active", "finished"]
    finish(clock)
    assert [bob.get(it)["winners"] for it in games] == [[1]] * 3


def test_a_deal_first_frees_the_seats_of_the_banned_and_the_deleted(nobody, ada, bob, cat, clock):
    dan, eve = nobody.sign_up(), nobody.sign_up()
    game = seat([ada, bob, cat, dan], seats=5, visibility="public")
    measures.ban("a moderator", Player.objects.get(pk=bob.id), "Spam.", 1)
    cat.ok("DELETE", "/me"), dan.ok("DELETE", "/me")

    eve.post(f"{game}/join")
    assert states(ada, game) == ["playing", "playing", "open", "open", "open"]


def test_a_late_vacation_stops_the_clock_as_of_its_request(ada, bob, cat, clock):
    timed, untouched = (seat([ada, bob], HANDS, rules=SLOW) for _ in range(2))
    clock.advance(minutes=50)
    ada.post("/me/vacation", {"days": 1})
    assert states(ada, timed) == ["playing", "playing"]

    clock.advance(minutes=20)
    run_task(TIMERS_TASK, *(str(id_of(it)) for it in (timed, seat([bob, cat]))))
    assert [it["type"] for it in ada.events(timed)][-1] == "vacation_started"
    finish(clock)
    ada.ok("DELETE", "/me/vacation")
    finish(clock)
    clock.advance(minutes=9)
    for game in (timed, untouched):
        work(game)
        assert (states(ada, game), ada.get(game)["turn"]) == (["playing", "playing"], 0)


def test_only_the_games_that_a_vacation_changes_get_an_errand(ada, bob):
    slow, _ = seat([ada, bob], rules=SLOW), seat([ada, bob])
    ada.ok("DELETE", "/me/vacation")
    assert not Errand.objects.exists()
    ada.post("/me/vacation", {"days": 1})
    assert [it.game_id for it in Errand.objects.all()] == [id_of(slow)]
