"""Give the longer games of 0.1.0 their checkpoints. It can run during play, and be run again."""

from contextlib import suppress
from typing import Any

from django.db import migrations

from games.audit import checkpoints
from games.audit.replay import Replay
from games.engine.moves import Command, Move
from unoserver.database.clock import to_ms
from unoserver.refusals import Refusal

# A shorter game is quick enough to replay from its start.
FEWEST_EVENTS = 500


def fill(apps: Any, schema_editor: Any) -> None:
    Game, Checkpoint = apps.get_model("games", "Game"), apps.get_model("games", "Checkpoint")
    long_games = Game.objects.filter(seq__gte=FEWEST_EVENTS).order_by("pk").only("seed")
    batch = list(long_games[:100])
    while batch:
        for game in batch:
            # A game whose history has been tampered with is left for `audit` to report.
            with suppress(Refusal, LookupError, TypeError):
                made = [Checkpoint(game=game, seq=seq, table=it) for seq, it in _made_from(game)]
                Checkpoint.objects.bulk_create(made, batch_size=100, ignore_conflicts=True)
        batch = list(long_games.filter(pk__gt=batch[-1].pk)[:100])


def _made_from(game: Any) -> Any:
    first = game.events.filter(seq=0)[0]
    moves = game.moves.order_by("seq").values_list("type", "details", "seat", "by", "at")
    commands = (
        Command(Move(kind, **details), seat, by, to_ms(at)) for kind, details, seat, by, at in moves
    )
    replay = Replay(str(game.pk), bytes(game.seed), first.public, first.private)
    return checkpoints.from_history(replay, commands)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0007_checkpoints_and_stalls")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
