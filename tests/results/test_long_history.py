"""What a request reads does not grow with a player's history, or with the leaderboard."""

import pytest
from django.db import connection

from games.notifications.models import Notice
from games.results.models import Meeting, Rating
from games.store.models import Game, Invitation, Seat
from players.models import Player
from tests.support.api import id_of, seat
from unoserver.rest.pages import cursor_of

HISTORY = 15_000
_ROWS_READ = """
    SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace
"""


def run(statement, values=None):
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchone()[0] if cursor.description else None


def copy(model, where, count, **differing):
    """Add rows like those that match, for each `n` up to `count`."""
    fields = [it for it in model._meta.concrete_fields if not it.generated]
    names = [f'"{it.column}"' for it in fields if it is not model._meta.auto_field]
    values = ", ".join(differing.get(it.strip('"'), it) for it in names)
    table = model._meta.db_table
    run(
        f"INSERT INTO {table} ({', '.join(names)}) SELECT {values}"
        f" FROM {table}, generate_series(1, {count}) n WHERE {where}"
    )


def give_history(veteran, regular, count):
    """Give them rated games against each other, a minute apart, with all that each leaves."""
    game = veteran.create(seats=2, rated=True)
    veteran.invite(regular, game)
    regular.post(f"{game}/join")
    veteran.move(game, "resign")
    first, earlier = f"'{id_of(game)}'", "- n * interval '1 minute'"
    nth = f"md5({first} || n)::uuid"
    of_first = f"game_id = {first}"
    copy(Game, f"id = {first}", count, id=nth, invite_code=nth, updated_at=f"updated_at {earlier}")
    ended = {"game_id": nth, "ended_at": f"ended_at {earlier}"}
    copy(Seat, of_first, count, **ended, games_played="n + 10", changed_in="1")
    copy(Meeting, of_first, count, **ended)
    copy(Invitation, of_first, count, game_id=nth)
    copy(Notice, f"{of_first} AND type = 'game_over'", count, game_id=nth)


def give_tables(organiser, count):
    """Give them games that they organised, and fill the lobby with tables of two sizes."""
    game = organiser.create(seats=2, host_plays=False)
    organiser.post(f"{game}/cancel")
    nth = "md5(id::text || n)::uuid"
    ids = {"id": nth, "invite_code": nth}
    ended = {"ended_at": "ended_at - n * interval '1 minute'", "ended_in": "1"}
    copy(Game, f"id = '{id_of(game)}'", count, **ids, **ended)
    for seats in (2, 3):
        table = organiser.create(seats=seats, visibility="public", preset="slow")
        copy(Game, f"id = '{id_of(table)}'", count // 10, **ids)


def fill_leaderboard(like, count):
    """Add players who have one of three ratings, so that thousands are level."""
    nth = "md5('player' || n)::uuid"
    names = dict.fromkeys(["username", "folded_username", "likeness"], "'p' || n")
    copy(Player, f"id = '{like.id}'", count, id=nth, **names)
    copy(Rating, f"player_id = '{like.id}'", count, player_id=nth, mu="n / 5000", forfeits="0")


def requests(user, regular, rare, client):
    """Name each request, with the most rows that it may read."""

    def get(path):
        return lambda: user.get(path)

    def first_of_export():
        answer = client.get("/api/v1/me/export", headers={"Authorization": f"Bearer {user.token}"})
        next(answer.streaming_content)

    def quick_match():
        user.post("/quick-match", {"preset": "slow", "seats": 3})

    running = seat([user, regular], rated=True)
    cursor, oldest = user.get("/me/overview")["cursor"], f"3_-1797900000000_{'0' * 32}"
    filters = ["", "status=over", "status=cancelled", "status=active", "my_turn=true"]
    filters += ["hosted=true", "hosted=true&status=cancelled", "hosted=false"]
    filters += ["since=2026-12-25&until=2026-12-25"]
    filters += [f"opponent={regular.id}", f"opponent={rare.id}", f"cursor={oldest}"]
    deep = cursor_of(
        *Rating.objects.values_list("rating", "player").order_by("rating", "-player")[99], 9
    )
    return {
        **{f"/games?{it}": (get(f"/games?{it}"), 1000) for it in filters},
        "profile": (get(f"/players/{regular.id}"), 100),
        "ratings": (get(f"/players/{user.id}/ratings"), 500),
        "changes since": (get(f"/me/changes?cursor={cursor}"), 100),
        "a deep page of the leaderboard": (get(f"/leaderboard?cursor={deep}"), 500),
        "making a game": (lambda: user.create(seats=2, visibility="public"), 200),
        "quick match": (quick_match, 200),
        "being invited": (lambda: rare.invite(user), 500),
        "ending a rated game": (lambda: user.move(running, "resign"), 500),
        # These read a window of a fixed size.
        "the export's beginning": (first_of_export, 1000),
        "all changes": (get("/me/changes"), 5000),
        "overview": (get("/me/overview"), 6000),
        "opponents": (get("/me/opponents"), 6000),
    }


@pytest.mark.thorough
def test_no_request_reads_all_of_a_long_history(nobody, clock, client):
    ann, ben, cy = (nobody.sign_up(name, "long enough") for name in ("ann", "ben", "cy"))
    give_history(ann, ben, HISTORY)
    give_tables(ann, HISTORY // 2)
    fill_leaderboard(ann, HISTORY)
    cy.move(seat([ann, cy]), "resign")
    run("ANALYZE")
    # What other processes read for a query is not counted here.
    run("SET LOCAL max_parallel_workers_per_gather = 0")

    too_many = {}
    for user, regular in ((ann, ben), (ben, ann)):
        for name, (request, most) in requests(user, regular, cy, client).items():
            before = run(_ROWS_READ)
            request()
            if not 0 < (read := run(_ROWS_READ) - before) <= most:
                too_many[user.player["username"], name] = int(read)
    assert too_many == {}
