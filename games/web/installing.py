"""What makes the client an app that can be installed: its manifest and its service worker."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.web.assets import current_assets

_WORKER = "service-worker.js"
_NIGHT = "#0d1220"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    version = current_assets().version
    icons = [
        {
            "src": reverse("asset", args=[version, f"icons/app-{size}.png"]),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        **dict.fromkeys(["id", "start_url", "scope"], "/"),
        **dict.fromkeys(["background_color", "theme_color"], _NIGHT),
        "name": settings.UNO_APP_NAME,
        "display": "standalone",
        "icons": icons,
    }
    headers = {"Cache-Control": "no-cache"}
    return JsonResponse(app, content_type="application/manifest+json", headers=headers)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve it from the root, which is then its scope. Its text changes when any file does."""
    version, assets = current_assets()
    shell = {
        "folder": f"/client/{version}/",
        "files": [name for name in assets if name != _WORKER],
    }
    script = f"self.SHELL = {json.dumps(shell)};\n".encode() + assets[_WORKER].content
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": "default-src 'none'; connect-src 'self'; img-src 'self'",
    }
    return HttpResponse(script, assets[_WORKER].media_type, headers=headers)
