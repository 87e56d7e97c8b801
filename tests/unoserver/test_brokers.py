"""The brokers' URLs, against a Redis and a PostgreSQL that the tests start."""

import os
import socket
import subprocess
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import psycopg
import pytest
from celery import Celery
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from redis import ConnectionError as RedisRefused

from tests.support.cluster import needs, program
from tests.support.server import eventually
from unoserver.celery import broker_options
from unoserver.local.postgres import free_port


@pytest.fixture
def connection_to(monkeypatch):
    def connection_to(url, database_url=""):
        # Celery reads this variable for itself.
        monkeypatch.setenv("CELERY_BROKER_URL", url)
        app = Celery(set_as_current=False, fixups=[])
        app.conf.update(broker_options(url, database_url))
        return app.connection_for_write()

    return connection_to


def self_signed(path, address):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=broker"), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@needs("redis-server")
@pytest.mark.parametrize(
    ("made_out_to", "query", "accepted"),
    [
        ("127.0.0.1", "", False),
        ("127.0.0.1", "?ssl_ca_certs={}", True),
        ("127.0.0.2", "?ssl_ca_certs={}", False),
        ("127.0.0.2", "?ssl_cert_reqs=none", True),
    ],
)
def test_rediss_checks_the_certificate_and_its_name(
    connection_to, tmp_path, made_out_to, query, accepted
):
    port, pem = free_port(), self_signed(tmp_path / "pem", made_out_to)
    options = ["--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port), "--save", ""]
    options += ["--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"]
    with subprocess.Popen([program("redis-server"), *options, "--logfile", os.devnull]) as redis:
        try:
            eventually(lambda: is_listening(port))
            with connection_to(f"rediss://127.0.0.1:{port}/0{query.format(pem)}") as connection:
                if accepted:
                    assert connection.default_channel.client.ping()
                else:
                    with pytest.raises(RedisRefused, match="CERTIFICATE_VERIFY_FAILED"):
                        connection.transport.establish_connection()
        finally:
            redis.terminate()


def test_a_pgmq_urls_options_reach_postgresql(connection_to, postgres_url):
    url = postgres_url.replace("postgresql://", "pgmq://")
    with (
        connection_to(f"{url}?sslmode=disable") as connection,
        connection.SimpleQueue("q") as queue,
    ):
        queue.put("a task")
        assert queue.get(timeout=30).payload == "a task"
    # This PostgreSQL has no certificate.
    with pytest.raises(psycopg.OperationalError, match="SSL was required"):
        connection_to(f"{url}?sslmode=require").transport.establish_connection()


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="needs Linux")
def test_the_default_brokers_sockets_time_out_as_the_url_says_or_soon(connection_to, postgres_url):
    with connection_to("", f"{postgres_url}?keepalives_idle=7") as connection:
        connection.connect()
        listener = connection.transport._get_notify_waiter()
        listener.register("q")
        with connection.transport._get_pgmq_client().pool.connection() as pooled:
            for each in (pooled, listener._conn):
                with socket.socket(fileno=os.dup(each.fileno())) as tcp:
                    assert tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 5000
                    assert tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == 7


def test_an_idle_worker_reads_its_queue_only_when_it_may_have_a_task(
    connection_to, postgres_url, monkeypatch
):
    def wait_for_a_task():
        worker.drain_events(timeout=0.02)
        return len(queue.buffer)

    with connection_to("", postgres_url) as worker, connection_to("", postgres_url) as sender:
        queue, reads = worker.SimpleQueue("idle"), []
        queue.consumer.consume()
        read = queue.channel.pgmq.read
        monkeypatch.setattr(
            queue.channel.pgmq, "read", lambda *it, **how: reads.append(it) or read(*it, **how)
        )
        assert ([wait_for_a_task() for _ in range(5)], len(reads)) == ([0] * 5, 1)
        sender.SimpleQueue("idle").put("told of")
        eventually(wait_for_a_task, seconds=5)

        wait_for_a_task()
        with psycopg.connect(postgres_url) as database:
            listener = worker.transport._notify_waiter._conn.info.backend_pid
            database.execute("SELECT pg_terminate_backend(%s, 5000)", [listener])
        sender.SimpleQueue("idle").put("sent while nobody listened")
        eventually(lambda: wait_for_a_task() == 2, seconds=5)
