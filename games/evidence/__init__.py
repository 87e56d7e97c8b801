"""What an auditor needs of a server: replays, records, keys, the log, `export` and `audit`."""
