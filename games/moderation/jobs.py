from games.moderation.queue_mails import QUEUE_MAILS

QUEUE_MAILS.register()
