"""A player's totals, and the record between two players. Practice games count in neither."""

from collections.abc import Collection
from typing import Annotated, TypedDict
from uuid import UUID

from games.results.models import HeadToHead, Tally
from players.models import Player
from unoserver.database.prepared import rows

# It locks the players' rows in the order of their ids, so two games that end together cannot
# wait for each other. A player who has no row yet gets one, which locks it as well.
_COUNT = """
    INSERT INTO games_tally AS kept (player_id, won, lost, resigned, undecided)
    SELECT player_id, (result = 'won')::int, (result = 'lost')::int,
        (result = 'resigned')::int, (result = 'undecided')::int
    FROM games_seat WHERE game_id = %(game)s ORDER BY player_id
    ON CONFLICT (player_id) DO UPDATE SET
        won = kept.won + excluded.won, lost = kept.lost + excluded.lost,
        resigned = kept.resigned + excluded.resigned,
        undecided = kept.undecided + excluded.undecided
    RETURNING player_id::text, won + lost + resigned + undecided
"""
_COUNT_BETWEEN = """
    INSERT INTO games_headtohead AS kept (owner_id, player_id, played, won, lost)
    SELECT mine.player_id, theirs.player_id, 1,
        (mine.result = 'won' AND theirs.result <> 'won')::int,
        (mine.result <> 'won' AND theirs.result = 'won')::int
    FROM games_seat mine JOIN games_seat theirs USING (game_id)
    WHERE game_id = %(game)s AND mine.number <> theirs.number
    ON CONFLICT (owner_id, player_id) DO UPDATE SET
        played = kept.played + 1, won = kept.won + excluded.won, lost = kept.lost + excluded.lost
"""


class TallyJson(TypedDict):
    """Finished games, rated or not, apart from practice."""

    played: int
    won: int
    lost: int
    resigned: int
    undecided: Annotated[int, "Nobody won."]


class BetweenJson(TypedDict):
    """The finished games that we both sat in, apart from practice."""

    played: int
    won: Annotated[int, "I won, and they did not."]
    lost: Annotated[int, "They won, and I did not."]
    undecided: Annotated[int, "We both won, or neither did."]


def count(game_id: UUID) -> dict[str, int]:
    """Add the results on a game's seats, and give by id how many games each player now has.

    Their tallies stay locked until the commit.
    """
    played = dict(rows(_COUNT, game=game_id))
    rows(_COUNT_BETWEEN, game=game_id)
    return played


def lock(player: Player) -> None:
    """Keep any game from changing the player's results until the transaction ends."""
    Tally.objects.filter(player=player).select_for_update().first()


def tally_of(player: Player) -> TallyJson:
    kept = Tally.objects.filter(player=player).first() or Tally()
    return {
        "played": kept.won + kept.lost + kept.resigned + kept.undecided,
        "won": kept.won,
        "lost": kept.lost,
        "resigned": kept.resigned,
        "undecided": kept.undecided,
    }


def records_between(player: Player, others: Collection[UUID]) -> dict[UUID, BetweenJson]:
    kept = HeadToHead.objects.filter(owner=player, player__in=others)
    found, never = {it.player_id: it for it in kept}, HeadToHead(played=0, won=0, lost=0)
    return {other: between_json(found.get(other, never)) for other in others}


def between_json(kept: HeadToHead) -> BetweenJson:
    undecided = kept.played - kept.won - kept.lost
    return {"played": kept.played, "won": kept.won, "lost": kept.lost, "undecided": undecided}
