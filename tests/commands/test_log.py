"""`watch-log` and `verify --log`, against logs that are honest and logs that are not."""

import json

import pytest

from games.audit.log.checkpoint import signer_of
from games.audit.receipts import PublicKey, Signer
from games.commands.verify import run_verify
from games.commands.watch_log import run_watch_log
from tests.support.logs import MemoryLog, entries, entry_for, rewritings, saved, serve
from tests.support.records import SIGNER, kept

URL = "http://127.0.0.1/log"
HONEST = entries(300)
RECORDS = [kept(name) for name in ("swap", "practice", "blanks")]
KEYS = [SIGNER.public_key.to_json(), *(it["key"] for it in RECORDS)]


@pytest.fixture
def watch(monkeypatch, tmp_path, capsys):
    def watch(log, accept=False, keys=KEYS, url=URL):
        serve(monkeypatch, getattr(log, "file", log))
        code = run_watch_log(url, saved(tmp_path / "keys", *keys), tmp_path / "state", accept)
        return code, "".join(capsys.readouterr())

    return watch


@pytest.fixture
def verify(monkeypatch, tmp_path, capsys):
    def verify(log, records, complete=False, as_json=True):
        serve(monkeypatch, getattr(log, "file", log))
        files = saved(tmp_path / "records", *records), saved(tmp_path / "keys", *KEYS)
        code = run_verify(*files, None, as_json, URL, complete)
        said = capsys.readouterr().out
        return code, json.loads(said) if as_json else said

    return verify


def with_a_bit_changed(log, changed):
    def file(path):
        content = log.file(path)
        return content[:-1] + bytes([content[-1] ^ 1]) if path == changed else content

    return file


def test_a_log_that_only_grows_passes_from_any_size_to_any_other(watch):
    for size in (0, 0, 1, 2, 3, 7, 255, 256, 256, 257, 511, 1000):
        assert watch(MemoryLog(entries(size))) == (
            0,
            f"Entries in the log: {size}. Rewrites seen and accepted: 0.\n",
        )


@pytest.mark.parametrize("how", rewritings(HONEST))
def test_a_rewrite_is_reported_until_a_person_accepts_it_and_its_evidence_stays(
    watch, tmp_path, how
):
    honest, rewritten = MemoryLog(HONEST), MemoryLog(rewritings(HONEST)[how])
    assert watch(honest)[0] == 0

    code, said = watch(rewritten)

    assert (code, "REWRITTEN" in said) == (1, True)
    assert [watch(it)[0] for it in (rewritten, honest)] == [1, 1]
    assert watch(rewritten, accept=True)[0] == 0
    assert watch(MemoryLog([*rewritten.entries, b"n" * 32]))[0] == 0
    (evidence,) = json.loads((tmp_path / "state").read_text())["rewrites"]
    for side, log in (("before", honest), ("after", rewritten)):
        assert evidence[side]["checkpoint"] == log.note
        assert signer_of(log.note, [PublicKey(evidence[side]["public_key"])])


def test_a_log_under_a_new_origin_is_a_rewrite(watch):
    assert [watch(MemoryLog(HONEST, origin=it))[0] for it in ("one", "other")] == [0, 1]


@pytest.mark.parametrize("path", ["tile/0/001", "tile/0/002.p/88", "tile/1/000.p/2"])
def test_a_tile_that_the_checkpoint_does_not_cover_is_not_believed(watch, path):
    watch(MemoryLog(HONEST))
    grown = MemoryLog(entries(600))
    for broken in (
        with_a_bit_changed(grown, path),
        lambda it: None if it == path else grown.file(it),
    ):
        code, said = watch(broken)
        assert (code, "BROKEN" in said) == (1, True)
    assert watch(grown)[0] == 0


def test_the_honest_logs_tiles_do_not_hide_a_forked_checkpoint(watch):
    watch(MemoryLog(HONEST))
    forked = MemoryLog(entries(600))
    forked.note = MemoryLog(entries(601)[1:]).note
    assert watch(forked)[0] == 1


