import pytest
from django.db import connection

from games.evidence import stored_games
from games.store import history
from games.store.signing import used_keys
from tests.support.api import id_of, seat
from tests.support.stored_games import random_stored_game

# Only the tables' owner can do this, and the history's trigger is then no obstacle.
AS_OWNER = "SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL session_replication_role = replica; "


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(6))
def test_replaying_the_stored_moves_gives_the_stored_state_and_chain(
    ada, bob, clock, monkeypatch, seed
):
    monkeypatch.setattr(history, "_BATCH", 7)
    game = random_stored_game([ada, bob], clock, seed, moves=60)
    assert stored_games.fault_in(id_of(game), used_keys()) is None


def test_every_game_is_visited_once(ada, monkeypatch):
    monkeypatch.setattr(stored_games, "_BATCH", 2)
    made = [id_of(ada.create(seats=2)) for _ in range(5)]
    assert list(stored_games.all_game_ids()) == sorted(made)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("sql", "named"),
    [
        ("UPDATE games_hand SET cards = '{wild}' WHERE seat = 1", "hand of seat 1"),
        ("DELETE FROM games_hand WHERE seat = 1", "hand of seat 1"),
        (
            "UPDATE games_game SET state = jsonb_set(state, '{seats,0,score}', '9')",
            "score of seat 0",
        ),
        ("UPDATE games_game SET state = jsonb_set(state, '{draw_pile}', '\"wild\"')", "draw_pile"),
        ("UPDATE games_game SET rules = jsonb_set(rules, '{target_score}', '9')", "rules"),
        ("UPDATE games_game SET status = 'finished'", "status"),
        ("UPDATE games_game SET state = '[]'", "cannot be read"),
        ("UPDATE games_game SET seed = sha256(seed)", "history"),
        ("UPDATE games_game SET head = sha256(head)", "head"),
        ("UPDATE games_game SET signature = sha512(signature)", "receipt"),
        (AS_OWNER + "UPDATE games_event SET private = '{}' WHERE seq = 4", "seq 4"),
        (AS_OWNER + "DELETE FROM games_event WHERE seq = 2", "seq 2"),
        (AS_OWNER + "UPDATE games_move SET at = at + '1 ms' WHERE type = 'draw'", "seq 7"),
    ],
)
def test_an_edit_by_sql_is_found_and_no_hidden_card_is_named(ada, bob, sql, named):
    game = seat([ada, bob], ["red-1 red-2", "blue-1"], draw="green-1 green-2")
    ada.move(game, "draw")
    connection.cursor().execute(sql)

    said = str(stored_games.fault_in(id_of(game), used_keys()))

    assert named in said
    assert not any(card in said for card in ("red-1", "blue-1", "green-1", "green-2"))
