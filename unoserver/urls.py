from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

from games.api import urls as game_routes
from players import urls as player_routes
from players.operators import SignInForm
from unoserver import errors, health

admin.site.login_form = SignInForm

api: list[URLPattern | URLResolver] = [
    *game_routes.urlpatterns,
    *player_routes.urlpatterns,
    path("schema", SpectacularJSONAPIView.as_view(), name="schema"),
]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^docs/?$", SpectacularSwaggerView.as_view(url_name="schema")),
    re_path(r"^readyz/?$", health.ready),
    re_path(r"^healthz/?$", health.alive),
    re_path(r"^metrics/?$", health.metrics),
    path("admin/", admin.site.urls),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("", include("games.web.urls")),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
