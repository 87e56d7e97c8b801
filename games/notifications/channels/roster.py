from games.notifications.channels import apns, fcm, webhook, webpush
from games.notifications.channels.channel import Channel

CHANNELS: dict[str, Channel] = {"webhook": webhook, "fcm": fcm, "apns": apns, "web": webpush}
