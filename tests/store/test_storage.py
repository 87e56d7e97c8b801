import re
from uuid import uuid4

import pytest
from django.db import DatabaseError, connection, transaction
from django.test.utils import CaptureQueriesContext
from psycopg._queries import MAX_CACHED_STATEMENT_LENGTH

from games.results import outcomes
from games.store import move_parts
from players import sql as players_sql
from players.models import Player, Token
from tests.support.api import seat


@pytest.mark.thorough
def test_a_move_takes_a_fixed_number_of_queries_however_long_the_game(ada, bob, clock):
    game = seat([ada, bob], ["wild blue-1 blue-2", "blue-3"], "wild", position={"color": "red"})

    def queries_of_each_move(rounds, keyed):
        """The two wilds go round for ever: Ada plays one, and Bob draws and plays the other."""
        taken = set()
        for _ in range(rounds):
            for user, kind in ((ada, "play"), (bob, "draw"), (bob, "play"), (ada, "draw")):
                move = {"card": "wild", "color": "red", "uno": True} if kind == "play" else {}
                with CaptureQueriesContext(connection) as queries:
                    user.post(f"{game}/moves", {"type": kind, **move}, key=keyed and str(uuid4()))
                taken.add((kind, sum("SAVEPOINT" not in str(query["sql"]) for query in queries)))
        return taken

    # The token with the rate and the game, and then the write.
    assert queries_of_each_move(1, keyed=False) == {("draw", 2), ("play", 2)}
    assert queries_of_each_move(100, keyed=True) == {("draw", 2), ("play", 2)}


def test_a_move_that_fails_halfway_leaves_nothing(ada, bob, monkeypatch):
    game = seat([ada, bob], ["red-1", "blue-1"], rules={"max_rounds": 1})
    before, move = ada.get(game), {"type": "play", "card": "red-1"}
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(outcomes, "record", lambda game: 1 / 0)
        ada.post(f"{game}/moves", move, key="k")

    assert (ada.get(game), ada.get(f"{game}/moves")["results"]) == (before, [])
    assert ada.post(f"{game}/moves", move, key="k")["game"]["top_card"] == "red-1"


@pytest.mark.parametrize("table", ["games_move", "games_event"])
@pytest.mark.parametrize("change", ["UPDATE {} SET seq = seq + 1000", "DELETE FROM {}"])
def test_the_database_refuses_to_change_the_history(ada, table, change):
    ada.create(seats=2)
    with pytest.raises(DatabaseError, match="Cannot update or delete"), transaction.atomic():
        connection.cursor().execute(change.format(table))


@pytest.mark.parametrize(
    ("model", "columns"),
    [
        (Player, players_sql.PLAYER_COLUMNS),
        (Token, players_sql.TOKEN_COLUMNS),
    ],
)
def test_the_sql_reads_each_models_columns_in_order(model, columns):
    assert columns == tuple(field.attname for field in model._meta.concrete_fields)


def test_the_save_is_short_enough_for_psycopg_to_parse_it_only_once():
    assert len(re.sub(r"\n\s+", "\n", move_parts.statement())) <= MAX_CACHED_STATEMENT_LENGTH
