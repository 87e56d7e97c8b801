"""`Idempotency-Key`: a POST that is repeated gets its first answer again, and changes nothing."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from django.db import transaction
from rest_framework.exceptions import APIException

from unoserver.refusals import Refusal
from unoserver.rest.requests import Request


class AlreadyDone(Exception):
    """The key is taken, so the request is a repeat. What it did a second time is not stored."""


class KeyReused(Refusal):
    code = "idempotency_key_reused"
    status_code = 422
    detail = "That Idempotency-Key was already used for another request."


class Key(Protocol):
    """One request's key, with where it is stored. A *memo* is what its answer can be made from."""

    def keep(self, memo: Any) -> None:
        """Store the key, last in the request's transaction, or raise `AlreadyDone`."""

    def first_memo(self) -> Any:
        """Find the memo of the first request with this key, or None. It may raise `KeyReused`."""


class Repeats(NamedTuple):
    """How a route tells a repeat, and answers it."""

    key_of: Callable[[Request, str], Key | None]
    # It is given the request, its key and the first memo. A route that has this is handed the key,
    # and keeps it itself. Any other runs in a transaction, and its whole answer is its memo.
    answer_again: Callable[[Request, Any, Any], Any] | None = None

    def answer(self, request: Request, act: Callable[..., Any]) -> Any:
        """Call `act`, unless an earlier request has.

        Nearly every request is a first, so the key is looked up only if it turns out to be taken,
        or if `act` is refused, perhaps because of what the first request did.
        """
        text = request.idempotency_key()
        key = self.key_of(request, text) if text else None
        try:
            return act(key=key) if self.answer_again else _act_and_keep(act, key)
        except (AlreadyDone, Refusal, APIException) as error:
            if key is None:
                raise
            with transaction.atomic():
                if (memo := key.first_memo()) is not None:
                    return self.answer_again(request, key, memo) if self.answer_again else memo
            if not isinstance(error, AlreadyDone):
                raise
        # The key was taken, but has just been pruned.
        return self.answer(request, act)


@transaction.atomic
def _act_and_keep(act: Callable[[], Any], key: Key | None) -> Any:
    answer = act()
    if key:
        key.keep(answer or {})
    return answer
