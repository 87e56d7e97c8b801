import logging

from players import letters
from unoserver.celery import app

logger = logging.getLogger(__name__)


@app.task(name=letters.MAIL_TASK)
def send_mail() -> None:
    # It logs its own failure, since Celery would log the exception's text.
    try:
        letters.send_what_is_due()
    except Exception:
        logger.exception("Sending mail failed. The scheduler will queue it again.")
