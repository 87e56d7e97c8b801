from uuid import UUID

from rest_framework.response import Response

from games.blocks.contacts import ContactJson, ContactsQuery, contact_json, page_of_contacts
from games.results.tallies import BetweenJson, records_between
from games.social import friends
from games.social.models import Friend
from players.authentication import player_of
from unoserver.reading import Json
from unoserver.rest import pages
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class FriendJson(ContactJson):
    record: BetweenJson


class FriendPageJson(pages.Paged):
    results: list[FriendJson]


@Route("GET me/friends", "people", {200: FriendPageJson}, query=ContactsQuery)
def list_friends(request: Request, query: Json) -> Response:
    """List my friends, the newest first."""
    found, cursor = page_of_contacts(Friend, player_of(request), query)
    records = records_between(player_of(request), [it.player_id for it in found])
    results = [{**contact_json(it), "record": records[it.player_id]} for it in found]
    return pages.page(request, results, cursor)


@Route(
    "PUT me/friends/<id:player_id>",
    "people",
    {204: None},
    refusals={403: "not_allowed", 409: "limit_reached"},
)
def add_friend(request: Request, player_id: UUID) -> None:
    """Add a friend.

    The list is my own. They are neither asked nor told.
    """
    friends.befriend(player_of(request), player_id)


@Route("DELETE me/friends/<id:player_id>", "people", {204: None})
def remove_friend(request: Request, player_id: UUID) -> None:
    """Remove a friend."""
    friends.unfriend(player_of(request), player_id)
