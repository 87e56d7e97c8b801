"""`verify`: exit 0 if every record is valid, 1 if one is not, and 2 if a file cannot be read."""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from games.audit.files import Unreadable, documents
from games.audit.history import Discrepancy
from games.audit.log.tiles import BrokenLog
from games.audit.receipts import PublicKey
from games.audit.verify import FindInLog, game_id_of, verify
from games.commands.evidence import Evidence, evidence_in, keys_in, opened
from games.commands.progress import progress
from games.commands.public_log import NoLog, Search, public_log
from games.commands.verdicts import closing_lines, describe_one
from unoserver.reading import Json


def run_verify(
    path: str,
    keys_path: str | None,
    receipts_path: str | None,
    as_json: bool,
    log_url: str | None = None,
    complete: bool = False,
) -> int:
    """Print each verdict as it is reached, so that memory does not grow with the file."""
    records = valid = 0
    error = None
    found: Json = {"receipts_with_no_record": [], "entries_with_no_record": [], "log_fault": None}
    if as_json:
        print('{"records": [', end="")
    try:
        if complete and not (log_url or receipts_path):
            raise Unreadable("--complete needs --log or --receipts, to know what should be there")
        keys = keys_in(keys_path) if keys_path else None
        kept = _by_game(evidence_in(receipts_path)) if receipts_path else {}
        unused = dict(kept)
        with _search_of(log_url, keys) as search:
            for verdict in _verdicts(path, keys, kept, search.index_of if search else None):
                if as_json:
                    print("," if records else "", json.dumps(verdict), sep="\n  ", end="")
                else:
                    print(describe_one(verdict))
                records, valid = records + 1, valid + verdict["valid"]
                unused.pop(verdict["game"], None)
            if search and complete:
                found["entries_with_no_record"] = search.passed_over()
        found["receipts_with_no_record"] = list(_receipts_in(unused, keys))
        if kept and unused == kept and not complete:
            raise Unreadable(f"no receipt in {receipts_path} is for a game in {path}")
    except (Unreadable, NoLog) as unreadable:
        error = str(unreadable)
    except BrokenLog as broken:
        found["log_fault"] = str(broken)

    holds = error is None and valid == records and not _is_failure(found, complete)
    if as_json:
        print("\n],", json.dumps({**found, "valid": holds, "error": error}).removeprefix("{"))
    elif lines := closing_lines(valid, records, found, complete, holds and bool(log_url)):
        print("\n".join(lines))
    if error:
        print(f"uno-game-server: {error}", file=sys.stderr)
    return 2 if error else 0 if holds else 1


@contextmanager
def _search_of(url: str | None, keys: list[PublicKey] | None) -> Iterator[Search | None]:
    if url is None:
        yield None
        return
    if keys is None:
        raise Unreadable("--log needs --keys, to know whose log it is")
    with public_log(url, keys) as log:
        yield Search(log)


def _by_game(evidence: Evidence) -> dict[str | None, Evidence]:
    by_game: dict[str | None, Evidence] = defaultdict(lambda: Evidence([], []))
    for receipt in evidence.receipts:
        by_game[receipt.game].receipts.append(receipt)
    for sent in evidence.entropy:
        by_game[sent.game].entropy.append(sent)
    return dict(by_game)


def _receipts_in(kept: dict[str | None, Evidence], keys: list[PublicKey] | None) -> Iterator[Json]:
    """Describe each receipt. `signed` is None if its key was not given."""
    known = {key.key_id: key for key in keys or ()}
    for evidence in kept.values():
        for receipt in dict.fromkeys(evidence.receipts):
            key = known.get(receipt.key_id)
            signed = receipt.is_signed_by(key) if key else None
            yield {"game": receipt.game, "seq": receipt.seq, "signed": signed}


def _is_failure(found: Json, complete: bool) -> bool:
    # Anyone can make up a receipt whose signature is false.
    lacks_one = any(it["signed"] is not False for it in found["receipts_with_no_record"])
    return bool(found["log_fault"] or found["entries_with_no_record"] or (complete and lacks_one))


def _verdicts(
    path: str,
    keys: list[PublicKey] | None,
    kept: dict[str | None, Evidence],
    find_in_log: FindInLog | None,
) -> Iterator[Json]:
    def judge(record: object) -> Json:
        game_id = game_id_of(record)
        receipts, entropy = kept.get(game_id, Evidence([], []))
        try:
            return {"valid": True, **vars(verify(record, keys, receipts, entropy, find_in_log))}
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
