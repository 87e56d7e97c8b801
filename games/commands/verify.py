"""`verify`: exit 0 if every record is valid, 1 if one is not, and 2 if a file cannot be read."""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator

from games.audit.files import Unreadable, documents
from games.audit.history import Discrepancy
from games.audit.receipts import PublicKey
from games.audit.verify import game_id_of, verify
from games.commands.evidence import Evidence, evidence_in, keys_in, opened
from games.commands.progress import progress
from games.commands.verdicts import closing_lines, describe_one
from unoserver.reading import Json


def run_verify(path: str, keys_path: str | None, receipts_path: str | None, as_json: bool) -> int:
    """Print each verdict as it is reached, so that memory does not grow with the file."""
    records = valid = receipts_used = 0
    error = None
    if as_json:
        print('{"records": [', end="")
    try:
        keys = keys_in(keys_path) if keys_path else None
        kept = _by_game(evidence_in(receipts_path)) if receipts_path else {}
        for verdict in _verdicts(path, keys, kept):
            if as_json:
                print("," if records else "", json.dumps(verdict), sep="\n  ", end="")
            else:
                print(describe_one(verdict))
            records, valid = records + 1, valid + verdict["valid"]
            receipts_used += verdict["game"] in kept
        if kept and not receipts_used:
            raise Unreadable(f"no receipt in {receipts_path} is for a game in {path}")
    except Unreadable as unreadable:
        error = str(unreadable)

    all_valid = error is None and valid == records
    if as_json:
        print(f'\n], "valid": {json.dumps(all_valid)}, "error": {json.dumps(error)}}}')
    elif lines := closing_lines(valid, records):
        print("\n".join(lines))
    if error:
        print(f"uno-game-server: {error}", file=sys.stderr)
    return 2 if error else 0 if all_valid else 1


def _by_game(evidence: Evidence) -> dict[str | None, Evidence]:
    by_game: dict[str | None, Evidence] = defaultdict(lambda: Evidence([], []))
    for receipt in evidence.receipts:
        by_game[receipt.game].receipts.append(receipt)
    for sent in evidence.entropy:
        by_game[sent.game].entropy.append(sent)
    return dict(by_game)


def _verdicts(
    path: str, keys: list[PublicKey] | None, kept: dict[str | None, Evidence]
) -> Iterator[Json]:
    def judge(record: object) -> Json:
        game_id = game_id_of(record)
        try:
            return {
                "valid": True,
                **vars(verify(record, keys, *kept.get(game_id, Evidence([], [])))),
            }
        except Discrepancy as wrong:
            return {"valid": False, "game": game_id, "seq": wrong.seq, "reason": wrong.reason}

    with (
        opened(path) as file,
        progress("Verifying", os.fstat(file.fileno()).st_size or None) as done,
    ):
        empty = True
        # Unlike a loop's variable, `map` lets go of one record before the next is read.
        for verdict in map(judge, documents(file)):
            empty = False
            yield verdict
            done(file.tell() if file.seekable() else 0)
        if empty:
            raise Unreadable("it has no records")
