"""FCM's data messages, which an Android app shows itself. FCM collapses and delays none."""

from django.conf import settings

from games.notifications.channels import fcm
from games.notifications.channels.channel import Push

is_on, check_address = fcm.is_on, fcm.check_address


def send(push: Push, address: str, secret: str) -> None:
    words = {"title": settings.UNO_APP_NAME, "body": push.body}
    how = {"tag": push.tag, "silent": str(push.silent).lower()}
    fcm.send_message(fcm.bare_message(push, address, **words, **how))
