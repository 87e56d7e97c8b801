from games.notifications.channels import apns, fcm, fcm_data, webhook, webpush
from games.notifications.channels.channel import Channel

CHANNELS: dict[str, Channel] = {
    "webhook": webhook,
    "fcm": fcm,
    "fcm_data": fcm_data,
    "apns": apns,
    "web": webpush,
}
