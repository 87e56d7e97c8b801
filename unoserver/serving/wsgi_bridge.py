"""Calling Django's WSGI handler for an ASGI request."""

import io
import os
import sys
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, reset_queries

Message = dict[str, Any]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unoserver.settings")
_django = get_wsgi_application()
# Nothing here logs queries or has a cache, and a connection is checked before its next request.
request_started.disconnect(reset_queries)
request_finished.disconnect(close_caches)
request_finished.disconnect(close_old_connections)


def environ_of(scope: Message, body: bytes) -> dict[str, Any]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        # With an underscore, a header could pass for one that a proxy set with a hyphen.
        if b"_" not in raw_name:
            name = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_")
            joint = "; " if name == "HTTP_COOKIE" else ","
            value = raw_value.decode("latin-1")
            headers[name] = headers[name] + joint + value if name in headers else value
    host, port = scope["server"]
    # Behind a proxy that ends TLS, links and the admin's check of its origin need the real scheme.
    secure = headers.get("HTTP_X_FORWARDED_PROTO") == "https" and any(
        ip_address(scope["client"][0]) in proxy for proxy in settings.UNO_TRUSTED_PROXIES
    )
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


def call_django(environ: dict[str, Any]) -> tuple[Message, Any]:
    start: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]

    response: Any = _django(environ, start_response)
    if response.streaming:
        return start, response
    try:
        return start, b"".join(response)
    finally:
        response.close()
        _untie(response)


def _untie(response: Any) -> None:
    """DRF's view, request and response hold each other, and would pile up until a collection."""
    if context := vars(response).pop("renderer_context", None):
        vars(context["view"]).clear()
        context["request"].parser_context.clear()
