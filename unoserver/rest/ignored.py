"""Naming the query parameters that a route does not take. They are accepted, and do nothing."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, quote

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter

HEADER = "X-Ignored-Parameters"
_MOST_NAMED, _LONGEST = 10, 40


def query_names(parameters: Iterable[Any]) -> frozenset[str]:
    """Pick the names of the query's parameters out of all that an operation declares."""
    names: set[str] = set()
    for it in parameters:
        if not isinstance(it, OpenApiParameter):
            names.update(it().fields)
        elif it.location == OpenApiParameter.QUERY:
            names.add(it.name)
    return frozenset(names)


def name_ignored_parameters(request: HttpRequest, response: HttpResponseBase) -> None:
    if not (query := request.META.get("QUERY_STRING")) or not request.resolver_match:
        return
    view = getattr(request.resolver_match.func, "cls", None)
    method = "get" if request.method == "HEAD" else str(request.method).lower()
    if (known := getattr(getattr(view, method, None), "query_names", None)) is None:
        return
    given = dict(parse_qsl(query, keep_blank_values=True))
    # Percent-encoded, since the names are the client's own text.
    if ignored := [quote(it[:_LONGEST], safe="") for it in given if it and it not in known]:
        response[HEADER] = ", ".join(ignored[:_MOST_NAMED])
