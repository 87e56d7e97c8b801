"""`verify`: exit 0 if every record is valid, 1 if one is not, and 2 if a file cannot be read."""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator

from games.audit.files import Unreadable, documents
from games.audit.history import Discrepancy
from games.audit.receipts import PublicKey, Receipt
from games.audit.verify import game_id_of, verify
from games.commands.evidence import keys_in, opened, receipts_in
from games.commands.progress import progress
from games.commands.verdicts import describe
from games.engine.reading import Json


def run_verify(path: str, keys_path: str | None, receipts_path: str | None, as_json: bool) -> int:
    verdicts: list[Json] = []
    error = None
    try:
        keys = keys_in(keys_path) if keys_path else None
        kept = receipts_in(receipts_path) if receipts_path else []
        for verdict in _verdicts(path, keys, kept):
            verdicts.append(verdict)
        if kept and not {it.game for it in kept} & {verdict["game"] for verdict in verdicts}:
            raise Unreadable(f"no receipt in {receipts_path} is for a game in {path}")
    except Unreadable as unreadable:
        error = str(unreadable)

    valid = error is None and all(verdict["valid"] for verdict in verdicts)
    if as_json:
        print(json.dumps({"valid": valid, "error": error, "records": verdicts}, indent=2))
    elif verdicts:
        print(describe(verdicts))
    if error:
        print(f"uno-game-server: {error}", file=sys.stderr)
    return 2 if error else 0 if valid else 1


def _verdicts(path: str, keys: list[PublicKey] | None, kept: list[Receipt]) -> Iterator[Json]:
    by_game: dict[str | None, list[Receipt]] = defaultdict(list)
    for receipt in kept:
        by_game[receipt.game].append(receipt)

    with (
        opened(path) as file,
        progress("Verifying", os.fstat(file.fileno()).st_size or None) as done,
    ):
        empty = True
        for record in documents(file):
            empty, game_id = False, game_id_of(record)
            try:
                verdict = {"valid": True, **vars(verify(record, keys, by_game[game_id]))}
            except Discrepancy as wrong:
                verdict = {
                    "valid": False,
                    "game": game_id,
                    "seq": wrong.seq,
                    "reason": wrong.reason,
                }
            yield verdict
            done(file.tell() if file.seekable() else 0)
        if empty:
            raise Unreadable("it has no records")
