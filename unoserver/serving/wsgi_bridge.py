"""Calling Django's WSGI handler for an ASGI request."""

import io
import sys
from functools import lru_cache
from typing import Any, NamedTuple

from corsheaders.middleware import CorsMiddleware
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, reset_queries
from django.http import HttpRequest

from unoserver.rest.problems import problem
from unoserver.serving.following import FollowedResponse, Following
from unoserver.serving.proxies import came_by_https

Message = dict[str, Any]
_LONGEST_ORIGIN = 300

_django: Any = get_wsgi_application()
# Nothing here logs queries or has a cache, and a connection is checked before its next request.
request_started.disconnect(reset_queries)
request_finished.disconnect(close_caches)
request_finished.disconnect(close_old_connections)


def environ_of(scope: Message, body: bytes) -> dict[str, Any]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        if name := _key_for(raw_name):
            value = raw_value.decode("latin-1")
            if name in headers:
                value = headers[name] + ("; " if name == "HTTP_COOKIE" else ",") + value
            headers[name] = value
    host, port = scope["server"]
    secure = came_by_https(scope["client"][0], headers)
    return {
        **headers,
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        # Counted, as a chunked request declares no length.
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": "https" if secure else scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


@lru_cache(maxsize=64)
def _key_for(header: bytes) -> str | None:
    # With an underscore, a header could pass for one that a proxy set with a hyphen.
    return None if b"_" in header else "HTTP_" + header.decode("latin-1").upper().replace("-", "_")


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""
    # Django's response, if its body is still to be made, a chunk at a time.
    chunks: Any = None
    following: Following | None = None


def answer_of(response: Any) -> Answer:
    cookies = [("set-cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.lower().encode("latin-1"), value.encode("latin-1"))
        for name, value in (*response.items(), *cookies)
    ]
    if response.streaming:
        return Answer(response.status_code, headers, chunks=response)
    following = response.following if isinstance(response, FollowedResponse) else None
    return Answer(response.status_code, headers, response.content, following=following)


def call_django(environ: dict[str, Any]) -> Answer:
    response = _django(environ, lambda *start: None)
    answer = answer_of(response)
    if not response.streaming:
        response.close()
    return answer


def refusal(scope: Message, status: int, code: str, detail: str) -> Answer:
    """Make a problem document for a request that no view could answer."""
    origin = next((value for name, value in scope["headers"] if name == b"origin"), b"")
    return _refusal(status, code, detail, origin[:_LONGEST_ORIGIN])


# In an overload most requests get one, and making it anew would take time from the rest.
@lru_cache(maxsize=64)
def _refusal(status: int, code: str, detail: str, origin: bytes) -> Answer:
    response = problem(status, code, detail)
    if status == 408:
        response["Connection"] = "close"
    else:
        response["Retry-After"] = "1"
    if origin:
        request = HttpRequest()
        request.path_info, request.META["HTTP_ORIGIN"] = "/api/v1/", origin.decode("latin-1")
        CorsMiddleware(lambda request: response)(request)
    return answer_of(response)
