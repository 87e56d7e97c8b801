"""The account's own part of a player's export."""

from typing import Annotated, Any, TypedDict

from players.api.identities import IdentitySerializer
from players.models import Player
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time


class KeptCodeJson(TypedDict):
    purpose: Annotated[str, "`recovery`, `reset` or `confirmation`."]
    created_at: Time
    expires_at: Time | None


class UnsentMailJson(TypedDict):
    purpose: str
    address: str


class AccountExport(TypedDict):
    identities: list[Annotated[dict[str, Any], IdentitySerializer]]
    codes: Annotated[list[KeptCodeJson], "Of the codes themselves, only hashes are kept."]
    unsent_mail: list[UnsentMailJson]
    banned_until: Annotated[Time | None, "The end of my latest ban."]
    ban_reason: str | None


def account_export(player: Player) -> AccountExport:
    return {
        "identities": list(IdentitySerializer(player.identities.order_by("pk"), many=True).data),
        "codes": [
            {
                "purpose": it.purpose,
                "created_at": time_json(it.created_at),
                "expires_at": time_json(it.expires_at),
            }
            for it in player.codes.order_by("created_at")
        ],
        "unsent_mail": [
            {"purpose": it.purpose, "address": it.address} for it in player.letters.order_by("pk")
        ],
        "banned_until": time_json(player.banned_until),
        "ban_reason": player.ban_reason or None,
    }
