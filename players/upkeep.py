"""What accounts no longer need, for the scheduler to prune."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from players import id_tokens, repeats
from players.models import Allowance, Code, Letter, SignUp, SpentIdToken

_DAY = timedelta(days=1)


def expired(now: datetime) -> list[QuerySet[Any]]:
    return [
        Allowance.objects.filter(ends_at__lt=now),
        SignUp.objects.filter(created_at__lt=now - repeats.REPEATS_FOR),
        Code.objects.filter(expires_at__lt=now),
        # Left behind if mail was turned off.
        Letter.objects.filter(due_at__lt=now - _DAY),
        # With a day to spare, since id tokens are judged by the web process's clock.
        SpentIdToken.objects.filter(spent_at__lt=now - id_tokens.OLDEST - _DAY),
    ]
