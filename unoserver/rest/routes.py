"""The one way to declare a route. Its view, its lane and its part of the schema follow from it."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, Protocol, TypeVar

from django.http.response import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter
from rest_framework.authentication import BaseAuthentication
from rest_framework.response import Response

from unoserver.reading import Json, Reader, Shape
from unoserver.rest.idempotency import Repeats
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.scopes import Scope

Handler = TypeVar("Handler", bound=Callable[..., Any])

# By path, and then by method.
ROUTES: dict[str, dict[str, "Route"]] = {}

_NO_FIELDS = Shape("Nothing", {})


class Guard(Protocol):
    """Decides whether a request may change the account, once its input has been read."""

    @property
    def codes(self) -> str:
        """The codes of the 403s that it can give."""

    def __call__(self, request: Request, given: Json) -> None:
        """Refuse the request, or let it pass. `given` is what the route's function will get."""


@dataclass(eq=False)
class Route:
    """A decorator for the function that answers one method at one path.

    The function is given the request and the path's parts, and `body` and `query` if they are
    declared. It returns the answer's JSON, or a response. In the schema, its name is the
    `operationId`, its docstring's first line the summary, and the rest the description.
    """

    # Such as `POST games/<id:game_id>/join`.
    address: str
    tag: str
    # By status, a `TypedDict`, None or an `OpenApiResponse`. The first is the function's own.
    answers: Mapping[Any, Any]
    body: Reader[Json] | None = None
    query: type[Query] | None = None
    headers: Sequence[OpenApiParameter] = ()
    # Codes by status, besides those that follow from the other fields.
    refusals: Mapping[int, str] = field(default_factory=dict)
    # Bodies by title, for `/docs`. `<words in brackets>` stand for what only the reader has.
    examples: Mapping[str, Json] | None = None
    signed_in: bool = True
    # In place of the usual check of a token.
    authentication: type[BaseAuthentication] | None = None
    # The weakest token that may use it.
    scope: Scope = "full"
    # For a route that changes the account. It is counted by its token, and not among the moves.
    guard: Guard | None = None
    # Whether a banned player may use it.
    despite_ban: bool = False
    # The threads that run it.
    lane: Literal["play", "general", "downloads"] = "general"
    # Each counts the request first, outside any transaction, so that a refused one counts too.
    rates: Sequence[Callable[[Request], None]] = ()
    # For a POST, unless doing it twice is harmless.
    repeats: Repeats | None = None

    def __call__(self, handler: Handler) -> Handler:
        self.handler = handler
        self.name = re.sub("_(.)", lambda it: it[1].upper(), handler.__name__)
        self.summary, _, self.description = (inspect.getdoc(handler) or "").partition("\n\n")
        self.method, self.path = self.address.split()
        ROUTES.setdefault(self.path, {})[self.method] = self
        return handler

    @cached_property
    def query_names(self) -> frozenset[str]:
        return frozenset(self.query().fields if self.query else ())

    def answer(self, request: Request, **from_path: Any) -> HttpResponseBase:
        for count in self.rates:
            count(request)
        act = partial(self._act, request, **from_path)
        answer = self.repeats.answer(request, act) if self.repeats else act()
        if isinstance(answer, HttpResponseBase):
            return answer
        status = next(iter(self.answers))
        return Response(None if self.answers[status] is None else answer, status)

    def _act(self, request: Request, **given: Any) -> Any:
        if self.query:
            given["query"] = self.query.read(request)
        if self.body:
            given["body"] = self.body(request.json, "")
        elif self.method == "POST":
            _NO_FIELDS(request.json)
        if self.guard:
            self.guard(request, given)
        return self.handler(request, **given)
