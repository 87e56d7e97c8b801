import json

from tests.support.api import id_of, seat
from tests.support.server import Server, run


def test_export_rotate_verify_and_audit(tmp_path):
    with Server(tmp_path) as server:
        ada, bob = server.guest(), server.guest()
        early, late, running = (seat([ada, bob]) for _ in range(3))
        ada.move(early, "resign")
        (tmp_path / "receipt").write_text(json.dumps(bob.get(late)))
    assert run("audit", "--data-dir", server.data).returncode == 0
    assert run("rotate-key", "--data-dir", server.data).returncode == 0

    with server:
        ada.move(late, "resign")
        (tmp_path / "records").write_bytes(bob.call("GET", "/me/records").content)
        (tmp_path / "keys").write_bytes(bob.call("GET", "/keys").content)
        with server.cursor() as cursor:
            cursor.execute(
                "UPDATE games_hand SET cards = '{wild}' WHERE game_id = %s", [id_of(running)]
            )
        audited = run("audit", "--data-dir", server.data, "--json")
        exported = run("export", "--data-dir", server.data, "--since", "2026-01-01")

    assert exported.stdout == (tmp_path / "records").read_text()
    found, summary = map(json.loads, audited.stdout.splitlines())
    assert (audited.returncode, summary) == (1, {"games": 3, "faulty": 1, "log_fault": None})
    assert found["game"] == str(id_of(running))

    evidence = ["--keys", tmp_path / "keys", "--receipts", tmp_path / "receipt", "--json"]
    verified = run("verify", tmp_path / "records", *evidence)
    first, second = json.loads(verified.stdout)["records"]
    assert (verified.returncode, first["receipts"], second["receipts"]) == (0, 0, 1)
    assert first["key_id"] != second["key_id"]
