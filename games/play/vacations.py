"""Stopping a player's clock in all the games that permit it."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from games.engine.moves import Move
from games.engine.words import UNFINISHED
from games.play.models import Vacation
from games.store import writing
from games.store.models import Game
from games.store.snapshots import Snapshot, lock
from players import accounts
from players.models import Player
from unoserver.database import clock
from unoserver.refusals import Invalid, Refusal


class AlreadyOnVacation(Refusal):
    code = "already_on_vacation"
    detail = "You are on vacation already. End it to start another."


def ends_at(player: Player, now: datetime) -> datetime | None:
    return player.vacations.filter(ends_at__gt=now).values_list("ends_at", flat=True).first()


def days_left(player: Player, now: datetime) -> int:
    """A vacation counts in the year that it starts, and a day that is begun is used."""
    taken = player.vacations.filter(starts_at__year=now.year)
    used = sum(math.ceil((it.ends_at - it.starts_at) / timedelta(days=1)) for it in taken)
    return max(0, settings.UNO_VACATION_DAYS - used)


@transaction.atomic(savepoint=False)
def start_vacation(player: Player, days: int) -> None:
    accounts.lock(player)
    now = clock.now()
    if ends_at(player, now):
        raise AlreadyOnVacation
    if days > (left := days_left(player, now)):
        raise Invalid("days", f"You have {left} vacation days left this year.")
    until = now + timedelta(days=days)
    Vacation.objects.create(player=player, starts_at=now, ends_at=until)
    for game, seat in _lock_running_games(player):
        # An earlier vacation may have run out a moment ago, with its timer yet to fire.
        _stop_clock(_restart_clock(game, seat), seat, until)


@transaction.atomic(savepoint=False)
def end_vacation(player: Player) -> None:
    accounts.lock(player)
    now = clock.now()
    player.vacations.filter(ends_at__gt=now).update(ends_at=now)
    for game, seat in _lock_running_games(player):
        _restart_clock(game, seat)


def carry_into(game: Snapshot, player: Player) -> Snapshot:
    """Stop the player's clock in a game that they enter while on vacation."""
    seat = game.seat_of(player)
    until = game.table.rules.vacations and ends_at(player, clock.from_ms(game.now))
    return _stop_clock(game, seat, until) if until and seat is not None else game


def _stop_clock(game: Snapshot, seat: int, until: datetime) -> Snapshot:
    table, move = game.table, Move("start_vacation", until_ms=clock.to_ms(until))
    if not table.rules.vacations or table.seats[seat].state != "playing":
        return game
    return writing.carry_out(game, move, seat, "player").after


def _restart_clock(game: Snapshot, seat: int) -> Snapshot:
    if game.table.seats[seat].state != "vacation":
        return game
    return writing.carry_out(game, Move("end_vacation"), seat, "player").after


def _lock_running_games(player: Player) -> Iterator[tuple[Snapshot, int]]:
    """Lock all of a player's running games, in order against deadlock, and give their seats."""
    running = Game.objects.filter(seats__player=player, status__in=UNFINISHED)
    for game in [lock(game_id) for game_id in running.order_by("pk").values_list("pk", flat=True)]:
        seat = game.seat_of(player)
        if seat is not None and not game.table.over and game.table.seats[seat].playing:
            yield game, seat
