from django.urls import path

from players import views
from players.api import identities, recovery
from unoserver.rest import routes  # noqa: F401

urlpatterns = [
    path("players", views.PlayersView.as_view()),
    path("tokens", views.TokensView.as_view()),
    path("me/devices", views.DevicesView.as_view()),
    path("me/devices/<id:device_id>", views.DeviceView.as_view()),
    path("me/recovery-code", recovery.RecoveryCodeView.as_view()),
    path("password-resets", recovery.PasswordResetsView.as_view()),
    path("email-confirmations", recovery.EmailConfirmationsView.as_view()),
    path("me/identities", identities.IdentitiesView.as_view()),
    path("sign-in-methods", identities.SignInMethodsView.as_view()),
    path("sign-in-methods/<str:provider>", identities.ProviderPageView.as_view()),
]
