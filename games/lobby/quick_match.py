"""Seating a player at a public table that suits them, or opening one that has no host."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import chain
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import BooleanField, Exists, Func, OuterRef, Q, QuerySet

from games.engine.moves import Move
from games.engine.rules import Rules, read_new_rules
from games.engine.setup import Setup
from games.engine.words import Maker
from games.lobby import admission
from games.lobby.models import Search
from games.lobby.tables import create_game, promise_if_in_time, sit_down
from games.play import vacations
from games.results.conduct import FAIR_WAIT_TURNS
from games.store import writing
from games.store.lists import HOSTLESS, unfinished_of
from games.store.models import Game, Seat
from games.store.models.game import PLAYED_BY
from games.store.snapshots import Snapshot, load, lock
from games.store.writing import Details
from players import accounts, sanctions
from players.errors import LimitReached
from players.models import Player
from unoserver.database import clock
from unoserver.database.locks import lock_text
from unoserver.reading import Json

# For this long after a deal, asking again is taken for a second tap.
SAME_SEARCH_FOR = timedelta(seconds=10)
_MOST_TRIED = 5


class Wish(NamedTuple):
    rules: Rules
    seats: int
    takes_bots: bool
    # Of entropy. A search that a worker carries on has none, and its player promises anew.
    promise: str | None = None

    @property
    def played_by(self) -> Json:
        return {
            name: it for name, it in self.rules.as_recorded().items() if name != "expiry_seconds"
        }

    @property
    def patience(self) -> int:
        """Seconds for which a table is offered. Whoever has waited for longer may have gone."""
        longest = read_new_rules({}).expiry_seconds or 0
        return min(longest, FAIR_WAIT_TURNS * self.rules.turn_seconds)

    def among(self, games: QuerySet[Game]) -> QuerySet[Game]:
        return games.alias(played_by=PLAYED_BY).filter(size=self.seats, played_by=self.played_by)


@transaction.atomic(savepoint=False)
def find_seat(player: Player, wish: Wish, by: Maker = "player") -> Snapshot:
    """Give the player's seat at a suitable table. Asking again gives the same."""
    player = accounts.lock(player)
    if wish.rules.vacations and vacations.ends_at(player, clock.now()):
        raise admission.OnVacation
    # Those who look for the same kind of table at once take turns, and so fill the same one.
    lock_text(f"quick match {wish.seats} {sorted(wish.played_by.items())}")
    game = _found_before(player, wish) or _find(player, wish, by)
    game = promise_if_in_time(game, player, wish.promise)
    dealt = {"dealt_at": clock.from_ms(game.now)} if game.table.round else {}
    said = {"takes_bots": wish.takes_bots, "displaced": False}
    Search.objects.update_or_create(
        game_id=game.id, player=player, defaults=said, create_defaults={**said, **dealt}
    )
    return game


@transaction.atomic
def resume(player_id: UUID, game_id: UUID) -> None:
    """Find another table for a search that lost this one, if its player can still take a seat."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    search = Search.objects.filter(player=player_id, game=game_id, displaced=True).first()
    if player is None or search is None:
        return
    table = load(game_id).table
    search.delete()
    if not sanctions.is_banned(player):
        with suppress(LimitReached, admission.OnVacation), transaction.atomic():
            wish = Wish(table.rules, len(table.seats), search.takes_bots)
            found = find_seat(player, wish, "system")
            player.searches.filter(game=found.id).update(moved_from=game_id)


def _found_before(player: Player, wish: Wish) -> Snapshot | None:
    """Give the table where the same search waits, or the game that it has only just been dealt."""
    same = player.searches.filter(game__in=wish.among(Game.objects.filter(searches__player=player)))
    current = same.filter(Q(dealt_at=None) | Q(dealt_at__gt=clock.now() - SAME_SEARCH_FOR))
    for game_id in current.order_by("game").values_list("game", flat=True):
        game = lock(game_id)
        seat = game.seat_of(player)
        if seat is None or game.table.over or not game.table.seats[seat].playing:
            continue
        has_bot = any(it.bot for number, it in game.people.items() if number != seat)
        if not game.table.is_open or wish.takes_bots or not has_bot:
            return game
        # They have changed their mind about bot accounts.
        writing.carry_out(game, Move("leave"), seat, "player")
    # This search takes the place of one that a worker was to carry on.
    same.filter(displaced=True).delete()
    return None


def _find(player: Player, wish: Wish, by: Maker) -> Snapshot:
    tables = _suitable(player, wish)
    if by == "system":
        # The server seats people only where there is no host, who could throw them out again.
        tables = tables.filter(HOSTLESS)
    mine = wish.among(unfinished_of(player.id).filter(status="waiting", visibility="public"))
    for game_id in chain(_fullest(mine), _fullest(tables)):
        game = lock(game_id)
        # Their own table may not suit, and someone from the lobby may have just changed any.
        if not tables.filter(pk=game_id).exists():
            continue
        if game.seat_of(player) is not None:
            return game
        return sit_down(game, admission.seat_for(player, game), player, by, promise=wish.promise)
    rules = replace(wish.rules, expiry_seconds=wish.patience)
    setup = Setup(wish.seats, rules=rules, hosted_by="nobody")
    return create_game(player, setup, Details("public"), by, wish.promise)


def _fullest(tables: QuerySet[Game]) -> Iterable[UUID]:
    """Give a few of the tables, in the order of the index `game_to_match`."""
    in_order = tables.order_by("free_seats", "created_at", "id")
    return in_order.values_list("pk", flat=True)[:_MOST_TRIED]


def _suitable(player: Player, wish: Wish) -> QuerySet[Game]:
    tables = wish.among(admission.open_tables(player)).filter(
        ~Q(wants_rating=False),
        state__start="when_full",
        state__practice=False,
        created_at__gt=clock.now() - timedelta(seconds=wish.patience),
    )
    # A table with one of the server's bots was set up by its host for another kind of game.
    tables = tables.exclude(_has_seat('@.bot != null || @.state == "vacation"'))
    others = Seat.objects.filter(game=OuterRef("pk")).exclude(player=player)
    if not wish.takes_bots:
        tables = tables.exclude(Exists(others.filter(player__bot=True)))
    if player.bot:
        willing = Search.objects.filter(game=OuterRef("game"), player=OuterRef("player"))
        tables = tables.exclude(Exists(others.exclude(Exists(willing.filter(takes_bots=True)))))
    return tables


def _has_seat(condition: str) -> Func:
    template = f"(%(expressions)s @? '$.seats[*] ? ({condition})')"
    return Func("state", template=template, output_field=BooleanField())
