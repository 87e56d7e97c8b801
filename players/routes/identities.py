"""The providers that a server offers, and those that a player has linked."""

from typing import Annotated, TypedDict

from django.conf import settings
from rest_framework import serializers

from players import fields, id_tokens, identities, mail, proof
from players.authentication import device_of, player_of
from players.fields import IdentityJson, identity_json
from players.provider_keys import source_of
from unoserver.reading import Json, Shape
from unoserver.refusals import Invalid, NotFound
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_NEW_IDENTITY = Shape(
    "NewIdentity",
    {"current_password": fields.PASSWORD, **fields.PROVIDER_FIELDS},
    required=tuple(fields.ID_TOKEN_FIELDS),
    notes=fields.NOTES,
)


class ProviderQuery(Query):
    provider = serializers.CharField(max_length=32)


class IdentityListJson(TypedDict):
    results: Annotated[list[IdentityJson], "At most one for each provider."]


class ProviderJson(TypedDict):
    name: str
    browser_client_id: Annotated[str | None, "Null if only for apps."]


class SignInMethodsJson(TypedDict):
    email: Annotated[bool, "Whether this server sends mail."]
    providers: list[ProviderJson]


class ProviderPageJson(TypedDict):
    authorization_endpoint: Annotated[str, "Where a browser goes to sign in."]


@Route(
    "POST me/identities",
    "players",
    {201: IdentityJson},
    body=_NEW_IDENTITY,
    refusals={409: "identity_taken"},
    examples={"With an id token": fields.ID_TOKEN_EXAMPLE},
    guard=proof.ALWAYS,
)
def link_identity(request: Request, body: Json) -> IdentityJson:
    """Link a provider to my account.

    Its id tokens then sign in as me. Linking the same identity again changes nothing.
    """
    try:
        linked = identities.link(device_of(request), id_tokens.verify(body))
    except id_tokens.BadIdToken as bad:
        # Not a 401, which would tell a client that its own token has ended.
        raise Invalid("id_token", str(bad)) from None
    return identity_json(linked)


@Route("GET me/identities", "players", {200: IdentityListJson})
def list_identities(request: Request) -> IdentityListJson:
    """List the providers that I have linked."""
    return {"results": [identity_json(it) for it in player_of(request).identities.order_by("pk")]}


@Route(
    "DELETE me/identities",
    "players",
    {204: None},
    query=ProviderQuery,
    refusals={404: "not_found"},
    guard=proof.ALWAYS,
)
def unlink_identity(request: Request, query: Json) -> None:
    """Unlink a provider."""
    identities.unlink(device_of(request), query["provider"])


@Route("GET sign-in-methods", "players", {200: SignInMethodsJson}, signed_in=False)
def list_sign_in_methods(request: Request) -> SignInMethodsJson:
    """See what this server offers besides passwords."""
    offered = settings.UNO_OIDC_PROVIDERS.values()
    return {
        "email": mail.is_on(),
        "providers": [
            {"name": it.name, "browser_client_id": it.browser_client_id} for it in offered
        ],
    }


@Route("GET sign-in-methods/<str:provider>", "players", {200: ProviderPageJson}, signed_in=False)
def get_provider_page(request: Request, provider: str) -> ProviderPageJson:
    """Find a provider's sign-in page."""
    found = settings.UNO_OIDC_PROVIDERS.get(provider.lower())
    if not (page := found and source_of(found.issuer).published().authorization_endpoint):
        raise NotFound("There is no such provider, or it has no sign-in page.")
    return {"authorization_endpoint": page}
