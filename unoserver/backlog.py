"""Work that a request leaves for a worker, as rows of a table. It is never given up."""

from datetime import timedelta

from unoserver.outbox import NotSent, Outbox, Row


class Backlog(Outbox[Row]):
    """Its `send` does a row's work and deletes the row. One that stays is claimed again."""

    threads, retry_seconds = 1, ()
    lease = timedelta(seconds=5)
    outlasts_restore = True

    def failed(self, row: Row, error: NotSent, again: bool) -> None:
        raise error
