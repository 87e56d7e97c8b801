"""A request to the API."""

import re
from functools import cached_property

from rest_framework import request

from unoserver.reading import Json
from unoserver.refusals import Invalid
from unoserver.rest.bodies import parse_object
from unoserver.rest.scopes import Scope

_KEY = re.compile(r"[ -~]{1,255}")


class Request(request.Request):
    # The weakest token that its route takes.
    scope_needed: Scope
    # By name, such as `game_id`.
    path_parts: Json

    @cached_property
    def json(self) -> Json:
        """The body as a JSON object, whatever its `Content-Type`.

        `curl -d` calls its JSON a form. With no cookies in the API, reading it anyway is safe.
        """
        return parse_object(self.body)

    def idempotency_key(self) -> str | None:
        key = self.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if key and not _KEY.fullmatch(key):
            raise Invalid("Idempotency-Key", "Must be 1 to 255 ASCII characters.")
        return key or None
