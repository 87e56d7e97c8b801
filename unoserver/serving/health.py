"""How this process and the service are doing."""

import hmac
from collections.abc import Callable
from pkgutil import resolve_name

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_LATEST

from unoserver.rest.problems import unavailable

View = Callable[[HttpRequest], HttpResponse]


def _in_own_lane(view: View) -> View:
    vars(view)["lane"] = view.__name__
    return view


@_in_own_lane
def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "alive"})


@_in_own_lane
def ready(request: HttpRequest) -> HttpResponse:
    """Say whether a move could be stored. The broker is left out, as moves do not need it."""
    try:
        resolve_name(settings.READINESS_CHECK)()
    except (DatabaseError, InterfaceError):
        return unavailable()
    return JsonResponse({"status": "ready"})


@_in_own_lane
def metrics(request: HttpRequest) -> HttpResponse:
    given, token = request.headers.get("Authorization", ""), settings.UNO_METRICS_TOKEN
    if not token or not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
        raise Http404
    try:
        return HttpResponse(resolve_name(settings.METRICS)(), content_type=CONTENT_TYPE_LATEST)
    except (DatabaseError, InterfaceError):
        return unavailable()
