"""Writing an answer's body."""

from typing import Any

import orjson
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request


class AlwaysJson(DefaultContentNegotiation):
    """The API has one format, whatever `Accept` asks for."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class CompactJson(JSONRenderer):
    def render(self, data: Any, *negotiated: Any, **context: Any) -> bytes:
        return b"" if data is None else orjson.dumps(data, option=orjson.OPT_UTC_Z)