def test_a_new_key_is_believed_only_once_it_is_given(watch):
    watch(MemoryLog(HONEST))
    rotated = Signer(bytes([2] * 32))
    log = MemoryLog(entries(301), rotated)
    code, said = watch(log)
    assert (code, "none of the keys" in said) == (2, True)
    assert watch(log, keys=[rotated.public_key.to_json()])[0] == 0


def test_a_witnesss_signature_is_passed_over_and_a_false_one_of_ours_is_not(watch):
    log = MemoryLog(HONEST)
    log.note = log.note.replace("\n\n", f"\n\n— witness.example {'A' * 104}\n")
    assert watch(log)[0] == 0
    log.note = log.note.replace("\n300\n", "\n301\n")
    code, said = watch(log)
    assert (code, "signature is false" in said) == (2, True)


@pytest.mark.parametrize("answer", [None, b"", b"<html>", b"\xff" * 9, b"a\n" * 2**17])
def test_what_is_no_log_is_exit_2_and_leaves_the_state_alone(watch, tmp_path, answer):
    assert (watch(lambda path: answer)[0], (tmp_path / "state").exists()) == (2, False)


def test_the_address_may_be_typed_in_any_of_the_usual_ways(watch):
    for path in ("", "/", "/log/", "/log/checkpoint", "/api/v1", "/#/record "):
        assert watch(MemoryLog(HONEST), url=f"http://127.0.0.1{path}")[0] == 0
    assert watch(MemoryLog(HONEST), url="nonsense")[0] == 2


def test_a_state_that_is_damaged_is_never_replaced(watch, tmp_path):
    for content in ("", "{}", json.dumps(RECORDS[0])):
        (tmp_path / "state").write_text(content)
        assert (watch(MemoryLog(HONEST))[0], (tmp_path / "state").read_text()) == (2, content)


def log_of(*records):
    """The records' entries are on both sides of a tile's edge."""
    return MemoryLog([*HONEST[:255], *map(entry_for, records), *HONEST[255:]])


def test_each_record_is_found_in_the_log(verify):
    code, said = verify(log_of(*RECORDS), [*RECORDS, kept("cancelled")], complete=True)
    assert (code, [it["log_index"] for it in said["records"]]) == (0, [255, 256, 257, None])
    assert "Complete: " in verify(log_of(*RECORDS), RECORDS, True, as_json=False)[1]


def test_a_record_whose_entry_was_dropped_or_replaced_is_invalid(verify):
    other_ending = {"receipt": {**RECORDS[1]["receipt"], "head": "00" * 32}}
    for log in (log_of(RECORDS[0]), log_of(RECORDS[0], other_ending)):
        code, said = verify(log, RECORDS[:2])
        assert (code, [it["valid"] for it in said["records"]]) == (1, [True, False])


def test_a_game_that_was_left_out_of_an_export_fails_only_complete(verify):
    log, export = log_of(*RECORDS), RECORDS[::2]
    assert verify(log, export)[0] == 0
    code, said = verify(log, export, complete=True)
    assert (code, said["valid"], said["entries_with_no_record"]) == (1, False, [256])
    assert "entries of the log: 256." in verify(log, export, True, as_json=False)[1]


@pytest.mark.parametrize("path", ["tile/entries/000", "tile/entries/001.p/47"])
def test_entries_that_the_checkpoint_does_not_cover_are_not_believed(verify, path):
    code, said = verify(with_a_bit_changed(log_of(*RECORDS), path), RECORDS)
    assert (code, path in said["log_fault"]) == (1, True)


@pytest.mark.parametrize(("earlier", "code"), [(HONEST, 0), (HONEST[::-1], 1)])
def test_a_game_that_has_only_just_ended_is_waited_for(verify, earlier, code):
    logs = [None, MemoryLog(earlier), MemoryLog([*HONEST, entry_for(RECORDS[0])])]

    def file(path):
        if path == "checkpoint":
            del logs[0]
        return logs[0].file(path)

    assert verify(file, RECORDS[:1])[0] == code
