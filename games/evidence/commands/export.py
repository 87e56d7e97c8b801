"""`export`: all finished games, as records or as CSV. Exit 1 if one had to be left out."""

import gzip
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import IO, cast

from games.commands.progress import progress
from unoserver.failure import Failure
from unoserver.local.data_folder import DataFolder, open_private
from unoserver.local.database import database


def run_export(folder: DataFolder, path: str, first: date | None, last: date | None) -> int:
    if first and last and first > last:
        raise Failure("--until must not be before --since")
    written = left_out = 0
    with _output(path) as file, database(folder):
        from django.db import InterfaceError, OperationalError

        from games.evidence import records, seat_rows
        from games.store.snapshots import load

        lines_of = records.line_of
        if path.lower().endswith((".csv", ".csv.gz")):
            lines_of = seat_rows.lines_of
            file.write(seat_rows.heading())
        games = records.finished_on(first, last)
        with progress("Exporting", games.count()) as done:
            for game_id in records.in_order_of_the_log(games):
                try:
                    lines = lines_of(load(game_id))
                except (OperationalError, InterfaceError):
                    raise
                except Exception as error:
                    # A row that was edited by hand must not keep every later game in.
                    left_out += 1
                    why = f"its rows cannot be read ({type(error).__name__})"
                    print(f"uno-game-server: left out game {game_id}: {why}", file=sys.stderr)
                    continue
                file.write(lines)
                done(written := written + 1)
    print(f"Games exported: {written}.", file=sys.stderr)
    return 1 if left_out else 0


@contextmanager
def _output(path: str) -> Iterator[IO[bytes]]:
    """Open a file that takes its name only when whole, as part of an export would verify too."""
    if path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if (whole := Path(path)).exists():
        raise Failure(f"{path} exists already; choose another name")
    draft = whole.with_name(f".{whole.name}.{os.getpid()}")
    try:
        with open_private(draft) as file:
            if whole.suffix.lower() == ".gz":
                with gzip.GzipFile(whole.name, "wb", 6, file) as zipped:
                    yield cast(IO[bytes], zipped)
            else:
                yield file
        draft.rename(whole)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
