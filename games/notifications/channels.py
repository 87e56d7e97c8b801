from games.notifications import apns, fcm, webhook, webpush
from games.notifications.channel import Channel

CHANNELS: dict[str, Channel] = {"webhook": webhook, "fcm": fcm, "apns": apns, "web": webpush}
