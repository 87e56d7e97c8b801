"""The log's files. They need no token, and lie outside the API, where other people's tools look."""

from django.http import HttpRequest, HttpResponse
from django.urls import re_path
from django.views.decorators.http import require_safe

from games.audit.log.tiles import tile_at
from games.evidence.log import reading
from unoserver.database import readiness
from unoserver.refusals import NotFound
from unoserver.rest.problems import handle_exception


@require_safe
def log_file(request: HttpRequest, path: str) -> HttpResponse:
    try:
        readiness.require_version()
        response = _file_at(path)
    except Exception as error:
        if not (refusal := handle_exception(error, None)):
            raise
        response = refusal
    response.setdefault("Cache-Control", "no-store")
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _file_at(path: str) -> HttpResponse:
    if path == "checkpoint":
        return HttpResponse(reading.signed_checkpoint(reading.size()), "text/plain; charset=utf-8")
    if not (content := (tile := tile_at(path)) and reading.content_of(tile)):
        raise NotFound("The log has no such file. /log/checkpoint gives its size.")
    for_good = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(content, "application/octet-stream", headers=for_good)


urlpatterns = [re_path("^(?P<path>.*)$", log_file)]
