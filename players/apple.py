"""Having Apple revoke its tokens when an account is deleted or unlinked, as its TN3194 asks.

Only a refresh token can be revoked. A worker gets one for the authorization code of a sign-in,
which lasts five minutes.
"""

import logging
import time
from datetime import datetime
from pathlib import Path

import httpx
import jwt
from django.conf import settings
from django.db.models import QuerySet

from players.id_tokens import Claim
from players.models import WAITS_FOR_APPLE, AppleGrant, Identity
from unoserver.database.clock import Now
from unoserver.outbox import NotSent, Outbox, TryAgain
from unoserver.providers import Provider
from unoserver.scheduler import Waiting
from unoserver.tasks import Task

logger = logging.getLogger(__name__)

_NAME = "apple"
_TIMEOUT_SECONDS = 15


class Grants(Outbox[AppleGrant]):
    model = AppleGrant
    task = Task("players.call_apple", "mail")
    threads = 1
    outlasts_restore = True
    retry_seconds = (10, 60, 120, 1800, 2 * 3600, 6 * 3600, 86400, 3 * 86400)

    def is_on(self) -> bool:
        return bool(settings.UNO_APPLE_KEY_FILE) and _NAME in settings.UNO_OIDC_PROVIDERS

    def waiting(self) -> Waiting:
        return Waiting(AppleGrant.objects.filter(WAITS_FOR_APPLE), until="due_at")

    def due(self, now: datetime) -> QuerySet[AppleGrant]:
        return super().due(now).filter(WAITS_FOR_APPLE)

    def send(self, row: AppleGrant) -> None:
        if row.refresh_token:
            _post(row, "revoke", token=row.refresh_token, token_type_hint="refresh_token")
            self.stored(row).delete()
            return
        # Apple wants the address that it sent a browser back to, and none for an app.
        is_browser = row.client_id == _provider().browser_client_id
        back = {"redirect_uri": f"{settings.UNO_PUBLIC_URL}/"} if is_browser else {}
        answer = _post(
            row, "token", grant_type="authorization_code", code=row.authorization_code, **back
        )
        token = answer.json()["refresh_token"]
        self.stored(row).update(
            refresh_token=token, authorization_code="", attempts=0, due_at=Now()
        )
        if row.identity_id:
            same = AppleGrant.objects.filter(identity=row.identity_id, client_id=row.client_id)
            same.filter(pk__lt=row.pk).delete()

    def failed(self, row: AppleGrant, error: NotSent, again: bool) -> None:
        outcome = "will be tried again" if again else "is given up"
        advice = "Check the UNO_APPLE_ settings and UNO_PUBLIC_URL."
        logger.error("A call to Apple failed (%s), and %s. %s", error, outcome, advice)
        if not again:
            self.stored(row).delete()


GRANTS = Grants()


def keep_grant(identity: Identity, claim: Claim) -> None:
    if claim.authorization_code and claim.provider.name == _NAME and GRANTS.is_on():
        AppleGrant.objects.create(
            identity=identity,
            client_id=claim.client_id,
            authorization_code=claim.authorization_code,
        )


def try_key() -> None:
    """Raise unless the operator's key can sign."""
    _client_secret("any")


def _provider() -> Provider:
    provider: Provider = settings.UNO_OIDC_PROVIDERS[_NAME]
    return provider


def _post(grant: AppleGrant, endpoint: str, **form: str) -> httpx.Response:
    try:
        form |= {"client_id": grant.client_id, "client_secret": _client_secret(grant.client_id)}
        url = f"{_provider().issuer}/auth/{endpoint}"
        answer = httpx.post(url, data=form, timeout=_TIMEOUT_SECONDS)
    except (httpx.HTTPError, OSError, ValueError, jwt.PyJWTError) as error:
        raise TryAgain(type(error).__name__) from None
    if answer.is_success:
        return answer
    # Any other refusal may be of the operator's key, which can be mended.
    if "invalid_grant" in answer.text:
        raise NotSent("invalid_grant")
    raise TryAgain(f"HTTP {answer.status_code}")


def _client_secret(client_id: str) -> str:
    now = int(time.time())
    whose = {"iss": settings.UNO_APPLE_TEAM_ID, "sub": client_id, "aud": _provider().issuer}
    key = Path(settings.UNO_APPLE_KEY_FILE).read_text(encoding="utf-8-sig")
    claims = {**whose, "iat": now, "exp": now + 600}
    return jwt.encode(claims, key, "ES256", {"kid": settings.UNO_APPLE_KEY_ID})
