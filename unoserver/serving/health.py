"""How this process and the service are doing."""

import hmac
from pkgutil import resolve_name

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_LATEST

from unoserver.rest.problems import unavailable


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "alive"})


def ready(request: HttpRequest) -> HttpResponse:
    """The broker is left out: without it people can still move, and bots catch up later."""
    try:
        resolve_name(settings.READINESS_CHECK)()
    except (DatabaseError, InterfaceError):
        return unavailable()
    return JsonResponse({"status": "ready"})


def metrics(request: HttpRequest) -> HttpResponse:
    given, token = request.headers.get("Authorization", ""), settings.UNO_METRICS_TOKEN
    if not token or not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
        raise Http404
    try:
        return HttpResponse(resolve_name(settings.METRICS)(), content_type=CONTENT_TYPE_LATEST)
    except (DatabaseError, InterfaceError):
        return unavailable()
