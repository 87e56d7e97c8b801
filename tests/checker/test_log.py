"""The page's checks of the public log, against logs that are honest and logs that are not."""

import json
import subprocess
from pathlib import Path

import pytest

from games.audit.log.tiles import Tile
from games.audit.receipts import Signer
from games.commands.watch_log import run_watch_log
from tests.checker.test_agreement import pytestmark as pytestmark
from tests.support.logs import MemoryLog, entries, entry_for, rewritings, saved
from tests.support.records import SIGNER, kept

RECORD = kept("practice")
OURS = entry_for(RECORD)
HONEST = [*entries(150), OURS, *entries(300)[151:]]


def tiles_of(log):
    for level in range(3):
        hashes = len(log.rows) >> 8 * level
        for first in range(0, hashes, 256):
            path = Tile(level, first // 256, min(256, hashes - first)).path
            yield path, log.file(path).hex()


@pytest.fixture
def page():
    command = ["node", Path(__file__).with_name("follow.mjs")]
    with subprocess.Popen(command, stdin=-1, stdout=-1, encoding="utf-8") as node:

        def page(log, **case):
            case.setdefault("proof", OURS in log.entries and log.proof(log.entries.index(OURS)))
            case["tiles"] = dict(tiles_of(log)) | case.get("tiles", {})
            keys = [SIGNER.public_key.to_json()]
            print(json.dumps({"record": RECORD, "keys": keys, **case}), file=node.stdin, flush=True)
            page.found = json.loads(node.stdout.readline())
            return page.found["state"]

        yield page


def test_a_log_that_only_grows_passes(page):
    grown = [OURS, *entries(1100)]
    for size in (1, 1, 2, 3, 7, 255, 256, 257, 511, 512, 1100):
        assert (page(MemoryLog(grown[:size])), page.found["size"]) == ("included", size)


def test_a_proof_holds_from_any_place_and_only_from_its_own(page):
    for index in range(11):
        log = MemoryLog([*entries(index), OURS, *entries(10 - index)])
        assert page(log) in ("included", "rewritten")
        proof = log.proof(index)
        for wrong in (
            log.proof((index + 1) % 11),
            {**proof, "index": index ^ 1},
            {**proof, "index": index + 16},
            {**proof, "hashes": [*proof["hashes"], "00" * 32]},
        ):
            assert page(log, proof=wrong) in ("differs", "broken")


def test_a_record_that_was_signed_again_with_another_ending_differs(page):
    other = {**RECORD, "receipt": {**RECORD["receipt"], "head": "00" * 32}}
    assert page(MemoryLog(HONEST), record=other) == "differs"


@pytest.mark.thorough
@pytest.mark.parametrize("how", rewritings(HONEST))
def test_a_rewrite_is_shown_until_it_is_accepted_and_its_evidence_stays(page, how, tmp_path):
    honest, rewritten = MemoryLog(HONEST), MemoryLog(rewritings(HONEST)[how])
    assert [page(it) for it in (honest, rewritten, rewritten)] == ["included", *["rewritten"] * 2]
    state = Path(saved(tmp_path / "state", page.found["kept"]))
    assert run_watch_log("http://127.0.0.1", "no keys are needed", state, accept=False) == 1

    assert page(rewritten, accept=True) == "included"
    (evidence,) = page.found["kept"]["rewrites"]
    assert [evidence[it]["checkpoint"] for it in ("before", "after")] == [
        honest.note,
        rewritten.note,
    ]


def test_what_the_server_did_not_sign_is_not_believed(page):
    assert page(MemoryLog(HONEST)) == "included"
    grown = MemoryLog(HONEST + entries(300))
    for path, content in tiles_of(grown):
        if path != "tile/0/000":
            for broken in (None, content[:-64] + "00" * 32):
                assert page(grown, tiles={path: broken}) == "broken"
    assert page(MemoryLog(HONEST, Signer(bytes(32)))) == "broken"
    for note in (grown.note.replace("\n600\n", "\n601\n"), "", None):
        assert page(grown, proof={**grown.proof(150), "checkpoint": note}) == "broken"
    assert page(grown) == "included"


def test_a_refusal_is_not_taken_for_a_proof(page):
    for status, code, state in (
        (409, "not_in_log", "not yet"),
        (409, "game_not_over", "left out"),
        (404, "not_found", "not at hand"),
    ):
        assert page(MemoryLog(HONEST), proof={"status": status, "code": code}) == state
