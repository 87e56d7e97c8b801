"""Go's own `note` and `tlog`, which check its checksum database, accept our log."""

import json
import os
import shutil
import subprocess
from base64 import b64encode
from pathlib import Path
from uuid import UUID

import pytest
from django.db import connection

from games.audit.log.tree import RightEdge
from games.evidence.log import reading
from games.store.signing import signer

# Debian's sources. With modules off, Go asks nobody for anything.
SOURCES = Path("/usr/share/gocode")
HAS_GO = shutil.which("go") and (SOURCES / "src/golang.org/x/mod").exists()
OFFLINE = {"GO111MODULE": "off", "GOPROXY": "off", "GOFLAGS": "", "CGO_ENABLED": "0"}


def grow(edge, size):
    table = "COPY games_logentry (index, game_id, entry, hashes) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(table) as copy:
        for index in range(edge.size, size):
            entry = index.to_bytes(32)
            copy.write_row((index, UUID(int=index), entry, edge.add(entry)))


@pytest.mark.thorough
@pytest.mark.skipif(
    not HAS_GO and not os.environ.get("CI"), reason="needs golang-go and golang-golang-x-mod-dev"
)
def test_go_accepts_the_checkpoint_tiles_and_proofs(db, client, tmp_path):
    build = ["go", "build", "-o", tmp_path / "check", Path(__file__).with_name("check_log.go")]
    where = {"GOPATH": str(SOURCES), "GOCACHE": str(tmp_path / "cache")}
    subprocess.run(build, env=os.environ | OFFLINE | where, check=True)

    def verdict(indexes, change=lambda hashes: hashes):
        proofs = [
            {
                "index": it,
                "hashes": change([h.hex() for h in reading.proof_for(UUID(int=it)).hashes]),
            }
            for it in indexes
        ]
        print(json.dumps({"key": signer().public_key.hex, "proofs": proofs}), file=go.stdin)
        while (line := go.stdout.readline().strip()).startswith(("checkpoint", "tile")):
            print(b64encode(client.get(f"/log/{line}").content).decode(), file=go.stdin)
        return line

    edge = RightEdge()
    with subprocess.Popen(
        tmp_path / "check", stdin=-1, stdout=-1, stderr=-2, text=True, bufsize=1
    ) as go:
        for size in (1, 2, 7, 255, 256, 257, 700, 65_535, 65_536, 65_537, 65_900):
            grow(edge, size)
            assert verdict({0, size // 3, size - 1}) == f"accepted {size}"
        assert "invalid transparency proof" in verdict([5], lambda hashes: hashes[::-1])
