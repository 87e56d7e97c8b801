from django.urls import path

from players.api import devices, identities, recovery, sign_in
from unoserver.rest import routes  # noqa: F401

urlpatterns = [
    path("players", sign_in.PlayersView.as_view()),
    path("tokens", sign_in.TokensView.as_view()),
    path("me/devices", devices.DevicesView.as_view()),
    path("me/devices/<id:device_id>", devices.DeviceView.as_view()),
    path("me/recovery-code", recovery.RecoveryCodeView.as_view()),
    path("password-resets", recovery.PasswordResetsView.as_view()),
    path("email-confirmations", recovery.EmailConfirmationsView.as_view()),
    path("me/identities", identities.IdentitiesView.as_view()),
    path("sign-in-methods", identities.SignInMethodsView.as_view()),
    path("sign-in-methods/<str:provider>", identities.ProviderPageView.as_view()),
]
