"""Real Caddy, kept to this machine: on loopback, with its own authority, which nothing trusts."""

import json
import ssl
import subprocess
from contextlib import contextmanager

from tests.support.cluster import program
from tests.support.server import eventually


def _kept_local(config, port):
    """Change where Caddy listens and who signs its certificate, and nothing of how it proxies."""
    apps = config["apps"]
    (server,) = apps["http"]["servers"].values()
    server |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable_redirects": True}}
    apps["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
    apps["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    return {**config, "admin": {"disabled": True}}


@contextmanager
def running_caddy(folder, caddyfile, port):
    """Yields a TLS context that trusts this Caddy's authority alone."""
    caddy, log = program("caddy"), folder / "caddy.log"
    options = {"cwd": folder, "env": {"HOME": str(folder), "XDG_DATA_HOME": str(folder)}}
    (folder / "Caddyfile").write_text(caddyfile)
    config = json.loads(subprocess.check_output([caddy, "adapt"], **options))
    (folder / "caddy.json").write_text(json.dumps(_kept_local(config, port)))

    def is_ready():
        said = log.read_text()
        assert process.poll() is None, said
        return "serving initial configuration" in said and "certificate obtained" in said

    command = [caddy, "run", "--config", "caddy.json"]
    with log.open("w") as output, subprocess.Popen(command, stderr=output, **options) as process:
        try:
            eventually(is_ready)
            yield ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        finally:
            process.kill()
