"""How this process and the service are doing. Each view has a lane of its own, by its name."""

import hmac
from functools import partial
from importlib.metadata import version

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, Info, generate_latest

from unoserver.database import readiness
from unoserver.database.prepared import rows
from unoserver.metrics import REGISTRY
from unoserver.rest.problems import unavailable

_FACTS = {
    "uno_database_bytes": ("The database's size.", "pg_database_size(current_database())"),
    "uno_last_backup_timestamp_seconds": (
        "When the last backup was made, or 0.",
        "coalesce(extract(epoch FROM max(made_at)), 0) FROM unoserver_backup WHERE finished",
    ),
}


def _ask(query: str) -> float:
    return float(rows(f"SELECT {query}")[0][0])


Info("uno", "The release.", registry=REGISTRY).info({"version": version("uno-game-server")})
for _name, (_about, _query) in _FACTS.items():
    Gauge(_name, _about, registry=REGISTRY).set_function(partial(_ask, _query))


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
