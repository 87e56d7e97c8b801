from players.apple import GRANTS
from players.code_mails import CODE_MAILS
from players.deletion import Deletions

CODE_MAILS.register()
GRANTS.register()
Deletions().register()
