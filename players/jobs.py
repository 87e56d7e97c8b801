from players.apple import GRANTS
from players.code_mails import CODE_MAILS

CODE_MAILS.register()
GRANTS.register()
