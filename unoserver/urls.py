from pkgutil import resolve_name

from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerView

from unoserver.rest import problems, views
from unoserver.rest.schema_view import SchemaView
from unoserver.serving import health

admin.site.login_form = resolve_name("players.operators:SignInForm")
admin.site.site_header = admin.site.site_title = "uno-game-server"

api = [*views.url_patterns(), path("schema", SchemaView.as_view(), name="schema")]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(
        r"^docs/?$",
        SpectacularSwaggerView.as_view(url_name="schema", template_name="games/docs.html"),
    ),
    re_path(r"^readyz/?$", health.ready, name="ready"),
    re_path(r"^healthz/?$", health.alive, name="alive"),
    re_path(r"^metrics/?$", health.metrics, name="metrics"),
    path("log/", include("games.evidence.log.urls")),
    path("admin/", admin.site.urls),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("", include("games.web.urls")),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
