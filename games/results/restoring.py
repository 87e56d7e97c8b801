"""After a restore: a game that may have gone on since is not rated, as its cards may be known."""

from datetime import timedelta
from uuid import UUID

from django.dispatch import receiver

from games.engine.words import UNFINISHED
from games.notifications.models import Notice
from games.play.models import Heartbeat
from games.store.models import Game, Seat
from unoserver.database import clock
from unoserver.database.prepared import rows
from unoserver.restoring import Restoration, batches, restored

_MARK = """
    UPDATE games_game SET rated = false, marks = marks || '{"restored": true}'
    WHERE id = ANY(%(games)s)
"""
# A dump's time is taken when it ends, and its heartbeat is from when it began.
_LONGEST_DUMP = timedelta(minutes=10)


@receiver(restored)
def unrate_running_games(restoration: Restoration, **_: object) -> None:
    """Mark them, waiting games too, since a game shows its seed when it ends."""
    running = dict(Game.objects.filter(status__in=UNFINISHED).values_list("pk", "seq"))
    if _was_during_play(restoration):
        doubtful = list(running)
    elif (old := restoration.old_rows(Game)) is not None:
        doubtful = [
            game
            for batch in batches(running)
            for game, seq in old.filter(pk__in=batch).values_list("pk", "seq")
            if seq != running[game]
        ]
    else:
        doubtful = []
        restoration.not_known.append(
            "Whether the server ran again after this backup, for which it was stopped. "
            "Running games stay rated."
        )
    for batch in batches(doubtful):
        rows(_MARK, games=batch)
        _tell_players(batch, running)
    restoration.rolled_back.append(
        f"Running games that are now unrated, and whose players are told: {len(doubtful)}."
    )


def _was_during_play(restoration: Restoration) -> bool:
    if restoration.during_play is not None:
        return restoration.during_play
    return Heartbeat.objects.filter(at__gt=restoration.made_at - _LONGEST_DUMP).exists()


def _tell_players(games: list[UUID], seqs: dict[UUID, int]) -> None:
    """Write to their inboxes alone. This may be a drill, which must reach no phone."""
    alike = {"type": "game_restored", "turn": 0, "round": 0, "read": False}
    now = clock.now()
    Notice.objects.bulk_create(
        Notice(player_id=player, game_id=game, seq=seqs[game], created_at=now, **alike)
        for player, game in Seat.objects.filter(game__in=games).values_list("player", "game")
    )
