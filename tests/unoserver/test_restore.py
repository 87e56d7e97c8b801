"""What `restore` takes for a backup. `tests/end_to_end/test_backup.py` restores real ones."""

import gzip
import io
import json
import tarfile
from datetime import UTC, datetime

import pytest

from unoserver.failure import Failure
from unoserver.local import archive
from unoserver.local.data_folder import DataFolder
from unoserver.local.restore import _keep_keys, restore
from unoserver.restoring import Restoration

KEYS = {"UNO_SECRET_KEY": "secret", "UNO_SIGNING_KEY": "01" * 32}
ABOUT = archive.About(datetime(2027, 1, 31, tzinfo=UTC), "0.3.0", True, folders_keys=[])
# As 0.2.0 wrote it.
OLD = {"keys.json": json.dumps(KEYS), "database.dump": "the dump"}


def made():
    archive.pack(file := io.BytesIO(), ABOUT, KEYS, io.BytesIO(b"the dump"))
    return file.getvalue()


def files_in(backup):
    with tarfile.open(fileobj=io.BytesIO(backup)) as found:
        return {it.name: found.extractfile(it).read().decode() for it in found}


def packed(files):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as written:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            written.addfile(entry, io.BytesIO(text.encode()))
    return file.getvalue()


def unpacked(backup):
    about, keys = archive.unpack(io.BytesIO(backup), "it", dump := io.BytesIO())
    return about, keys, dump.read()


NEW = files_in(made())


@pytest.mark.parametrize(
    "backup",
    [made(), gzip.compress(made()), packed({f"./{it}": NEW[it] for it in reversed(NEW)})],
    ids=["as made", "gzipped", "packed again"],
)
def test_a_backup_may_have_been_gzipped_or_packed_again(backup):
    assert unpacked(backup) == (ABOUT, KEYS, b"the dump")


def test_one_without_checksums_is_taken_as_an_earlier_releases():
    about, *rest = unpacked(packed(OLD))
    assert (about.release, about.during_play, rest) == (None, None, [KEYS, b"the dump"])


def test_a_key_that_was_rotated_after_an_earlier_releases_backup_stays_so(tmp_path_factory):
    old, new = (DataFolder(tmp_path_factory.mktemp(it)) for it in ("old", "new"))
    old.save("UNO_SIGNING_KEY", "02" * 32)
    about, keys, _ = unpacked(packed(OLD))
    _keep_keys(new, keys, about, old, Restoration(about.made_at, None, has_old=True))
    assert new.saved_settings() == {**KEYS, "UNO_SIGNING_KEY": "02" * 32}


@pytest.mark.parametrize(
    ("was", "becomes", "part"),
    [(b'"0101', b'"0102', "keys.json"), (b"true", b"null", "about"), (b"the d", b"a bad", "dump")],
)
def test_one_changed_character_is_refused(was, becomes, part):
    with pytest.raises(Failure, match=f"damaged.*{part}"):
        unpacked(made().replace(was, becomes))


@pytest.mark.parametrize(
    "files",
    [
        {**OLD, "keys.json": json.dumps(KEYS) + " " * 2**16},
        {**OLD, "keys.json": json.dumps({**KEYS, "UNO_SIGNING_KEY": None})},
        {**OLD, "keys.json": json.dumps({**KEYS, "UNO_SIGNING_KEY": "01"})},
        {**OLD, "keys.json": "[" * 50_000},
        {**dict.fromkeys(map(str, range(100)), ""), **OLD},
        {**OLD, "twice/keys.json": OLD["keys.json"]},
        {"keys.json": OLD["keys.json"]},
        *({name: it for name, it in NEW.items() if name != missing} for missing in NEW),
    ],
)
def test_anything_else_is_refused_and_leaves_the_folder_empty(tmp_path, monkeypatch, files):
    # `restore` sets it, and this puts it back.
    monkeypatch.setenv("UNO_DATA_DIR", str(tmp_path))
    (tmp_path / "backup").write_bytes(packed(files))
    with pytest.raises(Failure, match="not a whole backup"):
        restore(DataFolder(tmp_path / "data"), str(tmp_path / "backup"), None)
    assert list((tmp_path / "data").iterdir()) == []
