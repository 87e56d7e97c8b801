"""What a way of pushing has to offer."""

from typing import NamedTuple, Protocol

from unoserver.outbox import NotSent
from unoserver.reading import Json

# FCM asks for at least 10 seconds, and Standard Webhooks for 15 to 30.
TIMEOUT_SECONDS = 15
# FCM refuses a longer life, and no service keeps a push for much longer.
LONGEST_LIFE_SECONDS = 28 * 24 * 3600
LONGEST_SENTENCE = 200


class Push(NamedTuple):
    """A sentence, ids and at most three short names, so well below the services' 4,096 bytes."""

    id: str
    type: str
    # Empty if it is about no game.
    game: str
    seq: int
    at: str
    sentence: str
    seconds_to_live: int
    # How many games wait for the player's move.
    badge: int = 0
    # The other players, if the device has asked for their names.
    names: str = ""
    localized: bool = False
    silent: bool = False
    # Empty unless it is a tournament's own notice.
    tournament: str = ""

    @property
    def facts(self) -> Json:
        facts = {"notice": self.id, "type": self.type, "game": self.game, "seq": self.seq}
        optional = {"names": self.names, "tournament": self.tournament}
        return facts | {name: it for name, it in optional.items() if it}

    @property
    def tag(self) -> str:
        """What it shares with the pushes that it replaces."""
        return self.game or f"notice-{self.id}"

    @property
    def body(self) -> str:
        return f"{self.sentence}\nWith {self.names}" if self.names else self.sentence

    @property
    def body_for_phones(self) -> str:
        """`body`, and how many games wait. FCM and APNs keep only an offline phone's last push."""
        return f"{self.body}\n{self.badge} games wait for you." if self.badge > 1 else self.body

    @property
    def loc_key(self) -> str:
        """The name of `body` among an app's translated strings."""
        return f"uno_{self.type}_with" if self.names else f"uno_{self.type}"

    @property
    def loc_args(self) -> list[str]:
        return [self.names] if self.names else []


class AddressGone(NotSent):
    """Nothing more should be sent to this device."""


class AddressInDoubt(NotSent):
    """Either the address is bad, or our settings are, and then every address would seem bad."""


class Channel(Protocol):
    def is_on(self) -> bool:
        """Say whether the server has the settings that the channel needs."""

    def check_address(self, address: str) -> str:
        """Give the address as it is to be stored, or raise `Invalid` if it cannot be used."""

    def send(self, push: Push, address: str, secret: str) -> None:
        """Send one push, or raise `NotSent`, or httpx's error if the network fails."""
