"""A progress bar for long runs, drawn only on a terminal and only after half a second."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Give a function to call with how much is done."""
    started = time.monotonic()
    show: Callable[[float], None] | None = None

    with ExitStack() as stack:

        def update(done: float) -> None:
            nonlocal show
            if show is None and sys.stderr.isatty() and time.monotonic() > started + _QUIET_SECONDS:
                show = _bar(stack, label, total)
            if show:
                show(done)

        yield update


def _bar(stack: ExitStack, label: str, total: float | None) -> Callable[[float], None]:
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    task = stack.enter_context(bar).add_task(label, total=total)
    return lambda done: bar.update(task, completed=done)
