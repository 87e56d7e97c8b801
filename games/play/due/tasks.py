"""The tasks for a game that is due, by urgency. Each carries only games' ids."""

from unoserver.tasks import Task

# A bot's reply that a person is waiting for.
REPLY_TASK = Task("games.reply_to_person", "people")
TIMERS_TASK = Task("games.do_what_is_due", "games")
# A game that nobody waits for. It also carries a `seq`, and is void once the game is past that.
BOTS_TASK = Task("games.play_bots", "bots")
