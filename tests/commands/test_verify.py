import gzip
import json
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.audit import files
from games.commands.verify import run_verify
from tests.support.records import KEPT, kept
from tests.support.server import COMMAND, run

RECORD = kept("practice")
TEXT = json.dumps(RECORD)
INDENTED = json.dumps(RECORD, indent=4, sort_keys=True, ensure_ascii=False)
CHANGED = TEXT.replace('"type": "card_played"', '"type": "card_turned"', 1)


@pytest.fixture
def verify(tmp_path, capsys):
    def saved(name, content):
        if content is None:
            return None
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    def verify(record, keys=None, receipts=None, as_json=False, **options):
        code = run_verify(
            saved("record", record),
            saved("keys", keys),
            saved("receipts", receipts),
            as_json,
            **options,
        )
        out, err = capsys.readouterr()
        return code, json.loads(out) if as_json else out + err

    return verify


def test_it_says_what_it_checked_and_what_it_did_not(verify):
    code, said = verify(TEXT)
    assert code == 0
    for words in ("VALID", "No seat added entropy", "only from the record itself", "Not proved"):
        assert words in said

    record = kept("swap")
    keys, game = json.dumps({"keys": [record["key"]]}), json.dumps({"receipt": record["receipt"]})
    code, said = verify(json.dumps(record), keys, game)
    assert code == 0
    for words in ("added entropy: [0, 1]", "given with --keys", "receipts that agree: 1"):
        assert words in said


@pytest.mark.parametrize(
    "content",
    [
        *[
            INDENTED.encode(encoding)
            for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le")
        ],
        INDENTED.replace("\n", "\r\n"),
        f"\n\n  {TEXT}\r\n\r\n",
        f"[{TEXT}]",
        gzip.compress(TEXT.encode()),
        gzip.compress(INDENTED.encode("utf-16")),
    ],
    ids=range(9),
)
def test_however_it_was_saved_the_answer_is_the_same(verify, content):
    assert verify(content) == verify(TEXT)


@pytest.mark.parametrize("chunk", [1, 7, 1000, 2**18])
def test_many_records_are_each_judged(verify, monkeypatch, chunk):
    monkeypatch.setattr(files, "_CHUNK", chunk)
    code, answer = verify(f"{TEXT}\n{CHANGED}\r\n\ufeff{INDENTED}\n", as_json=True)
    assert (code, answer["valid"], answer["error"]) == (1, False, None)
    assert [record["valid"] for record in answer["records"]] == [True, False, True]
    played = next(event for event in RECORD["events"] if event["type"] == "card_played")
    assert answer["records"][1]["seq"] == played["seq"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "has no records"),
        (f"{TEXT}\n{TEXT[:500]}", "on line 2: "),
        (TEXT.encode("utf-16")[:501], "truncated data"),
        (gzip.compress(TEXT.encode())[:-20], "ended before the end-of-stream"),
        (b"\x1f\x8b" + bytes(40), "gzip data is damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not UTF-8"),
        (b"<html>", "not JSON"),
        (f'{TEXT} "more', "not JSON"),
        (TEXT[:-1] + ",}", "not JSON"),
        (f"{TEXT}\n\n{TEXT.replace(':', ';', 1)}", "on line 3"),
        (b'{"code": "game_not_over"}', "not a game record"),
        (b"17", "not a game record"),
        (TEXT.replace('"version": 1', '"version": 2'), "a later release"),
        (TEXT.replace('"rules_version": 1', '"rules_version": 999'), "later rules"),
        (b"[" * 100_000, "nested"),
        (b"[" * 200 + b"]" * 200, "nested"),
        (b"[" + b"9" * 5000 + b"]", "too large"),
        (b"[1e" + b"9" * 30 + b"]", "too large"),
        (TEXT.replace("{", '{"seed": "", ', 1), "same field twice"),
        (gzip.compress(b"{" + b"\n" * 70 * 2**20, 1), "more than 64 MiB"),
        (gzip.compress(b"\n" * 2**21, 1), "64 KiB that hold nothing"),
        (b"[]" * 2**17, "64 KiB that hold nothing"),
        (b'{"events": [' + b"{}," * 2**22, "more objects and lists"),
        (f"[{TEXT} {TEXT}]", "Expecting ','"),
        (f"[{TEXT},]", "not JSON"),
        (b'{"a": NaN}', "number"),
    ],
    ids=range(26),
)
def test_what_cannot_be_read_gets_exit_2_and_its_cause(verify, content, cause):
    code, said = verify(content)
    assert (code, cause in said) == (2, True), said


def test_a_record_cut_anywhere_gets_the_parsers_reason(verify):
    for end in range(1, len(TEXT), 37):
        code, said = verify(TEXT[:end])
        assert (code, "it is not JSON on line 1: " in said) == (2, True), said


def with_points(value):
    return json.dumps(json.loads(json.dumps(value), parse_int=float))


@pytest.mark.parametrize("name", ["practice", "swap", "blanks"])
def test_whole_numbers_saved_with_a_point_verify_like_the_clean_form(verify, name):
    record = kept(name)
    clean = verify(json.dumps(record), receipts=json.dumps(record["receipt"]))
    assert '"version": 1.0' in with_points(record) and clean[0] == 0
    assert verify(with_points(record), receipts=with_points(record["receipt"])) == clean


