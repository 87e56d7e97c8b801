"""A request to the API."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from rest_framework import request

from unoserver.reading import Json
from unoserver.refusals import Invalid
from unoserver.rest.bodies import parse_object

if TYPE_CHECKING:
    from unoserver.rest.routes import Route

_KEY = re.compile(r"[ -~]{1,255}")


class Request(request.Request):
    # None if its path has no route for its method.
    route: "Route | None"
    # By name, such as `game_id`.
    path_parts: Json

    @cached_property
    def json(self) -> Json:
        """The body as a JSON object, whatever its `Content-Type`.

        `curl -d` calls its JSON a form. No cookie stands in for a token, so reading it is safe.
        """
        return parse_object(self.body)

    def idempotency_key(self) -> str | None:
        key = self.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if key and not _KEY.fullmatch(key):
            raise Invalid("Idempotency-Key", "Must be 1 to 255 ASCII characters.")
        return key or None
