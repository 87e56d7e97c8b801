"""Naming the query parameters that a route does not take. They are accepted, and do nothing."""

from collections.abc import Collection
from urllib.parse import parse_qsl, quote

from django.http import HttpRequest
from django.http.response import HttpResponseBase

HEADER = "X-Ignored-Parameters"
_MOST_NAMED, _LONGEST = 10, 40


def name_ignored_parameters(
    request: HttpRequest, response: HttpResponseBase, known: Collection[str]
) -> None:
    if not (query := request.META.get("QUERY_STRING")):
        return
    given = dict(parse_qsl(query, keep_blank_values=True))
    # Percent-encoded, since the names are the client's own text.
    if ignored := [quote(it[:_LONGEST], safe="") for it in given if it and it not in known]:
        response[HEADER] = ", ".join(ignored[:_MOST_NAMED])
