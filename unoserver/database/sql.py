"""The statements that belong to no app."""

END_IDLE_TRANSACTIONS = "SELECT set_config('idle_in_transaction_session_timeout', %(after)s, false)"
# PostgreSQL would log a failed statement and the row that it failed on. Only a superuser may set
# these, so `doctor` tells anyone else how to.
QUOTE_NOTHING_IN_THE_LOG = """
    SELECT set_config('log_min_error_statement', 'panic', false),
        set_config('log_error_verbosity', 'terse', false)
    WHERE current_setting('is_superuser')::boolean
"""
SET_DEADLINES = """
    SELECT set_config('lock_timeout', %(lock)s, false),
        set_config('statement_timeout', %(statement)s, false)
"""

# The apps announce changes here. A payload lists the topics that changed, with spaces between.
CHANNEL = "uno_changes"
ANNOUNCE = f"SELECT pg_notify('{CHANNEL}', %(topics)s)"

LOCK_TEXT = "SELECT true FROM pg_advisory_xact_lock(hashtextextended(%(text)s, 0))"
