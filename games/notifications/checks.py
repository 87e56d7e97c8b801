"""What `doctor` tries of pushes: the credentials of each push service that has any."""

from collections.abc import Callable
from functools import partial

import httpx

from games.notifications.channels import apns, fcm
from unoserver.checking import Wrong, check
from unoserver.outbox import NotSent


def _try(is_on: Callable[[], bool], try_out: Callable[[], str], key: str) -> str | None:
    try:
        return try_out() if is_on() else None
    except NotSent as error:
        advice = error.advice or f"Check {key}, or try later."
        raise Wrong(f"It failed with {error}. {advice}") from None
    except httpx.HTTPError as error:
        advice = f"Check the network, and the address that goes with {key}."
        raise Wrong(f"The service does not answer: {error!r}. {advice}") from None
    except Exception as error:
        # Never its text, which may quote the key.
        raise Wrong(f"{key} is not a key of that kind ({type(error).__name__}).") from None


for _name, _channel, _key in (
    ("fcm", fcm, "UNO_FCM_CREDENTIALS"),
    ("apns", apns, "UNO_APNS_KEY_FILE"),
):
    check(_name)(partial(_try, _channel.is_on, _channel.try_out, _key))
