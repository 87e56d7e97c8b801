"""A waiting game as it is shown to someone who might sit down in it."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from games.engine import words
from games.lobby import admission
from games.results.ratings import RatedJson, rated_json
from games.seen.answers import SeatJson
from games.seen.shapes import RulesJson
from games.store.access import Viewer, is_invited
from games.store.answers import Commitment, game_json
from games.store.models import Invitation
from games.store.snapshots import Snapshot
from players.fields import player_json
from players.models import Player
from players.public import PlayerJson
from unoserver.reading import Time
from unoserver.refusals import Refusal
from unoserver.rest.schema import ERROR_CODE
from unoserver.rest.times import time_json


class SentJson(TypedDict):
    sender: Annotated[PlayerJson | None, "Null with no invitation, or if their account is gone."]
    sent_at: Annotated[Time | None, "Null with no invitation, or if the time was not kept."]


class AdmissionJson(TypedDict):
    possible: Annotated[bool, "I have a seat, or `joinGame` would give me one."]
    code: Annotated[str | None, "That of the refusal that it would give.", ERROR_CODE]
    detail: str | None
    invited: Annotated[bool, "I have an invitation to answer."]
    moved_to: Annotated[str | None, "The table to which quick match moved my search from here."]


class FollowsJson(TypedDict):
    rematch_of: Annotated[str | None, "The id of the game of which this is a rematch."]


class InviteJson(RatedJson, SentJson, FollowsJson):
    id: str
    status: words.Status
    name: str | None
    rules: RulesJson
    practice: bool
    commitment: Commitment
    seats: list[SeatJson]
    host: Annotated[int, "A seat, or -1 if no seat is the host's."]
    organiser: Annotated[PlayerJson | None, "The host, if they have no seat."]
    admission: NotRequired[Annotated[AdmissionJson, "Only from `getInvite`, given its code."]]


def follows_json(game: Snapshot) -> FollowsJson:
    return {"rematch_of": game.marks.get("rematch_of")}


def admission_json(player: Player, game: Snapshot, has_code: bool = False) -> AdmissionJson:
    code = detail = None
    try:
        if game.seat_of(player) is None:
            admission.seat_for(player, game, has_code)
    except Refusal as refusal:
        code, detail = refusal.code, refusal.detail
    moved = player.searches.filter(moved_from=game.id, displaced=False).first()
    return {
        "possible": code is None,
        "code": code,
        "detail": detail,
        "invited": is_invited(player, game),
        "moved_to": str(moved.game_id) if moved else None,
    }


def sent_json(invitation: Invitation | None) -> SentJson:
    if invitation is None:
        return {"sender": None, "sent_at": None}
    sender = invitation.sender
    shown = player_json(sender) if sender and not sender.deleted else None
    return {"sender": shown, "sent_at": time_json(invitation.sent_at)}


def invites_json(player: Player, games: Sequence[Snapshot]) -> list[InviteJson]:
    theirs = Invitation.objects.filter(player=player, state="pending").select_related("sender")
    found = {it.game_id: it for it in theirs.filter(game__in=[game.id for game in games])}
    return [_invite_json(game, found.get(game.id)) for game in games]


def invite_json(player: Player, game: Snapshot) -> InviteJson:
    return invites_json(player, [game])[0]


def _invite_json(game: Snapshot, invitation: Invitation | None) -> InviteJson:
    whole = game_json(game, Viewer(sees_name=True))
    rated, sent = rated_json(game), sent_json(invitation)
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
        "rematch_of": follows_json(game)["rematch_of"],
        "will_be_rated": rated["will_be_rated"],
        "unrated_because": rated["unrated_because"],
        "sender": sent["sender"],
        "sent_at": sent["sent_at"],
    }
