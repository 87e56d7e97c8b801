"""What the routes that can answer 304 share."""

from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from unoserver.rest.requests import Request

HEADERS = (
    OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER),
    OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
)
NOT_MODIFIED = OpenApiResponse(description="Nothing has changed.")


class NotModified(Exception):
    """The client has this tag, so it is answered with a 304."""

    def __init__(self, etag: str) -> None:
        self.etag = etag


def stop_if_known(request: Request, etag: str) -> None:
    known = parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))
    # Compressing an answer makes its tag a weak one.
    if (weak := f"W/{etag.removeprefix('W/')}") in known:
        raise NotModified(weak)
    if etag.removeprefix("W/") in known or "*" in known:
        raise NotModified(etag)
