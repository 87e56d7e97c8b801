"""The roles as separate processes, on a PostgreSQL and a Redis of their own, to be ill-treated."""

import os
import secrets
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress

import httpx
import psycopg
import pytest

from tests.support.server import COMMAND, Server, environment, eventually, migrate
from unoserver.local.child import Child
from unoserver.local.data_folder import DataFolder
from unoserver.local.database_user import as_database_user
from unoserver.local.postgres import free_port, running_postgres


def program(name):
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


def needs(name):
    return pytest.mark.skipif(
        not program(name) and not os.environ.get("CI"), reason=f"needs {name}"
    )


class Cluster(ExitStack):
    def __init__(self, folder, roles, pooled=False, command=(COMMAND,), **settings):
        super().__init__()
        self._command, self.health_ports = command, {}
        self.folder, self._roles, self._pooled, self.settings = folder, roles, pooled, settings
        self.parts, self.urls, self.log = {}, [], folder / "cluster.log"

    def __enter__(self):
        with ExitStack() as if_it_fails:
            if_it_fails.push(self)
            self._start()
            if_it_fails.pop_all()
        return self

    def _start(self):
        self._log = self.enter_context(self.log.open("w"))
        data = DataFolder(self.folder / "data")
        if Server.template:
            Server.template.copy_to(data.path)
        self.enter_context(data.claimed())
        self.database_url, self.parts["postgres"] = self.enter_context(running_postgres(data))
        self._redis_port = free_port()
        redis = ["--bind", "127.0.0.1", "--port", str(self._redis_port), "--save", ""]
        self._add("broker", [program("redis-server"), *redis, "--logfile", os.devnull])
        self.settings |= {
            "DATABASE_URL": self._pool() if self._pooled else self.database_url,
            "UNO_LISTEN_DATABASE_URL": self.database_url,
            "CELERY_BROKER_URL": f"redis://127.0.0.1:{self._redis_port}",
            "UNO_SECRET_KEY": secrets.token_hex(32),
            "UNO_SIGNING_KEY": secrets.token_hex(32),
            "UNO_DATA_DIR": os.devnull,
        }
        if not Server.template:
            migrate(self.database_url)
        for name in self._roles:
            command = [*self._command, name.split()[0]]
            if name.startswith("web"):
                command += ["--port", str(free_port())]
                self.urls.append(f"http://127.0.0.1:{command[-1]}")
            else:
                self.health_ports[name] = free_port()
                command += ["--health-port", str(self.health_ports[name])]
            self._add(name, command, env=environment(**self.settings))
        eventually(self.ready)

    def _pool(self):
        port, address = free_port(), psycopg.conninfo.conninfo_to_dict(self.database_url)
        (self.folder / "users").write_text(f'"uno" "{address["password"]}"\n')
        (self.folder / "pool.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={address['port']}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 3\n"
        )
        self.folder.chmod(0o755)
        command = [program("pgbouncer"), "--quiet", "pool.ini"]
        self._add("pooler", command, cwd=self.folder, **as_database_user())
        return self.database_url.replace(f":{address['port']}/", f":{port}/")

    def _add(self, name, command, **options):
        child = self.parts[name] = Child(command, stdout=self._log, stderr=self._log, **options)
        self.callback(self.kill, name)
        return child

    def ready(self):
        with suppress(httpx.TransportError):
            return all(httpx.get(f"{url}/readyz", trust_env=False).is_success for url in self.urls)
        return False

    def kill(self, name):
        """For PostgreSQL it is SIGQUIT, which ends every backend at once and forces a recovery."""
        child = self.parts[name]
        if child.running:
            how = signal.SIGQUIT if name == "postgres" else signal.SIGKILL
            os.killpg(os.getpgid(child.pid), how)
        child.wait_until_stopped()

    def flush_broker(self):
        flush = [program("redis-cli"), "-p", str(self._redis_port), "flushall"]
        subprocess.run(flush, capture_output=True, check=True)
