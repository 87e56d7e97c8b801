import gc
import socket
from contextlib import suppress

import environ
import pytest
from django.conf import settings as django_settings
from django.db import connection
from hypothesis import HealthCheck, settings

from tests.support.api import InProcess, User
from tests.support.clock import Clock
from tests.support.cluster import Cluster
from tests.support.server import Server, migrate
from tests.support.template import Template, stop_syncing
from unoserver.local.data_folder import DataFolder
from unoserver.local.postgres import running_postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark each test that has a real server or a browser, or whose module can start a server."""
    for item in items:
        starts_one = any(it is Server or it is Cluster for it in vars(item.module).values())
        if starts_one or {"server", "cluster", "chromium"} & set(item.fixturenames):
            item.add_marker("whole")


def pytest_collection_finish():
    # What has been imported stays to the end, so the collector need not go through it again.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def template(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    Server.template = Template(own if worker_id == "master" else own.parent, migrate)


@pytest.fixture(autouse=True)
def fresh_allowances(request):
    """Tests that share a server share an address, whose 300 sign-ups they would use up."""
    if "server" in request.fixturenames:
        with request.getfixturevalue("server").cursor() as cursor:
            cursor.execute("DELETE FROM players_allowance")


@pytest.fixture(scope="session")
def postgres_url(tmp_path_factory):
    folder = DataFolder(tmp_path_factory.mktemp("postgres"))
    with folder.claimed(), running_postgres(folder) as postgres:
        stop_syncing(postgres.url)
        yield postgres.url


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres_url):
    database = django_settings.DATABASES["default"]
    database.update(environ.Env.db_url_config(postgres_url, engine=database["ENGINE"]))


@pytest.fixture(scope="session")
def closed_port():
    """A port that refuses every connection. It stays bound, so that nothing else can take it."""
    with socket.socket() as held:
        for port in range(24900, 25000):
            with suppress(OSError):
                held.bind(("127.0.0.1", port))
                break
        assert held.getsockname()[1], "every port was taken"
        yield port


@pytest.fixture
def clock(db):
    """The database's clock, stopped until the test moves it."""
    clock = Clock(connection.cursor)
    clock.stop()
    yield clock
    clock.reset()


@pytest.fixture
def nobody(db):
    return User(InProcess())


@pytest.fixture
def ada(nobody):
    return nobody.sign_up("ada")


@pytest.fixture
def bob(nobody):
    return nobody.sign_up("bob")


@pytest.fixture
def cat(nobody):
    return nobody.sign_up("cat")
