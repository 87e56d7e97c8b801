"""How this process and the service are doing. Each view has a lane of its own, by its name."""

import hmac

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from unoserver.database import readiness
from unoserver.metrics import REGISTRY
from unoserver.rest.problems import unavailable


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "alive"})


def ready(request: HttpRequest) -> HttpResponse:
    """Say whether a move could be stored. The broker is left out, as moves do not need it."""
    try:
        readiness.check()
    except readiness.WrongVersion as wrong:
        return unavailable(wrong.detail)
    except (DatabaseError, InterfaceError):
        return unavailable()
    return JsonResponse({"status": "ready"})


def metrics(request: HttpRequest) -> HttpResponse:
    given, token = request.headers.get("Authorization", ""), settings.UNO_METRICS_TOKEN
    if not token or not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
        raise Http404
    try:
        return HttpResponse(generate_latest(REGISTRY), content_type=CONTENT_TYPE_LATEST)
    except (DatabaseError, InterfaceError):
        return unavailable()
