"""Who may sit at which table. `/join`, the lobby and quick match all ask here."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from games.engine.errors import GameFull
from games.engine.lobby import free_seat
from games.engine.words import UNFINISHED
from games.lobby.models import Search
from games.play.models import Vacation
from games.store import lists
from games.store.access import hidden_from
from games.store.models import Game, Invitation
from games.store.snapshots import Snapshot
from players.errors import LimitReached
from players.models import Player
from unoserver.database.clock import Now
from unoserver.refusals import NotAllowed, Refusal


class OnVacation(Refusal):
    code = "on_vacation"
    detail = "Your vacation would stop this game, and quick match deals nobody such a game."


class _Bar(NamedTuple):
    """The games where something keeps a player from sitting down, and what they are told."""

    games: Q
    refusal: Refusal
    yields_to_code: bool = False


def _bars(player: Player) -> list[_Bar]:
    invitation = Invitation.objects.filter(game=OuterRef("pk"), player=player)
    seekers = Search.objects.filter(game=OuterRef("pk"), displaced=False).exclude(player=player)
    is_away = Exists(Vacation.objects.filter(player=player, ends_at__gt=Now()))
    bars = [
        _Bar(
            Q(organiser=player, organiser__isnull=False),
            NotAllowed("You host this game without a seat."),
        ),
        _Bar(
            Q(Exists(invitation.filter(state="removed"))),
            NotAllowed("The host has removed you from this game."),
        ),
        _Bar(
            Q(~Exists(invitation.filter(state="pending")), reserved=True),
            NotAllowed("This is a rematch, and its seats are kept for its players."),
            yields_to_code=True,
        ),
        _Bar(
            ~lists.has_seat_for(player),
            GameFull("The free seats are held for people whom the host has invited."),
            yields_to_code=True,
        ),
        _Bar(
            Q(is_away, lists.HOSTLESS | Q(Exists(seekers)), rules__contains={"vacations": True}),
            OnVacation(),
        ),
    ]
    if player.bot:
        refusal = NotAllowed("Someone at this table has asked to play only people.")
        bars.append(_Bar(Q(Exists(seekers.filter(takes_bots=False))), refusal))
    return bars


def open_tables(player: Player | None) -> QuerySet[Game]:
    """Find the public tables where the player, or with None a newcomer, could sit down."""
    games = Game.objects.filter(visibility="public", free_seats__gt=0, reserved=False)
    if player is None:
        return games.filter(lists.has_seat_for(None))
    return games.exclude(hidden_from(player)).filter(*(~bar.games for bar in _bars(player)))


def seat_for(player: Player, game: Snapshot, has_code: bool = False) -> int:
    """Give the seat that the player would take in a game that they may see, or refuse them."""
    seat = free_seat(game.table)
    bars = [bar for bar in _bars(player) if not (has_code and bar.yields_to_code)]
    first = Case(*(When(bar.games, then=number) for number, bar in enumerate(bars)))
    if (barred := Game.objects.values_list(first, flat=True).get(pk=game.id)) is not None:
        raise bars[barred].refusal
    check_room_for_a_game(player)
    return seat


def check_room_for_a_game(player: Player) -> None:
    """Refuse a game too many. The caller holds the account's lock, so no two can race."""
    if not settings.UNO_RATE_LIMITS:
        return
    seated = lists.unfinished_seats(player.id)
    organised = player.organised.filter(status__in=UNFINISHED)
    if seated.count() + organised.count() >= lists.MOST_OPEN_GAMES:
        raise LimitReached(
            f"You are in {lists.MOST_OPEN_GAMES} unfinished games. Finish one first."
        )
