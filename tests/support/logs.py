"""Public logs that a test can make, change and serve, with no server."""

import json
from functools import partial

import httpx

from games.audit.log import tree
from games.audit.log.checkpoint import LogCheckpoint
from games.audit.log.tiles import bundle_of, tile_at
from games.commands import public_log
from games.evidence.log import appending
from tests.support.records import SIGNER


def entries(count):
    return [number.to_bytes(32) for number in range(count)]


def entry_for(record):
    return tree.entry_of(*(record["receipt"][name] for name in ("game", "seq", "head")))


def rewritings(honest):
    """By name, logs that have lost or changed one of these entries, and then grown."""
    more, other = [b"m" * 32] * 3, b"x" * 32
    return {
        "dropped": honest[:3] + honest[4:] + more,
        "replaced": [*honest[:3], other, *honest[4:], *more],
        "reordered": [honest[1], honest[0], *honest[2:], *more],
        "forked": [*honest[:-1], other],
        "rolled back": honest[:-1],
    }


class MemoryLog:
    def __init__(self, entries, signer=SIGNER, origin="example.org/log"):
        edge = tree.RightEdge()
        self.entries, self.rows = list(entries), [tree.split(edge.add(it)) for it in entries]
        root = tree.root_of(len(entries), self.hashes)
        self.note = LogCheckpoint(origin, len(entries), root).signed_by(signer)

    def hashes(self, nodes):
        return [self.rows[node.last_entry][node.height] for node in nodes]

    def proof(self, index):
        hashes = tree.inclusion_proof(index, len(self.rows), self.hashes)
        return {"index": index, "checkpoint": self.note, "hashes": [it.hex() for it in hashes]}

    def file(self, path):
        if path == "checkpoint":
            return self.note.encode()
        if (tile := tile_at(path)).nodes[-1].last_entry >= len(self.rows):
            return None
        if tile.level is None:
            return bundle_of(self.entries[node.number] for node in tile.nodes)
        return b"".join(self.hashes(tile.nodes))


def serve(monkeypatch, file_at):
    """Have the commands find these files under `/log/` of any address, with no socket."""

    def answer(request):
        content = file_at(request.url.path.removeprefix("/log/"))
        return httpx.Response(404 if content is None else 200, content=content)

    client = getattr(httpx.Client, "func", httpx.Client)
    monkeypatch.setattr(httpx, "Client", partial(client, transport=httpx.MockTransport(answer)))
    monkeypatch.setattr(public_log, "SETTLING_SECONDS", 0)


def saved(path, *documents):
    path.write_text("\n".join(map(json.dumps, documents)))
    return str(path)


def catch_up():
    """What the scheduler does."""
    while appending.add_a_batch():
        pass
