"""What the store tells the features that come after it. An ordinary move sends none of these.

All but `move_due` are sent under the game's lock, in the transaction that saves the change, and
after its rows are written. A receiver only records: it takes no lock on an account or another game.
"""

from django.dispatch import Signal

# With `before`, `game` and `move`, for every change to a game that was waiting.
table_changed = Signal()
# With `game`, at the deal.
game_started = Signal()
# With `game`, once it has finished or been cancelled. `games/results/` hears it first, so a later
# feature that reads the game again finds its `results`.
game_ended = Signal()
# With `game`, when a person's move leaves the server something to do at once.
move_due = Signal()
# With `game`, when it has just been locked, and before anything is saved. Only the store listens.
errands_found = Signal()
