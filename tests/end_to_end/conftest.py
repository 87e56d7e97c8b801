import pytest

from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    # It is started in this folder, whose modules must not be taken for its own.
    (folder / "games.py").write_text("raise SystemExit('the wrong module')")
    with Server(
        folder,
        UNO_BOT_PATIENCE_SECONDS="1",
        UNO_WEBHOOK_NETWORKS="127.0.0.1",
    ) as server:
        yield server
    assert "Traceback" not in server.log.read_text()
