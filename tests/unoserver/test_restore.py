"""What `restore` takes for a backup. `tests/end_to_end/test_backup.py` restores a real one."""

import io
import json
import tarfile

import pytest

from unoserver.failure import Failure
from unoserver.local import backup
from unoserver.local.data_folder import DataFolder

KEYS = {"UNO_SECRET_KEY": "secret", "UNO_SIGNING_KEY": "01" * 32}
WHOLE = {"keys.json": json.dumps(KEYS), "database.dump": "the dump"}


def packed(path, files, mode="w"):
    with tarfile.open(path, mode) as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return path


@pytest.mark.parametrize(("mode", "folder"), [("w", ""), ("w:gz", ""), ("w", "./")])
def test_a_backup_may_have_been_gzipped_or_packed_again(tmp_path, mode, folder):
    files = {f"{folder}{name}": text for name, text in reversed(WHOLE.items())}
    dump = io.BytesIO()
    assert backup._unpack(packed(tmp_path / "backup", files, mode), dump) == KEYS
    assert dump.read() == b"the dump"


@pytest.mark.parametrize(
    "files",
    [
        {**WHOLE, "keys.json": json.dumps(KEYS) + " " * 2**16},
        {**WHOLE, "keys.json": json.dumps({**KEYS, "UNO_SIGNING_KEY": None})},
        {**WHOLE, "keys.json": json.dumps({**KEYS, "UNO_SIGNING_KEY": "01"})},
        {**WHOLE, "keys.json": "[" * 50_000},
        {**dict.fromkeys(map(str, range(100)), ""), **WHOLE},
        {"keys.json": WHOLE["keys.json"]},
    ],
)
def test_anything_else_is_refused_and_leaves_the_folder_empty(tmp_path, files):
    with pytest.raises(Failure, match="not a whole backup"):
        backup.restore(DataFolder(tmp_path / "data"), packed(tmp_path / "backup", files))
    assert list((tmp_path / "data").iterdir()) == []
