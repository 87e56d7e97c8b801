from typing import Annotated, TypedDict
from uuid import UUID

from games.blocks.models import Block
from games.results.standings import RatingJson, rating_of
from games.results.tallies import BetweenJson, TallyJson, records_between, tally_of
from games.social.models import Friend
from players.authentication import device_of, player_of
from players.fields import player_json
from players.models import Player
from unoserver.refusals import NotFound
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class RelationJson(TypedDict):
    """What this player is to me. It never says what I am to them."""

    friend: bool
    blocked: bool
    record: BetweenJson


class ProfileJson(TypedDict):
    id: str
    username: str
    bot: Annotated[bool, "A program plays this account."]
    rating: Annotated[RatingJson | None, "Null until a first rated game."]
    record: TallyJson
    relation: Annotated[RelationJson | None, "Null for myself, and to a token with a scope."]


@Route("GET players/<id:player_id>", "players", {200: ProfileJson}, scope="read")
def get_profile(request: Request, player_id: UUID) -> ProfileJson:
    """See a player's rating and record."""
    if (player := Player.objects.filter(pk=player_id).first()) is None:
        raise NotFound("There is no such player.")
    me, may_know = player_of(request), device_of(request).scope == "full"
    return {
        **player_json(player),
        "rating": rating_of(player),
        "record": tally_of(player),
        "relation": _relation(me, player) if me != player and may_know else None,
    }


def _relation(me: Player, other: Player) -> RelationJson:
    return {
        "friend": Friend.objects.filter(owner=me, player=other).exists(),
        "blocked": Block.objects.filter(owner=me, player=other).exists(),
        "record": records_between(me, [other.id])[other.id],
    }
