"""The API pays for none of the middleware that the admin and other pages need."""

import logging
import re
import time
from collections.abc import Callable
from random import randbytes
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.csrf import CsrfViewMiddleware
from django.middleware.security import SecurityMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from unoserver.callers import being_answered
from unoserver.logs import request_id, route_of
from unoserver.rest.problems import wrong_host
from unoserver.serving.compression import compress

logger = logging.getLogger("unoserver.requests")

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
# A monitor reaches each process by its own address, which no setting lists.
_FOR_MONITORS = ("/healthz", "/readyz", "/metrics")

Handler = Callable[[HttpRequest], HttpResponseBase]

_FOR_PAGES: tuple[Any, ...] = (
    SecurityMiddleware,
    WhiteNoiseMiddleware,
    SessionMiddleware,
    # This sets the cookie. The check is made by `csrf_protect`, which every admin view has.
    CsrfViewMiddleware,
    AuthenticationMiddleware,
    MessageMiddleware,
    XFrameOptionsMiddleware,
)


def logged(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        given, started = request.META.get("HTTP_X_REQUEST_ID", ""), time.monotonic()
        # It stays set, since Django logs a failure only after the middleware has returned.
        request_id.set(its_id := given if _REQUEST_ID.fullmatch(given) else randbytes(8).hex())
        response = get_response(request)
        response["X-Request-Id"] = its_id
        facts = {
            "route": route_of(request),
            "status": response.status_code,
            "ms": round((time.monotonic() - started) * 1000),
        }
        logger.info("%s", request.method, extra={"facts": facts})
        return response

    return handle


def public_address(get_response: Handler) -> Handler:
    """Answer only to the allowed hosts, and keep a cookie that was set over HTTPS to HTTPS."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if settings.ALLOWED_HOSTS != ["*"] and request.path_info.rstrip("/") not in _FOR_MONITORS:
            try:
                request.get_host()
            except DisallowedHost:
                return wrong_host()
        response = get_response(request)
        if response.cookies and request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return handle


def api_or_pages(get_response: Handler) -> Handler:
    pages = get_response
    for layer in reversed(_FOR_PAGES):
        pages = layer(pages)

    def handle(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/api/"):
            return pages(request)
        request.path_info = request.path_info.rstrip("/")
        being_answered.set(request)
        try:
            response = get_response(request)
        finally:
            being_answered.set(None)
        response.setdefault("Cache-Control", "private, no-cache")
        response["X-Content-Type-Options"] = "nosniff"
        return compress(request, response)  # type: ignore[no-any-return]

    return handle
