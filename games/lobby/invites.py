"""A waiting game as it is shown to someone who has been asked to it, or has its code."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from games.engine import words
from games.results.ratings import RatedJson, rated_json
from games.seen.answers import SeatJson
from games.seen.shapes import RulesJson
from games.store.access import Viewer
from games.store.answers import Commitment, game_json
from games.store.models import Invitation
from games.store.snapshots import Snapshot
from players.fields import player_json
from players.models import Player
from players.public import PlayerJson
from unoserver.reading import Time
from unoserver.rest.times import time_json


class SentJson(TypedDict):
    sender: Annotated[PlayerJson | None, "Null with no invitation, or if their account is gone."]
    sent_at: Annotated[Time | None, "Null with no invitation, or if the time was not kept."]


class InviteJson(RatedJson, SentJson):
    id: str
    status: words.Status
    name: str | None
    rules: RulesJson
    practice: bool
    commitment: Commitment
    seats: list[SeatJson]
    host: Annotated[int, "A seat, or -1 if no seat is the host's."]
    organiser: Annotated[PlayerJson | None, "The host, if they have no seat."]
    rematch_of: Annotated[str | None, "The id of the game that it follows."]


def sent_json(invitation: Invitation | None) -> SentJson:
    if invitation is None:
        return {"sender": None, "sent_at": None}
    sender = player_json(invitation.sender) if invitation.sender else None
    return {"sender": sender, "sent_at": time_json(invitation.sent_at)}


def invites_json(player: Player, games: Sequence[Snapshot]) -> list[InviteJson]:
    theirs = Invitation.objects.filter(player=player, state="pending").select_related("sender")
    found = {it.game_id: it for it in theirs.filter(game__in=[game.id for game in games])}
    return [_invite_json(game, found.get(game.id)) for game in games]


def invite_json(player: Player, game: Snapshot) -> InviteJson:
    return invites_json(player, [game])[0]


def _invite_json(game: Snapshot, invitation: Invitation | None) -> InviteJson:
    whole = game_json(game, Viewer(sees_name=True))
    return {
        "id": whole["id"],
        "status": whole["status"],
        "name": whole["name"],
        "rules": whole["rules"],
        "practice": whole["practice"],
        "commitment": whole["commitment"],
        "seats": whole["seats"],
        "host": whole["host"],
        "organiser": whole["organiser"],
        "rematch_of": game.marks.get("rematch_of"),
        **rated_json(game),
        **sent_json(invitation),
    }
