import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games.engine.moves import Move
from games.play.moves import make_move
from players.models import Player
from tests.support.api import id_of, seat

pytestmark = pytest.mark.django_db(transaction=True)

HANDS = ["red-1 red-2 red-3", "blue-1"]


def changes(user, cursor=""):
    answer = user.get(f"/me/changes?cursor={cursor}")
    return {f"/games/{game['id']}": game["my_turn"] for game in answer["games"]}, answer["cursor"]


def test_it_says_which_of_my_games_have_changed(ada, bob, cat):
    first, second = seat([ada, bob], HANDS), seat([ada, bob], HANDS)
    everything, cursor = changes(bob)
    assert (everything, changes(bob, cursor)[0]) == ({first: False, second: False}, {})

    ada.move(first, "play", "red-1")
    seat([ada, cat])
    invited = cat.create(seats=2)
    cat.post(f"{invited}/invitations", {"username": "bob"})

    changed, cursor = changes(bob, cursor)
    assert (changed, changes(bob, cursor)[0]) == ({first: True, invited: False}, {})


def test_a_move_that_began_first_and_commits_last_is_not_missed(ada, bob):
    slow, quick = seat([ada, bob], HANDS), seat([ada, bob], HANDS)
    cursor = changes(bob)[1]
    written, may_commit = threading.Event(), threading.Event()

    def move_slowly():
        with transaction.atomic():
            make_move(Player.objects.get(username="ada"), id_of(slow), Move("play", "red-1"))
            written.set()
            may_commit.wait(30)
        connection.close()

    with ThreadPoolExecutor() as threads:
        moved = threads.submit(move_slowly)
        assert written.wait(30)
        ada.move(quick, "play", "red-1")
        earlier, cursor = changes(bob, cursor)
        may_commit.set()
        moved.result()

    assert (earlier, changes(bob, cursor)[0]) == ({quick: True}, {slow: True})


def test_a_cursor_from_before_a_restart_or_a_restore_gives_everything(ada, bob):
    game = seat([ada, bob], HANDS)
    assert changes(bob, f"1_{10**12}")[0] == {game: False}
    assert bob.call("GET", "/me/changes?cursor=soon").refusal == (400, "invalid_request")


@pytest.mark.thorough
def test_many_changes_come_in_pages_and_none_is_missed(ada, bob, monkeypatch):
    monkeypatch.setattr("games.home.changes.PAGE", 2)

    def pages(cursor, *, moves=()):
        told = []
        while True:
            page = bob.get(f"/me/changes?cursor={cursor}")
            ids, cursor = [*(it["id"] for it in page["games"]), *page["gone"]], page["cursor"]
            assert len(ids) <= 2
            told += [f"/games/{it}" for it in ids]
            if not page["has_more"]:
                return sorted(told), cursor
            while moves:
                ada.move(moves.pop(), "play", "red-1")

    games = sorted(seat([ada, bob], HANDS) for _ in range(5))
    # The first game changes again after its page has been read.
    told, cursor = pages("", moves=[games[0]])
    assert told == games

    declined = [ada.create(seats=2) for _ in range(3)]
    for game in declined:
        ada.invite(bob, game)
        bob.post(f"{game}/decline")
    told, cursor = pages(cursor)
    assert (told, pages(cursor)[0]) == (sorted([games[0], *declined]), [])
    # A listing that a restart of the database has cut begins again.
    assert pages(f".1_{10**12}.{'f' * 32}")[0] == games


@pytest.mark.thorough
def test_gone_tells_once_of_each_game_that_leaves_my_lists(nobody, ada, bob):
    blocker = nobody.sign_up()
    blocker.block(bob)

    def sit(user, game):
        user.post(f"{game}/join", {"invite_code": ada.get(game)["invite_code"]})

    easy = {"bot": "easy"}
    ways = {
        "left": lambda it: (sit(bob, it), bob.post(f"{it}/leave")),
        "removed": lambda it: (sit(bob, it), ada.post(f"{it}/remove-player", {"seat": 1})),
        "declined": lambda it: bob.post(f"{it}/decline"),
        "withdrawn": lambda it: ada.ok("DELETE", f"{it}/invitations/{bob.id}"),
        "cancelled": lambda it: ada.post(f"{it}/cancel"),
        "started": lambda it: (ada.post(f"{it}/add-bot", easy), ada.post(f"{it}/start")),
        "filled": lambda it: [ada.post(f"{it}/add-bot", easy) for _ in range(2)],
        "shunned": lambda it: sit(blocker, it),
        "blocked": lambda it: bob.block(ada),
    }
    for name, way in ways.items():
        game = ada.create(seats=3, start="by_host")
        assert ada.invite(bob, game).status == 200
        cursor = bob.get("/me/overview")["cursor"]
        way(game)
        news = bob.get(f"/me/changes?cursor={cursor}")
        assert (news["games"], news["gone"]) == ([], [str(id_of(game))]), name
        assert bob.get(f"/me/changes?cursor={news['cursor']}")["gone"] == [], name
        ada.call("POST", f"{game}/cancel")


def test_a_game_that_comes_back_is_not_gone(ada, bob):
    game = ada.create(seats=2, start="by_host")
    ada.invite(bob, game)
    cursor = bob.get("/me/overview")["cursor"]
    ada.post(f"{game}/add-bot", {"bot": "easy"})
    ada.post(f"{game}/remove-bot", {"seat": 1})
    assert changes(bob, cursor)[0] == {game: False}
    bob.post(f"{game}/decline")
    assert bob.get(f"/me/changes?cursor=1_{10**12}")["gone"] == [str(id_of(game))]
