"""A checkpoint is a copy of the table, from which a replay can start part of the way in."""

from collections.abc import Iterable, Iterator

from games.audit.replay import Replay
from games.engine import saving
from games.engine.moves import Command
from games.engine.rules import Rules
from games.engine.table import Table
from unoserver.reading import Json

# By events and not by rounds, since a round, or a wait for players, can be of any length.
EVENTS_BETWEEN = 64


def is_due(seq_before: int, seq_after: int) -> bool:
    return seq_after // EVENTS_BETWEEN > max(0, seq_before) // EVENTS_BETWEEN


def saved(table: Table) -> Json:
    return {"state": saving.save(table), "hands": [list(seat.hand) for seat in table.seats]}


def restored(checkpoint: Json, rules: Rules) -> Table:
    return saving.restore(checkpoint["state"], rules, checkpoint["hands"])


def from_history(replay: Replay, commands: Iterable[Command]) -> Iterator[tuple[int, Json]]:
    """Make a game's checkpoints again, each with the `seq` of the last event before it."""
    seq = -1
    for command in commands:
        outcome = replay.next(command)
        if is_due(seq, seq := seq + len(outcome.events)):
            yield seq, saved(outcome.table)
