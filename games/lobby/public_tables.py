"""The public games: those with a free seat, and those that can be watched."""

from collections import Counter

from django.db.models import QuerySet

from games.engine.table import HOST
from games.lobby.admission import open_tables
from games.store.access import hidden_from
from games.store.lists import Page, Place, page_of
from games.store.models import Game
from players.models import Player
from unoserver.database.clock import from_ms, to_ms

# The most tables that one host has on the first page of the lobby.
LOBBY_PLACES_EACH = 3


def watchable(limit: int, cursor: Place | None, player: Player | None) -> Page:
    """List the public games that are being played, the newest first."""
    games = Game.objects.filter(visibility="public", status="active")
    shown = games.exclude(hidden_from(player)) if player else games
    return page_of(_newest(shown, 0, cursor, limit + 1), limit)


def list_lobby(
    limit: int,
    cursor: Place | None = None,
    seats: int | None = None,
    min_turn_seconds: int | None = None,
    max_turn_seconds: int | None = None,
    player: Player | None = None,
) -> Page:
    """List public games where `player` could sit: the newest first, and the surplus last."""
    games = open_tables(player)
    if seats:
        games = games.filter(size=seats)
    if min_turn_seconds:
        games = games.filter(rules__turn_seconds__gte=min_turn_seconds)
    if max_turn_seconds:
        games = games.filter(rules__turn_seconds__lte=max_turn_seconds)
    places: list[Place] = []
    for rank, part in enumerate([games.filter(surplus=None), games.filter(surplus__isnull=False)]):
        if len(places) <= limit and (cursor is None or cursor.rank <= rank):
            places += _newest(part, rank, cursor, limit + 1 - len(places))
    page = page_of(places, limit)
    return page if cursor else _cut_at_a_crowd(page, places)


def _newest(games: QuerySet[Game], rank: int, after: Place | None, most: int) -> list[Place]:
    if after and after.rank == rank:
        made = from_ms(after.moment)
        games = games.filter(created_at__lte=made).exclude(created_at=made, id__gte=after.game_id)
    newest = games.order_by("-created_at", "-id").values_list("created_at", "id")
    return [Place(rank, to_ms(made), pk) for made, pk in newest[:most]]


def _cut_at_a_crowd(page: Page, places: list[Place]) -> Page:
    """End the page before the first game that would give its host one place too many."""
    shown: Counter[object] = Counter()
    for index, game in enumerate(page.games):
        # A table with no host counts for whoever opened it, while they stay.
        shown[host := game.host or game.people.get(HOST) or game.id] += 1
        if shown[host] > LOBBY_PLACES_EACH:
            last = page.games[index - 1].id
            return Page(page.games[:index], next(it for it in places if it.game_id == last))
    return page
