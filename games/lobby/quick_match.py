"""Seating a player at a public table that suits them, or opening one."""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import BooleanField, Exists, Func, JSONField, OuterRef, QuerySet

from games.engine.rules import Rules, read_new_rules
from games.engine.setup import setup_of
from games.lobby.public_tables import open_tables
from games.lobby.tables import create_game, join_game
from games.results.conduct import FAIR_WAIT_TURNS
from games.store.models import Game, Seat
from games.store.snapshots import Snapshot, lock
from players import accounts
from players.models import Player
from unoserver.database import clock
from unoserver.database.locks import lock_text

_MOST_TRIED = 5


class _PlayedBy(Func):
    """The stored rules, less what makes no difference once the cards are dealt."""

    template = "(%(expressions)s - 'expiry_seconds' - 'version')"
    output_field = JSONField()


@transaction.atomic(savepoint=False)
def quick_match(player: Player, preset: str, seats: int, takes_bots: bool) -> Snapshot:
    """Give the player's seat at a suitable table. Asking again while it waits gives the same."""
    rules = read_new_rules({}, preset)
    # Whoever has waited for longer may have gone, and the others would then wait for them.
    patience = min(rules.expiry_seconds or 0, FAIR_WAIT_TURNS * rules.turn_seconds)
    setup = setup_of({"seats": seats, "rules": replace(rules, expiry_seconds=patience)})
    player = accounts.lock(player)
    # Those who look for the same kind of table at once take turns, and so fill the same one.
    lock_text(f"quick match {preset} {seats}")
    tables = _suitable(player, rules, seats, takes_bots)
    tables = tables.filter(created_at__gt=clock.now() - timedelta(seconds=patience))
    mine = Exists(Seat.objects.filter(game=OuterRef("pk"), player=player))
    has_absentee = _has_seat('@.state == "vacation"')
    best = tables.order_by(mine.desc(), has_absentee, "free_seats", "created_at", "id")
    tried = best.values_list("pk", flat=True)[:_MOST_TRIED]
    seated = (_sit_down(player, game_id, tables) for game_id in tried)
    game = next(filter(None, seated), None) or create_game(player, setup, "public")
    player.seats.filter(game=game.id).update(takes_bots=takes_bots)
    return game


def _suitable(player: Player, rules: Rules, seats: int, takes_bots: bool) -> QuerySet[Game]:
    wanted = {name: it for name, it in rules.as_recorded().items() if name != "expiry_seconds"}
    tables = open_tables(player, seats).alias(played_by=_PlayedBy("rules"))
    tables = tables.filter(played_by=wanted, state__start="when_full", state__practice=False)
    # A table with one of the server's bots was set up by its host for another kind of game.
    tables = tables.exclude(_has_seat("@.bot != null"))
    others = Seat.objects.filter(game=OuterRef("pk")).exclude(player=player)
    if not takes_bots:
        tables = tables.exclude(Exists(others.filter(player__bot=True)))
    if player.bot:
        tables = tables.exclude(Exists(others.filter(takes_bots=False)))
    return tables


def _has_seat(condition: str) -> Func:
    template = f"(%(expressions)s @? '$.seats[*] ? ({condition})')"
    return Func("state", template=template, output_field=BooleanField())


def _sit_down(player: Player, game_id: UUID, tables: QuerySet[Game]) -> Snapshot | None:
    """Take a seat, unless someone who came from the lobby has just changed the table."""
    lock(game_id)
    if not tables.filter(pk=game_id).exists():
        return None
    return join_game(player, game_id, None, None)
