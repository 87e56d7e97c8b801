"""Firing the timers of many games together, with a few statements and one commit for them all."""

from contextlib import suppress
from uuid import UUID

from games.engine.moves import Command
from games.engine.table import SECOND
from games.engine.timers import next_timer
from games.play.due import timers
from games.play.metrics import timer_fired
from games.play.outages import Downtime
from games.store import schedule, writing
from games.store.snapshots import Snapshot, load_many
from unoserver.database.clock import to_ms


def fire_timers(game_ids: list[UUID]) -> list[UUID]:
    """Do what the games' clocks call for, and give the games that need more, or something else."""
    games = [game for game in load_many(game_ids) if _is_due(game)]
    due = _due_commands([game for game in games if not (game.ahead or game.has_errands)])
    saved = {after.id: after for after in writing.carry_out_together(due)}
    if fired := [seen for seen, command in due if seen.id in saved and command.by == "timer"]:
        timer_fired(
            *((it.now - at.due_at) / SECOND for it in fired if (at := next_timer(it.table)))
        )
    return [it.id for it in games if it.id not in saved or schedule.is_due_at_once(saved[it.id])]


def _is_due(game: Snapshot) -> bool:
    """Say no if an earlier task has seen to the game, since a long rush outlasts a lease."""
    return bool(game.attempts or (game.due_at and to_ms(game.due_at) <= game.now))


def _due_commands(games: list[Snapshot]) -> list[tuple[Snapshot, Command]]:
    since = min((to_ms(game.created_at) for game in games), default=0)
    downtime, due = Downtime(since, [game.id for game in games]), []
    for game in games:
        with suppress(timers.ServerDown):
            if command := timers.due_command(game, downtime):
                due.append((game, command))
    return due
