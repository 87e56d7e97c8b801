"""The Celery app. A task is only a hint that something is due, so none is precious."""

import os
import ssl
from typing import Any

import django
from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections

from unoserver import features

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unoserver.settings")

# Left to itself, kombu checks nothing. An `ssl_` option in the URL replaces these with redis-py's
# defaults, which are the same.
_CERTIFICATE_CHECKS = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


def broker_options(url: str, database_url: str) -> dict[str, Any]:
    if url and not url.startswith("pgmq://"):
        # Without the timeouts, a hung Redis blocks a sender for half a minute.
        timeouts = {"socket_connect_timeout": 2, "socket_timeout": 2}
        return {
            **_broker_at(url),
            "broker_use_ssl": url.startswith("rediss://") and _CERTIFICATE_CHECKS,
            "broker_transport_options": {"max_retries": 0, **timeouts},
        }
    return {
        **_broker_at("pgmq://postgresql"),
        "broker_transport": "unoserver.broker:Transport",
        "broker_transport_options": {
            "conn_string": url.replace("pgmq://", "postgresql://", 1) or database_url,
            "max_retries": 0,
            "use_notify": True,
            "wait_time_seconds": 0,
            "notify_throttle_interval_ms": 0,
            "visibility_timeout": 60,
        },
    }


def _broker_at(url: str) -> dict[str, str]:
    """Name the broker in all three settings.

    Celery prefers CELERY_BROKER_URL to the first alone.
    """
    return dict.fromkeys(("broker_url", "broker_read_url", "broker_write_url"), url)


@signals.import_modules.connect
def _set_up_django(**_: object) -> None:
    django.setup()
    features.load("jobs")


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """Do nothing. With a receiver here, Celery sets up no log handlers of its own."""


@signals.task_prerun.connect
def _check_connection(**_: object) -> None:
    close_old_connections()


# The hooks above replace Celery's own for Django, which reconnect for every task.
app = Celery("unoserver", fixups=[])
app.conf.update(
    **broker_options(settings.CELERY_BROKER_URL, settings.UNO_LISTEN_DATABASE_URL),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="games",
    task_queues={
        name: {"routing_key": name, "exchange": name}
        for queues, _, _ in settings.WORKER_PROCESSES
        for name in queues
    },
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=16,
)
