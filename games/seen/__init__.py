"""A game and its events as one viewer sees them, in the API's JSON, as far as it takes no server.

The API adds what only a server has. `simulate` hands the same to a user's own bot.
"""
