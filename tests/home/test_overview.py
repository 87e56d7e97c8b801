import gzip

import pytest
from django.db import connection

from games.store import sql
from tests.support.api import User, id_of, seat

HANDS = ["red-1 red-2 red-3", "blue-1 blue-2"]


def test_it_has_my_unfinished_games_by_urgency_and_my_invitations(ada, bob, cat, clock):
    theirs = seat([bob, ada], HANDS, draw="green-9")
    bob.move(theirs, "play", "red-2")
    ada.move(theirs, "draw")
    waiting, to_deal = ada.create(seats=2), seat([ada, bob], start="by_host")
    later, sooner = (seat([ada, bob], HANDS, rules={"turn_seconds": it}) for it in (900, 60))
    bob.move(seat([ada, bob], HANDS), "resign")
    invited = cat.invite(ada).body["id"]

    overview = ada.get("/me/overview")
    rows = overview["games"]
    assert [f"/games/{it['id']}" for it in rows] == [sooner, later, to_deal, theirs, waiting]
    assert [(it["my_turn"], it["my_deal"]) for it in rows[1:4]] == [(1, 0), (0, 1), (0, 0)]
    assert rows[3]["last_move"] == ada.get(f"{theirs}/moves")["results"][-1]
    assert [it["id"] for it in overview["invitations"]] == [invited]
    assert overview["unread"] == len(ada.listed("/me/inbox?unread=true")) > 0
    assert not any(card in str(overview) for card in ("red-1", "red-3", "blue-1"))
    assert [it["status"] for it in ada.get("/games?status=over")["results"]] == ["finished"]


def test_its_tag_changes_only_with_what_it_shows(ada, bob, cat):
    game = seat([ada, bob], HANDS)
    tag = {"If-None-Match": bob.call("GET", "/me/overview").headers["ETag"]}
    seat([ada, cat])
    assert bob.call("GET", "/me/overview", headers=tag).status == 304
    ada.move(game, "play", "red-1")
    assert bob.ok("GET", "/me/overview", headers=tag)["games"][0]["my_turn"]


@pytest.mark.thorough
def test_twenty_games_take_the_queries_of_two_and_under_four_kilobytes(nobody, ada, monkeypatch):
    gzipped = {"Accept-Encoding": "gzip"}

    def play(count):
        for _ in range(count):
            others = [nobody.sign_up() for _ in range(3)]
            game = seat([others[0], ada, *others[1:]], [*HANDS, "wild", "red-9"], preset="slow")
            others[0].move(game, "play", "red-1")
        nobody.sign_up().invite(ada)

    def read():
        statements, rows = [], connection.rows
        with (
            monkeypatch.context() as patched,
            connection.execute_wrapper(lambda run, *it: statements.append(it) or run(*it)),
        ):
            patched.setattr(connection, "rows", lambda *it: statements.append(it) or rows(*it))
            return ada.call("GET", "/me/overview"), len(statements)

    play(2)
    few = read()[1]
    play(18)
    answer, queries = read()
    sent = ada.transport.send(
        "GET",
        "/api/v1/me/overview",
        b"",
        {"Content-Type": "application/json", "Authorization": f"Bearer {ada.token}", **gzipped},
    )[2]
    assert len(answer.body["games"]) == 20 and 3 < queries == few
    assert len(sent) < 4000 < len(gzip.decompress(sent))


def test_a_game_has_its_times_its_last_move_and_in_the_end_its_places(ada, bob, cat, clock):
    game = seat([ada, bob, cat], ["red-1 wild", "red-5 blue-1", "red-9"], rules={"max_rounds": 1})
    assert ada.get(game)["last_move"] is None
    clock.advance(hours=1)
    played = ada.move(game, "play", "wild", color="red", uno=True)["game"]["last_move"]
    assert played.items() >= {"seat": 0, "card": "wild", "color": "red", "uno": True}.items()
    clock.advance(hours=1)
    view = bob.post(f"{game}/forced-moves", {"mode": "draw"})
    assert view == bob.get(game) and view["last_move"] == played
    times = view["created_at"], played["at"], view["updated_at"]
    assert [it[11:13] for it in times] == ["10", "11", "12"]
    assert [it["place"] for it in view["seats"]] == [None] * 3

    bob.move(game, "resign")
    assert [it["place"] for it in cat.move(game, "play", "red-9")["game"]["seats"]] == [2, 3, 1]
    assert bob.get(f"{game}/replay?seq={view['seq']}") == view


def test_a_last_move_too_far_back_is_null_however_the_game_is_read(ada, bob):
    game = seat([ada, bob], HANDS)
    seq = ada.move(game, "play", "red-1")["game"]["seq"]
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_game SET seq = %s", [seq + sql.LAST_MOVE_WITHIN - 1])
    assert ada.get(game)["last_move"]["card"] == "red-1"
    view = ada.post(f"{game}/forced-moves", {"mode": "draw"})
    assert view["last_move"] is None and view == ada.get(game)


def test_changes_can_bring_the_games_as_each_token_may_see_them(ada, bob):
    games = [seat([ada, bob], HANDS), f"/games/{bob.invite(ada).body['id']}"]
    reader = User(ada.transport, ada.post("/me/devices", {"scope": "read"})["token"])
    for user in (ada, reader):
        changed = user.get("/me/changes?include=games")["games"]
        assert {it["id"]: it["game"] for it in changed} == {
            str(id_of(it)): user.get(it) for it in games
        }
    assert "red-1" not in str(changed) and "game" not in ada.get("/me/changes")["games"][0]


def test_it_tells_what_finished_while_i_was_away_and_that_i_am(ada, bob, clock):
    games = []
    for resigning in (ada, bob):
        resigning.move(game := seat([ada, bob]), "resign")
        games.append(game)
        clock.advance(seconds=1)
    ada.post(f"{seat([ada], seats=2)}/cancel")
    until = ada.post("/me/vacation", {"days": 1})["until"]

    overview = ada.get("/me/overview")
    told = [
        (f"/games/{it['id']}", it["seats"][0]["outcome"], it["unread"]) for it in overview["recent"]
    ]
    assert told == [(games[1], "won", True), (games[0], "resigned", False)]
    assert (overview["vacation_until"], bob.get("/me/overview")["vacation_until"]) == (until, None)
