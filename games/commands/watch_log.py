"""`watch-log`: exit 0 if the log has only grown, 1 if it was rewritten, and 2 if it cannot tell."""

import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

from games.audit.files import Unreadable, documents
from games.audit.log.checkpoint import read_checkpoint
from games.audit.log.tiles import BrokenLog
from games.commands.evidence import keys_in, opened
from games.commands.public_log import NoLog, PublicLog, public_log
from unoserver.reading import LARGEST, Flag, Json, ListOf, Readers, Shape, String

_SIGHTING_FIELDS: Readers = {
    "checkpoint": String(trimmed=False),
    "public_key": String(),
    "seen_at": String(),
}
_SIGHTING = Shape("Sighting", _SIGHTING_FIELDS, tuple(_SIGHTING_FIELDS))
_REWRITE = Shape(
    "Rewrite",
    {"before": _SIGHTING, "after": _SIGHTING, "accepted": Flag()},
    ("before", "after", "accepted"),
)
_STATE = Shape(
    "State", {"last": _SIGHTING, "rewrites": ListOf(_REWRITE, LARGEST)}, ("last", "rewrites")
)


def run_watch_log(url: str, keys_path: str, state_path: Path, accept: bool) -> int:
    try:
        state = _read(state_path)
        # A log that goes back to the history that was seen first has still told two stories.
        if accept or not _unaccepted(state):
            with public_log(url, keys_in(keys_path)) as log:
                state = _after_a_look(log, state, accept)
            _save(state, state_path)
        if rewrite := _unaccepted(state):
            print(_describe(rewrite, state_path), file=sys.stderr)
            return 1
    except (Unreadable, NoLog) as unreadable:
        print(f"uno-game-server: {unreadable}", file=sys.stderr)
        return 2
    except BrokenLog as broken:
        print(f"BROKEN  The log is not as it was signed: {broken}.", file=sys.stderr)
        return 1
    size = read_checkpoint(state["last"]["checkpoint"]).size
    print(f"Entries in the log: {size}. Rewrites seen and accepted: {len(state['rewrites'])}.")
    return 0


def _after_a_look(log: PublicLog, state: Json, accept: bool) -> Json:
    note, key = log.signed_checkpoint()
    tiled = log.as_of(note)
    seen_at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    now = {"checkpoint": note, "public_key": key.hex, "seen_at": seen_at}
    last, rewrites = state.get("last", now), state["rewrites"]
    if not (_unaccepted(state) or tiled.extends(read_checkpoint(last["checkpoint"]))):
        rewrites = [*rewrites, {"before": last, "after": now, "accepted": False}]
    if accept:
        rewrites = [{**it, "accepted": True} for it in rewrites]
    return {"last": now, "rewrites": rewrites}


def _unaccepted(state: Json) -> Json | None:
    return next((it for it in state["rewrites"] if not it["accepted"]), None)


def _describe(rewrite: Json, path: Path) -> str:
    before, after = (
        f"{read_checkpoint(it['checkpoint']).size} entries at {it['seen_at']}"
        for it in (rewrite["before"], rewrite["after"])
    )
    return (
        f"REWRITTEN  The log of {after} does not extend that of {before}.\n"
        "A restored backup does this, and so does cheating. Both signed checkpoints are kept in "
        f"{path}. To go on from the new log, run this once with --accept."
    )


def _read(path: Path) -> Json:
    if not path.exists():
        return {"rewrites": []}
    with opened(str(path)) as file:
        return _STATE(next(documents(file), None), "state")


def _save(state: Json, path: Path) -> None:
    """Replace the file whole, so that a kill cannot lose the last checkpoint."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w") as file:
            print(json.dumps(state, indent=2), file=file, flush=True)
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Unreadable(f"cannot write {path}: {error.strerror}") from None
