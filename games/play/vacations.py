"""Stopping a player's clock in all the games that permit it."""

import math
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from games.engine.moves import Move
from games.play.models import Vacation
from games.store import errands, writing
from games.store.lists import unfinished_of
from games.store.models import Errand
from games.store.snapshots import Snapshot
from players import accounts
from players.models import Player
from unoserver.database import clock
from unoserver.refusals import Invalid, Refusal

_DAY = timedelta(days=1)
_FOLLOW = errands.Kind("vacation")


class AlreadyOnVacation(Refusal):
    code = "already_on_vacation"
    detail = "You are on vacation already. End it to start another."


def ends_at(player: Player, now: datetime) -> datetime | None:
    return player.vacations.filter(ends_at__gt=now).values_list("ends_at", flat=True).first()


def days_left(player: Player, now: datetime) -> int:
    """Count the days still to take. A vacation counts in the year that it starts."""
    taken = player.vacations.filter(starts_at__year=now.year)
    return max(0, settings.UNO_VACATION_DAYS - sum(map(_days_used, taken)))


def _days_used(vacation: Vacation) -> int:
    """Count a vacation's days. One that has begun is used."""
    return math.ceil((vacation.ends_at - vacation.starts_at) / _DAY)


def _to_take_up_again(player: Player, now: datetime) -> Vacation | None:
    """Find a vacation that was ended within a day that is still running, and is used already."""
    last = player.vacations.filter(starts_at__year=now.year).order_by("starts_at").last()
    return last if last and now < last.starts_at + _days_used(last) * _DAY else None


@transaction.atomic(savepoint=False)
def start_vacation(player: Player, days: int) -> None:
    accounts.lock(player)
    now = clock.now()
    if ends_at(player, now):
        raise AlreadyOnVacation
    if days > (left := days_left(player, now)):
        raise Invalid("days", f"You have {left} vacation days left this year.")
    until = now + timedelta(days=days)
    vacation = _to_take_up_again(player, now) or Vacation(player=player, starts_at=now)
    vacation.ends_at = until
    vacation.save()
    _tell_games(player)


@transaction.atomic(savepoint=False)
def end_vacation(player: Player) -> None:
    accounts.lock(player)
    now = clock.now()
    if player.vacations.filter(ends_at__gt=now).update(ends_at=now):
        _tell_games(player)


def _tell_games(player: Player) -> None:
    games = unfinished_of(player.id).filter(rules__vacations=True).order_by("act_by", "pk")
    _FOLLOW.add(player, games.values_list("pk", flat=True))
    errands.run_first_of(player)


@_FOLLOW
def _follow(game: Snapshot, errand: Errand) -> None:
    """Make a seat agree with its player's vacation."""
    seat = game.seat_of(errand.player)
    if seat is None or not game.table.seats[seat].playing:
        return
    # The clock stops as of the request, so a late worker costs the player none of their turn.
    asked = min(game.now, max(game.table.at, clock.to_ms(errand.created_at)))
    until = ends_at(errand.player, clock.from_ms(asked + 1))
    if until is None:
        _restart_clock(game, seat)
    elif clock.to_ms(until) != game.table.seats[seat].vacation_until:
        # An earlier vacation may have run out a moment ago, with its timer yet to fire.
        _stop_clock(_restart_clock(game._replace(now=asked), seat), seat, until)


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
