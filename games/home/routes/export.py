from typing import TypedDict

from django.http import StreamingHttpResponse

from players import exporting, limits
from players.authentication import device_of
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.streamed import json_pieces, streamed

ExportJson = TypedDict("ExportJson", exporting.declared_fields())  # type: ignore[misc]


@Route(
    "GET me/export",
    "players",
    {200: ExportJson},
    despite_ban=True,
    lane="downloads",
    rates=[limits.DOWNLOADS],
)
def export_account(request: Request) -> StreamingHttpResponse:
    """Download what is kept about me."""
    return streamed(json_pieces(exporting.export(device_of(request))))
