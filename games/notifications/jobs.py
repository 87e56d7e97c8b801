from games.notifications.digests import DIGESTS
from games.notifications.pushes import PUSHES

PUSHES.register()
DIGESTS.register()
