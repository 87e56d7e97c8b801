"""Running the errands that nobody else has come to."""

from games.store.errands import Errands

Errands().register()
