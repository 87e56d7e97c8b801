"""A lane is a few threads for one kind of work, with a short queue that favors light users.

A caller is *modest* while they ask for no more threads at once than their share.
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
# One part of a `Caller`: its position there, and who that is.
_Share = tuple[int, object]
_ADDRESS = 0
# For this long after a modest caller's request, another is expected.
_EXPECTED_SECONDS = 1


class Shed(Exception):
    """A lane gave up on a job. Unless it was `overdue`, the job was never begun."""

    def __init__(self, why: Why, is_modest: bool) -> None:
        super().__init__(why)
        self.why, self.is_modest = why, is_modest


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    shares: list[_Share]
    rank: tuple[int, int]
    # Refusing a modest caller is the server's failing.
    is_modest: bool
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
        # By share, the jobs that run, and those that run or wait.
        self._running, self._present = Counter[_Share](), Counter[_Share]()
        # How many modest callers' jobs are running, and when the last one began.
        self._modest, self._last_modest = 0, float("-inf")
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
        is_modest = all(self._present[it] < self._most[it[0]] for it in shares)
        job = _Job(work, shares, rank, is_modest, asyncio.get_running_loop().create_future())
        if self._free and not any(map(self._is_used_up, shares)):
            self._begin(job)
        elif self._make_room(job):
            self._enqueue(job, hung_up)
        else:
            raise self._refusal(job, "full")
        _add(self._present, shares, 1)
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

    def _is_used_up(self, share: _Share) -> bool:
        """Say whether a share has all the threads that it may.

        The threads share one core, so each slows the others. An address that asks for more than
        its share therefore keeps to one while a modest caller is served, and to two while one is
        expected. Two still keep the core busy, since one runs while the other awaits the database.
        """
        most = self._most[share[0]]
        if share[0] == _ADDRESS and self._present[share] > most:
            if self._modest:
                most = 1
            elif monotonic() < self._last_modest + _EXPECTED_SECONDS:
                most = min(most, 2)
        return self._running[share] >= most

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
            _add(self._present, job.shares, -1)
            self._give_up(job, why)

    def _give_up(self, job: _Job, why: Why) -> None:
        self._settle(job, None, self._refusal(job, why))

    def _refusal(self, job: _Job, why: Why) -> Shed:
        metrics.SHED.labels(self.name, why).inc()
        if job.is_modest and why in ("full", "late"):
            self.last_unfair_refusal = monotonic()
        return Shed(why, job.is_modest)

    def _begin(self, job: _Job) -> None:
        self._free -= 1
        _add(self._running, job.shares, 1)
        if job.is_modest:
            self._modest, self._last_modest = self._modest + 1, monotonic()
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
        self._modest -= job.is_modest
        _add(self._running, job.shares, -1)
        _add(self._present, job.shares, -1)
        self._settle(job, result, error)
        while self._free and self._queue and (waiting := self._next_to_begin()):
            if waiting.outcome.cancelled():
                self._shed(waiting, "gone")
            else:
                self._queue.remove(waiting)
                self._begin(waiting)

    def _next_to_begin(self) -> _Job | None:
        used_up = set(filter(self._is_used_up, self._running))
        # One address often has the whole queue, which then need not be searched after each request.
        if any(self._present[it] - self._running[it] == len(self._queue) for it in used_up):
            return None
        return next((job for job in self._queue if used_up.isdisjoint(job.shares)), None)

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


def _add(counts: Counter[_Share], shares: list[_Share], change: int) -> None:
    for share in shares:
        if count := counts.pop(share, 0) + change:
            counts[share] = count
