"""The statements that belong to no app."""

END_IDLE_TRANSACTIONS = "SELECT set_config('idle_in_transaction_session_timeout', %(after)s, false)"

# The apps announce changes here. A payload lists the topics that changed, with spaces between.
CHANNEL = "uno_changes"
