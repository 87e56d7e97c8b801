"""The threads that run Django for the event loop.

ThreadPoolExecutor uses its threads in turn. Here the one that finished last goes first, as it and
its database process are still in the processor's caches.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any

Job = tuple[Callable[[], Any], "asyncio.Future[Any]"]


class Threads:
    """All but `_work` runs on the event loop, so nothing needs a lock."""

    def __init__(self, most: int) -> None:
        self._unstarted = most
        self._idle: list[SimpleQueue[Job]] = []
        self._backlog = deque[Job]()

    def run(self, function: Callable[..., Any], *arguments: object) -> "asyncio.Future[Any]":
        job = partial(function, *arguments), asyncio.get_running_loop().create_future()
        if not self._idle and self._unstarted:
            self._unstarted -= 1
            self._idle.append(SimpleQueue())
            threading.Thread(target=self._work, args=self._idle[:], name="web", daemon=True).start()
        if self._idle:
            self._idle.pop().put(job)
        else:
            self._backlog.append(job)
        return job[1]

    def _work(self, jobs: SimpleQueue[Job]) -> None:
        while True:
            function, future = jobs.get()
            try:
                settle = partial(future.set_result, function())
            except BaseException as error:
                settle = partial(future.set_exception, error)
            future.get_loop().call_soon_threadsafe(self._finish, jobs, future, settle)

    def _finish(
        self, jobs: SimpleQueue[Job], future: "asyncio.Future[Any]", settle: Callable[[], None]
    ) -> None:
        if self._backlog:
            jobs.put(self._backlog.popleft())
        else:
            self._idle.append(jobs)
        if not future.cancelled():
            settle()
