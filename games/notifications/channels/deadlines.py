"""A deadline for a call that cannot be interrupted, such as looking up a host's name."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")

# Far more than can be left running by callers that each wait out their deadline.
_threads = threading.BoundedSemaphore(512)


def within(seconds: float, call: Callable[[], Result]) -> Result:
    """Give the call's result, or raise `TimeoutError` and leave it to end in its own thread."""
    if not _threads.acquire(blocking=False):
        raise TimeoutError
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)
        finally:
            _threads.release()

    # Not a pool's thread, for which the process would wait before it could exit.
    threading.Thread(target=run, name="deadline", daemon=True).start()
    return outcome.result(seconds)
