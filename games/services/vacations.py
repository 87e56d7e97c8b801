"""Stopping a player's clock in all the games that permit it."""

from datetime import datetime, timedelta

from django.db import transaction

from games.engine.errors import Invalid
from games.engine.moves import Move
from games.errors import AlreadyOnVacation
from games.models import Vacation, clock
from games.selectors import vacations
from games.selectors.snapshots import Snapshot
from games.services import store
from players import services as accounts
from players.models import Player


@transaction.atomic(savepoint=False)
def start_vacation(player: Player, days: int) -> None:
    accounts.lock(player)
    now = clock.now()
    if vacations.ends_at(player, now):
        raise AlreadyOnVacation
    if days > (left := vacations.days_left(player, now)):
        raise Invalid("days", f"You have {left} vacation days left this year.")
    until = now + timedelta(days=days)
    Vacation.objects.create(player=player, starts_at=now, ends_at=until)
    for game, seat in store.lock_running_games(player):
        # An earlier vacation may have run out a moment ago, with its timer yet to fire.
        _stop_clock(_restart_clock(game, seat), seat, until)


@transaction.atomic(savepoint=False)
def end_vacation(player: Player) -> None:
    accounts.lock(player)
    now = clock.now()
    player.vacations.filter(ends_at__gt=now).update(ends_at=now)
    for game, seat in store.lock_running_games(player):
        _restart_clock(game, seat)


def carry_into(game: Snapshot, player: Player) -> Snapshot:
    """Stop the player's clock in a game that they enter while on vacation."""
    seat = game.seat_of(player)
    until = game.table.rules.vacations and vacations.ends_at(player, clock.from_ms(game.now))
    return _stop_clock(game, seat, until) if until and seat is not None else game


def _stop_clock(game: Snapshot, seat: int, until: datetime) -> Snapshot:
    table, move = game.table, Move("start_vacation", until_ms=clock.to_ms(until))
    if not table.rules.vacations or table.seats[seat].state != "playing":
        return game
    return store.carry_out(game, move, seat, "player").after


def _restart_clock(game: Snapshot, seat: int) -> Snapshot:
    if game.table.seats[seat].state != "vacation":
        return game
    return store.carry_out(game, Move("end_vacation"), seat, "player").after
