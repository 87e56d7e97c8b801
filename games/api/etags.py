"""What the routes that can answer 304 share."""

from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.request import Request

HEADERS = (
    OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER),
    OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
)
NOT_MODIFIED = OpenApiResponse(description="Nothing has changed.")


def as_known(request: Request, etag: str) -> str | None:
    """Give the form in which the client has this tag, if it has it."""
    known = parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))
    # Compressing an answer makes its tag a weak one.
    if f"W/{etag}" in known:
        return f"W/{etag}"
    return etag if etag in known or "*" in known else None
