"""The link in every digest. It needs no sign-in and no JavaScript."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.notifications import subscriptions
from games.web.assets import current_assets

_POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'"


@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, code: str) -> HttpResponse:
    """Show the button that unsubscribes, or act on it.

    Only a POST acts, since programs open the links in a mail. It never redirects (RFC 8058).
    """
    found = subscriptions.with_code(code)
    if request.method == "POST":
        subscriptions.unsubscribe(found)
    subscription = found.first()
    context = {
        "app": settings.UNO_APP_NAME,
        "version": current_assets().version,
        "subscription": subscription,
    }
    response = render(
        request, "games/unsubscribe.html", context, status=200 if subscription else 404
    )
    response["Content-Security-Policy"] = _POLICY
    response["Cache-Control"] = "no-store"
    return response
