"""The providers that a server offers, and those that a player has linked."""

from django.conf import settings
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players import id_tokens, identities, mail
from players.api.fields import Proof, Time, count_password_guess
from players.authentication import device_of, player_of
from players.provider_keys import source_of
from unoserver.rest.bodies import Text
from unoserver.rest.queries import Query
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation


class NewIdentitySerializer(Proof):
    provider = Text(max_length=32, help_text="A name from `listSignInMethods`.")
    id_token = Text(max_length=8192)
    nonce = Text(max_length=256, help_text="As it was given to the provider.")


class ProviderQuery(Query):
    provider = Text(max_length=32)


class IdentitySerializer(serializers.Serializer):
    provider = serializers.CharField()
    issuer = serializers.CharField()
    subject = serializers.CharField(help_text="The provider's id for me.")
    created_at = Time()


class IdentityListSerializer(serializers.Serializer):
    results = IdentitySerializer(many=True, help_text="At most one for each provider.")


class ProviderSerializer(serializers.Serializer):
    name = serializers.CharField()
    browser_client_id = serializers.CharField(allow_null=True, help_text="Null if only for apps.")


class SignInMethodsSerializer(serializers.Serializer):
    email = serializers.BooleanField(help_text="Whether this server sends mail.")
    providers = ProviderSerializer(many=True)


class ProviderPageSerializer(serializers.Serializer):
    authorization_endpoint = serializers.CharField(help_text="Where a browser goes to sign in.")


class IdentitiesView(APIView):
    @operation(
        "linkIdentity",
        "Link a provider to my account",
        tag="players",
        body=NewIdentitySerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: IdentitySerializer},
        refusals={409: "identity_taken"},
    )
    def post(self, request: Request) -> Response:
        """Its id tokens then sign in as me. Linking the same identity again changes nothing."""
        body = NewIdentitySerializer.read(request)
        count_password_guess(request)
        try:
            claim = id_tokens.verify(body["provider"], body["id_token"], body["nonce"])
            linked = identities.link(device_of(request), claim, body.get("current_password", ""))
        except id_tokens.BadIdToken as bad:
            # Not a 401, which would tell a client that its own token has ended.
            raise ValidationError({"id_token": [str(bad)]}) from None
        return Response(IdentitySerializer(linked).data, 201)

    @operation(
        "listIdentities",
        "List the providers that I have linked",
        tag="players",
        answers={200: IdentityListSerializer},
    )
    def get(self, request: Request) -> Response:
        linked = player_of(request).identities.order_by("pk")
        return Response({"results": IdentitySerializer(linked, many=True).data})

    @operation(
        "unlinkIdentity",
        "Unlink a provider",
        tag="players",
        parameters=[ProviderQuery],
        answers={204: None},
        refusals={404: "not_found"},
    )
    def delete(self, request: Request) -> Response:
        identities.unlink(device_of(request), ProviderQuery.read(request)["provider"])
        return Response(status=204)


class SignInMethodsView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "listSignInMethods",
        "See what this server offers besides passwords",
        tag="players",
        answers={200: SignInMethodsSerializer},
        signed_in=False,
    )
    def get(self, request: Request) -> Response:
        offered = {"email": mail.is_on(), "providers": settings.UNO_OIDC_PROVIDERS.values()}
        return Response(SignInMethodsSerializer(offered).data)


class ProviderPageView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "getProviderPage",
        "Find a provider's sign-in page",
        tag="players",
        parameters=[OpenApiParameter("provider", str, OpenApiParameter.PATH)],
        answers={200: ProviderPageSerializer},
        refusals={404: "not_found"},
        signed_in=False,
    )
    def get(self, request: Request, provider: str) -> Response:
        found = settings.UNO_OIDC_PROVIDERS.get(provider.lower())
        if not (page := found and source_of(found.issuer).published().authorization_endpoint):
            raise NotFound("There is no such provider, or it has no sign-in page.")
        return Response({"authorization_endpoint": page})
