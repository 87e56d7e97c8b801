from uuid import UUID

from rest_framework.response import Response

from games.blocks import blocking
from games.blocks.contacts import ContactJson, ContactsQuery, contact_json, page_of_contacts
from games.blocks.models import Block
from players.authentication import player_of
from unoserver.reading import Json
from unoserver.rest import pages
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class BlockPageJson(pages.Paged):
    results: list[ContactJson]


@Route("GET me/blocks", "people", {200: BlockPageJson}, query=ContactsQuery)
def list_blocks(request: Request, query: Json) -> Response:
    """List the players whom I have blocked."""
    found, cursor = page_of_contacts(Block, player_of(request), query)
    return pages.page(request, [contact_json(it) for it in found], cursor)


@Route("PUT me/blocks/<id:player_id>", "people", {204: None}, refusals={409: "limit_reached"})
def block_player(request: Request, player_id: UUID) -> None:
    """Block a player.

    They are not told. Each of us then finds no table of the other's, and no invitation.
    """
    blocking.block(player_of(request), player_id)


@Route("DELETE me/blocks/<id:player_id>", "people", {204: None})
def unblock_player(request: Request, player_id: UUID) -> None:
    """Unblock a player."""
    blocking.unblock(player_of(request), player_id)