def test_a_fraction_is_not_taken_for_a_whole_number(verify):
    assert verify(TEXT.replace('"seq": 1,', '"seq": 1.5,'))[0] == 1


def test_a_byte_order_mark_is_dropped_between_documents_and_kept_in_a_string(tmp_path):
    (tmp_path / "file").write_text('\ufeff{"a": "\ufeff"}\ufeff{"b": "c\ufeff"}', "utf-8")
    with (tmp_path / "file").open("rb") as file:
        assert list(files.documents(file)) == [{"a": "\ufeff"}, {"b": "c\ufeff"}]


@pytest.mark.parametrize("many", [f"{TEXT}\n" * 9, f"[{','.join([TEXT] * 9)}]"], ids=range(2))
def test_the_limit_is_on_each_record_and_not_on_the_file(verify, monkeypatch, many):
    monkeypatch.setattr(files, "_CHUNK", 1000)
    monkeypatch.setattr(files, "LARGEST_DOCUMENT", 2 * len(TEXT))
    assert verify(many)[1].endswith("9 of 9 records are valid.\n")


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_running_out_of_memory_is_a_refusal_and_not_a_verdict(tmp_path):
    (tmp_path / "file").write_text('{"events": [' + '{"a":{"a":{}}},' * 600_000 + "0]}")
    capped = ["sh", "-c", 'ulimit -v 200000; exec "$@"', "-", COMMAND]
    result = subprocess.run([*capped, "verify", tmp_path / "file"], capture_output=True, text=True)
    assert (result.returncode, "not enough memory" in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"keys": '{"keys": []}'}, "has no keys"),
        ({"keys": TEXT}, "public_key"),
        ({"receipts": "{}"}, "receipt.game"),
        ({"receipts": json.dumps(kept("swap")["receipt"])}, "no receipt in"),
    ],
)
def test_keys_or_receipts_that_are_of_no_use_are_not_ignored(verify, files, cause):
    code, said = verify(TEXT, **files)
    assert (code, cause in said) == (2, True), said


@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 20),
    st.binary(max_size=4) | st.text(max_size=4).map(str.encode),
)
@settings(max_examples=300)
def test_no_damage_gives_a_traceback_or_a_control_code(verify, start, length, noise):
    code, said = verify(TEXT.encode()[:start] + noise + TEXT.encode()[start + length :])
    assert code in (0, 1, 2) and said.replace("\n", "").isprintable()


def test_the_command_needs_no_settings_and_never_loads_django(tmp_path):
    assert run("verify", KEPT[0], DATABASE_URL="nonsense").returncode == 0
    assert "No such file" in run("verify", tmp_path / "nothing").stderr
    command = [sys.executable, "-X", "importtime", "-m", "unoserver", "verify", "-"]
    result = subprocess.run(command, input=CHANGED, capture_output=True, text=True)
    assert (result.returncode, "django" in result.stderr) == (1, False)


def test_a_receipt_with_no_record_is_named_and_fails_an_export_that_should_be_complete(verify):
    lost = kept("swap")
    keys = json.dumps([RECORD["key"], lost["key"]])
    forged = {**lost["receipt"], "seq": 1}
    for receipt, complete, code, words in (
        (lost["receipt"], False, 0, "The server signed it"),
        (lost["receipt"], True, 1, "The server signed it"),
        (forged, True, 0, "signature is false"),
    ):
        said = verify(TEXT, keys, json.dumps([RECORD["receipt"], receipt]), complete=complete)
        assert (said[0], f"NO RECORD  of game {lost['game']}" in said[1]) == (code, True)
        assert words in said[1]
    assert verify(TEXT, keys, json.dumps(lost["receipt"]), complete=True)[0] == 1
    assert verify(TEXT, complete=True)[0] == 2


def test_half_of_a_surrogate_pair_is_no_traceback_wherever_it_is(verify):
    for name in ("blanks", "practice"):
        text = json.dumps(kept(name))
        for at in [it.end() for it in re.finditer(r'[:\[] ?"', text)][:60]:
            assert verify(f"{text[:at]}\\ud800{text[at:]}")[0] in (0, 1, 2)


def test_chosen_cards_are_said_first(verify):
    assert "cards were chosen" in verify(TEXT)[1].splitlines()[1]
    assert "chosen" not in verify(json.dumps(kept("cancelled")))[1]


def test_the_pages_evidence_is_read_with_its_entropy(verify):
    record = kept("swap")
    saved = {name: record[name] for name in ("game", "commitment")}
    saved |= {"entropy": record["entropy"][0], "receipts": [record["receipt"]]}
    other = {"game": RECORD["game"], "commitment": None, "entropy": None, "receipts": []}
    for change, code, words in (
        ({}, 0, "receipts that agree: 1"),
        ({"receipts": []}, 0, "that was kept is in the deal"),
        ({"entropy": "00" * 32}, 0, "is NOT in the deal"),
        ({"commitment": "00" * 32}, 1, "not the one that a player saw"),
        ({"commitment": None}, 2, "evidence.commitment"),
        ({"receipts": [{}]}, 2, "evidence.receipts"),
    ):
        said = verify(json.dumps(record), receipts=json.dumps([other, saved | change]))
        assert (said[0], words in said[1]) == (code, True), said
