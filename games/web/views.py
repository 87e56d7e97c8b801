from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.web.assets import assets_of, current_assets

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect", "manifest")),
        *(f"{what} 'none'" for what in ("base-uri", "form-action", "frame-ancestors")),
        # The one policy makes only the worker's URL, so `innerHTML` and its kin are refused.
        "require-trusted-types-for 'script'",
        "trusted-types service-worker",
    ]
)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Serve the one page. What follows `#` picks its screen, and never reaches a log."""
    version, assets = current_assets()
    context = {
        "version": version,
        "styles": [name for name in assets if name.endswith(".css")],
        "modules": [name for name in assets if name.endswith(".mjs")],
    }
    response = render(request, "games/page.html", context)
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response["Cache-Control"] = "no-cache"
    return response


@require_safe
def icon(request: HttpRequest) -> HttpResponse:
    """Lead to the icon, which browsers ask for on pages that name none, such as the admin's."""
    return redirect("asset", current_assets().version, "icon.svg")


@require_safe
def asset(request: HttpRequest, version: str, name: str) -> HttpResponse:
    """Serve a file of this version. Modules import by relative paths, so a page never mixes two."""
    try:
        media_type, content, gzipped = assets_of(version)[name]
    except KeyError:
        raise Http404 from None
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        content, headers["Content-Encoding"] = gzipped, "gzip"
    return HttpResponse(content, media_type, headers=headers)
