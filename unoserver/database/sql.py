"""The statements that belong to no app."""

END_IDLE_TRANSACTIONS = "SELECT set_config('idle_in_transaction_session_timeout', %(after)s, false)"
SET_DEADLINES = """
    SELECT set_config('lock_timeout', %(lock)s, false),
        set_config('statement_timeout', %(statement)s, false)
"""

# The apps announce changes here. A payload lists the topics that changed, with spaces between.
CHANNEL = "uno_changes"
ANNOUNCE = f"SELECT pg_notify('{CHANNEL}', %(topics)s)"

LOCK_TEXT = "SELECT true FROM pg_advisory_xact_lock(hashtextextended(%(text)s, 0))"
