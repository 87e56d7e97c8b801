"""The part of a player's export that is about other people, ratings and moderation."""

from typing import Annotated, TypedDict, get_args

from django.db.models import QuerySet

from games.api.contacts import ContactJson, contact_json
from games.api.reports import ReportJson, report_json
from games.api.standings import RatingJson, rating_json
from games.models import Block, Friend, Invitation, ModeratorAction, Rating, Report
from games.models.moderation import Action
from games.services.invitations import ARRIVED
from players.models import Player
from unoserver.rest.fields import one_of
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time


class KeptInvitationJson(TypedDict):
    game: str
    player: Annotated[str, "The id of the player who was invited."]
    state: Annotated[str, one_of([*ARRIVED, "withdrawn", "removed"])]


class KeptResultJson(TypedDict):
    game: str
    result: Annotated[str, one_of(["won", "lost", "resigned", "undecided"])]
    rated_place: Annotated[int | None, "Null unless the game was rated as a contest for me."]


class ComplaintJson(TypedDict):
    """A report about me, without whatever would tell who made it."""

    reason: str
    day: str
    closed: bool


class SanctionJson(TypedDict):
    action: Annotated[str, one_of(get_args(Action))]
    at: Time
    change: str
    reason: str


class PeopleExport(TypedDict):
    rating: RatingJson | None
    game_results: list[KeptResultJson]
    friends: list[ContactJson]
    blocks: list[ContactJson]
    invitations_received: list[KeptInvitationJson]
    invitations_sent: list[KeptInvitationJson]
    reports_made: list[ReportJson]
    reports_about_me: list[ComplaintJson]
    moderation: Annotated[list[SanctionJson], "What moderators have done about me."]


def people_export(player: Player) -> PeopleExport:
    """Gather what is kept about the player's dealings with others.

    Others' blocks and friends are their own, and so is an invitation that a block withheld.
    """
    rating = Rating.objects.filter(player=player).first()
    friends, blocks = (
        [contact_json(it) for it in rows.filter(owner=player).select_related("player")]
        for rows in (Friend.objects.order_by("created_at"), Block.objects.order_by("created_at"))
    )
    reports = Report.objects.order_by("created_at")
    # A note on closing a report is about the reporter too.
    measures = ModeratorAction.objects.filter(player=player).exclude(action="close_report")
    return {
        "rating": rating_json(rating) if rating else None,
        "game_results": [
            {"game": str(it.game_id), "result": it.result, "rated_place": it.rated_place}
            for it in player.seats.exclude(result="").order_by("game")
        ],
        "friends": friends,
        "blocks": blocks,
        "invitations_received": _invitations(invitations_to(player)),
        "invitations_sent": _invitations(Invitation.objects.filter(sender=player)),
        "reports_made": [report_json(it) for it in reports.filter(reporter=player)],
        "reports_about_me": [
            {"reason": it.reason, "day": f"{it.created_at:%Y-%m-%d}", "closed": bool(it.closed_at)}
            for it in reports.filter(player=player)
        ],
        "moderation": [
            {"action": it.action, "at": time_json(it.at), "change": it.change, "reason": it.reason}
            for it in measures.order_by("pk")
        ],
    }


def invitations_to(player: Player) -> QuerySet[Invitation]:
    return Invitation.objects.filter(player=player, state__in=[*ARRIVED, "removed"])


def _invitations(found: QuerySet[Invitation]) -> list[KeptInvitationJson]:
    return [
        {"game": str(it.game_id), "player": str(it.player_id), "state": it.state_at_the_table}
        for it in found.order_by("game", "player")
    ]
