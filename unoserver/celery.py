"""The Celery app. A task is only a hint that a game has something due, so none is precious."""

import os
from typing import Any

import django
from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unoserver.settings")


def broker_options(url: str, database_url: str) -> dict[str, Any]:
    if url and not url.startswith("pgmq://"):
        # Without the timeouts, a hung Redis blocks a sender for half a minute.
        timeouts = {"socket_connect_timeout": 2, "socket_timeout": 2}
        return {"broker_url": url, "broker_transport_options": {"max_retries": 0, **timeouts}}
    return {
        "broker_url": "pgmq://postgresql",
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


@signals.import_modules.connect
def _set_up_django(**_: object) -> None:
    django.setup()


@signals.setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """With a receiver here, Celery sets up no handlers of its own."""


@signals.task_prerun.connect
def _check_connection(**_: object) -> None:
    close_old_connections()


# The hooks above replace Celery's own for Django, which reconnect for every task.
app = Celery("unoserver", include=settings.TASK_MODULES, fixups=[])
app.conf.update(
    **broker_options(settings.CELERY_BROKER_URL, settings.UNO_LISTEN_DATABASE_URL),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="games",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=16,
)
