"""What an auditor needs of a server: replays, records, keys, `export` and `audit`."""
