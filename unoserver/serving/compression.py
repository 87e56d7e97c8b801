"""Gzip for the API's larger answers."""

import gzip
from functools import lru_cache
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip

# A smaller answer fits in one packet anyway.
SMALLEST = 1000

_gzip = GZipMiddleware(lambda request: HttpResponseBase())


def compress(request: HttpRequest, response: Any) -> Any:
    # A compressed size could give a credential away, and a stream must not be held back.
    if response["Cache-Control"] == "no-store":
        return response
    if response.streaming or len(response.content) >= SMALLEST:
        return _gzip.process_response(request, response)
    return response


def is_accepted(environ: dict[str, Any]) -> bool:
    return bool(re_accepts_gzip.search(environ.get("HTTP_ACCEPT_ENCODING", "")))


# The long polls of one game are mostly answered with the same page.
@lru_cache(maxsize=16)
def compressed(page: bytes) -> bytes:
    return gzip.compress(page, compresslevel=6)
