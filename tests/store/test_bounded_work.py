"""What a request reads does not grow with its game."""

from contextlib import contextmanager
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models.signals import post_init

from games.audit.verify import verify
from games.evidence.stored_games import fault_in
from games.store.models import Checkpoint, Event, Move
from games.store.signing import published_keys
from tests.support.api import id_of, seat

WILD = {"type": "play", "card": "wild", "color": "red", "uno": True}


@pytest.fixture
def long_game(ada, bob, clock, settings):
    """One endless round, as its path and some of its moves with their keys and answers."""
    settings.UNO_RATE_LIMITS = False
    game = seat([ada, bob], ["wild blue-1 blue-2", "blue-3"], "wild", position={"color": "red"})
    turns = [(ada, WILD), (bob, {"type": "draw"}), (bob, WILD), (ada, {"type": "draw"})] * 80
    made = [
        (user, move, str(n), user.post(f"{game}/moves", move, key=str(n)))
        for n, (user, move) in enumerate(turns)
    ]
    return game, made[::13]


@contextmanager
def rows_read():
    read = []

    def count(instance, **_):
        read.append(instance)

    for model in (Move, Event):
        post_init.connect(count, model)
    yield read
    for model in (Move, Event):
        post_init.disconnect(count, model)


@pytest.mark.thorough
def test_replays_repeats_and_downloads_read_a_bounded_number_of_rows(ada, long_game, client):
    game, made = long_game

    def check_replays_and_repeats():
        for user, move, key, first in made:
            with rows_read() as read:
                assert user.post(f"{game}/moves", move, key=key) == first
                assert user.get(f"{game}/replay?seq={first['game']['seq']}") == first["game"]
            assert 0 < len(read) <= 2 * 70

    check_replays_and_repeats()
    kept = list(Checkpoint.objects.order_by("seq").values())
    # As 0.1.0 stored it.
    Checkpoint.objects.all().delete()
    import_module("games.migrations.0008_fill_checkpoints").fill(apps, None)
    assert list(Checkpoint.objects.order_by("seq").values()) == kept
    check_replays_and_repeats()

    ada.move(game, "resign")
    verify(ada.get(f"{game}/record"))
    for path in (f"{game}/record", f"{game}/transcript", "/me/records"):
        with rows_read() as read:
            answer = client.get(f"/api/v1{path}", headers={"Authorization": f"Bearer {ada.token}"})
            next(answer.streaming_content)
            for_first_chunk = len(read)
            list(answer.streaming_content)
        assert for_first_chunk <= 500 < len(read)

    assert fault_in(id_of(game), published_keys()) is None
    connection.cursor().execute(
        "UPDATE games_checkpoint SET \"table\" = jsonb_set(\"table\", '{hands,1}', '[]')"
    )
    assert "checkpoint" in fault_in(id_of(game), published_keys()).reason
