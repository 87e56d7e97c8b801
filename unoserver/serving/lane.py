"""A lane is a few threads for one kind of work, with a short queue that favors light users.

All but `_work` runs on the event loop, so nothing here needs a lock.
"""

import asyncio
import bisect
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, Literal

from unoserver import metrics
from unoserver.callers import Caller, RecentUse

# The queue was full, the job waited too long, it ran too long, or its client hung up.
Why = Literal["full", "late", "overdue", "gone"]


class Shed(Exception):
    """A lane gave up on a job. Unless it was `overdue`, the job was never begun."""

    def __init__(self, why: Why) -> None:
        super().__init__(why)
        self.why = why


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    # One for each part of its `Caller`.
    shares: list[tuple[int, object]]
    rank: tuple[int, int]
    # Its caller has asked for no more than their share, so a refusal is the server's failing.
    within_share: bool
    outcome: "asyncio.Future[Any]"
    arrived: float = field(default_factory=monotonic)
    timer: asyncio.TimerHandle | None = None


class Lane:
    def __init__(
        self, name: str, threads: int, length: int, longest_wait: float, deadline: float
    ) -> None:
        """Up to `length` jobs wait up to `longest_wait` seconds, and then run for `deadline`."""
        self.name, self.last_unfair_refusal = name, float("-inf")
        self._free, self._length = threads, length
        self._longest_wait, self._deadline = longest_wait, deadline
        # How many threads an address, a player and a game may have at once.
        self._most = (max(1, threads // 2), max(1, threads // 4), 1)
        self._executor = ThreadPoolExecutor(threads, name)
        self._queue: list[_Job] = []
        self._running, self._present = Counter[object](), Counter[object]()
        # The shares that have all the threads that they may.
        self._used_up: set[object] = set()
        # The address of each running job whose caller is within their share.
        self._modest = Counter[object]()
        self._recent, self._waits = RecentUse(), metrics.LANE_WAIT.labels(name)

    async def run(
        self,
        work: Callable[[], Any],
        caller: Caller,
        hung_up: "Callable[[], Awaitable[object]] | None" = None,
    ) -> Any:
        """Run `work` on a thread, or raise `Shed`. It is not begun once `hung_up()` has ended."""
        shares = [(part, who) for part, who in enumerate(caller) if who is not None]
        # An address counts coarsely, so that a light player beats a heavy one at the same address.
        rank = (self._recent.add(shares[0]).bit_length() // 3, self._recent.add(shares[1]))
        within_share = all(self._present[it] < self._most[it[0]] for it in shares)
        job = _Job(work, shares, rank, within_share, asyncio.get_running_loop().create_future())
        if self._free and self._may_begin(job):
            self._begin(job)
        elif self._make_room(job):
            self._enqueue(job, hung_up)
        else:
            raise self._refusal(job, "full")
        self._present.update(shares)
        return await job.outcome

    async def run_patiently(self, work: Callable[[], Any], caller: Caller) -> Any:
        """Like `run`, for an answer that has begun and can no longer become a 503."""
        while True:
            try:
                return await self.run(work, caller)
            except Shed as shed:
                if shed.why == "overdue":
                    raise
            await asyncio.sleep(1)

    def _may_begin(self, job: _Job) -> bool:
        """Say whether its caller may have another thread.

        The threads share one core, so each slows the others. A caller who asks for more than
        their share therefore keeps to one while a modest caller at another address is served.
        """
        if not self._used_up.isdisjoint(job.shares):
            return False
        address = job.shares[0]
        return job.within_share or not self._running[address] or self._modest.keys() <= {address}

    def _make_room(self, job: _Job) -> bool:
        """Say whether a job may wait. In a full queue it takes the place of a much heavier user."""
        if self._present[job.shares[1]] >= self._length // 2:
            return False
        if len(self._queue) < self._length:
            return True
        heaviest, (address, player) = self._queue[-1], job.rank
        # Among equals the newcomer is refused, as that is quickest for them and cheapest for us.
        if heaviest.rank <= (address, 2 * player):
            return False
        self._shed(heaviest, "full")
        return True

    def _enqueue(self, job: _Job, hung_up: "Callable[[], Awaitable[object]] | None") -> None:
        bisect.insort(self._queue, job, key=lambda it: it.rank)
        self._set_timer(job, self._longest_wait, self._shed, "late")
        if hung_up:
            asyncio.ensure_future(hung_up()).add_done_callback(lambda _: self._shed(job, "gone"))

    def _shed(self, job: _Job, why: Why) -> None:
        if job in self._queue:
            self._queue.remove(job)
            _take_off(self._present, job.shares)
            self._give_up(job, why)

    def _give_up(self, job: _Job, why: Why) -> None:
        self._settle(job, None, self._refusal(job, why))

    def _refusal(self, job: _Job, why: Why) -> Shed:
        metrics.SHED.labels(self.name, why).inc()
        if job.within_share and why in ("full", "late"):
            self.last_unfair_refusal = monotonic()
        return Shed(why)

    def _begin(self, job: _Job) -> None:
        self._free -= 1
        self._running.update(job.shares)
        if job.within_share:
            self._modest[job.shares[0]] += 1
        self._used_up.update(it for it in job.shares if self._running[it] == self._most[it[0]])
        self._waits.observe(monotonic() - job.arrived)
        # A thread cannot be stopped, so past the deadline it stays taken until its work ends.
        self._set_timer(job, self._deadline, self._give_up, "overdue")
        self._executor.submit(self._work, job)

    def _work(self, job: _Job) -> None:
        result, error = None, None
        try:
            result = job.work()
        except BaseException as raised:
            error = raised
        job.outcome.get_loop().call_soon_threadsafe(self._finish, job, result, error)

    def _finish(self, job: _Job, result: object, error: BaseException | None) -> None:
        self._free += 1
        _take_off(self._running, job.shares)
        if job.within_share:
            _take_off(self._modest, job.shares[:1])
        self._used_up.difference_update(job.shares)
        _take_off(self._present, job.shares)
        self._settle(job, result, error)
        while self._free and (waiting := self._next_to_begin()):
            if waiting.outcome.cancelled():
                self._shed(waiting, "gone")
            else:
                self._queue.remove(waiting)
                self._begin(waiting)

    def _next_to_begin(self) -> _Job | None:
        # One address often has the whole queue, which then need not be searched after each request.
        for share in self._used_up:
            if self._present[share] - self._running[share] == len(self._queue):
                return None
        return next((job for job in self._queue if self._may_begin(job)), None)

    def _set_timer(
        self, job: _Job, seconds: float, act: Callable[[_Job, Why], None], why: Why
    ) -> None:
        if job.timer:
            job.timer.cancel()
        job.timer = job.outcome.get_loop().call_later(seconds, act, job, why)

    def _settle(self, job: _Job, result: object, error: BaseException | None) -> None:
        if job.timer:
            job.timer.cancel()
            job.timer = None
        if job.outcome.done():
            return
        if error:
            job.outcome.set_exception(error)
        else:
            job.outcome.set_result(result)


def _take_off(counts: Counter[object], shares: list[tuple[int, object]]) -> None:
    for share in shares:
        counts[share] -= 1
        if not counts[share]:
            del counts[share]
