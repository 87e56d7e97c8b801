"""The public log, with an entry for each game that was dealt. `games/audit/log` has its formats."""
