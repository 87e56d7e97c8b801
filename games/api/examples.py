"""The bodies that `/docs` fills in, by operation and then by title. The first is the one shown.

`<words in brackets>` stand for what only the reader has. A body with no example here is `{}`.
`tests/api/test_examples.py` sends every one.
"""

from typing import Any

_ENTROPY = {"entropy": "<32 random bytes, as hex>", "commitment": "<the game's commitment>"}
_ID_TOKEN = {
    "provider": "<a provider's name>",
    "id_token": "<its id token>",
    "nonce": "<its nonce>",
}
_POSITION = {
    "hands": [["red-2", "blue-5", "wild"], ["red-9", "green-1", "green-4"]],
    "top_card": "red-7",
    "draw_pile": ["yellow-3", "blue-8", "green-6", "red-4"],
}

EXAMPLES: dict[str, dict[str, Any]] = {
    "createPlayer": {
        "A guest": {"device_name": "The docs page"},
        "With a password": {"username": "<a new name>", "password": "<a new password>"},
    },
    "createToken": {
        "By password": {"username": "<your name>", "password": "<your password>"},
        "By recovery code": {"recovery_code": "<your recovery code>"},
        "Through a provider": _ID_TOKEN,
    },
    "changeAccount": {
        "Who may invite me": {"invitations": "anyone"},
        "A name and a password": {"username": "<a new name>", "password": "<a new password>"},
    },
    "createScopedToken": {"For a bot": {"scope": "play", "device_name": "My bot"}},
    "askForPasswordReset": {"By address": {"email": "<your address>"}},
    "confirmEmail": {"With the mail's code": {"code": "<the code in the mail>"}},
    "linkIdentity": {"With an id token": _ID_TOKEN},
    "reportPlayer": {"For a name": {"player": "<another player's id>", "reason": "name"}},
    "createGame": {
        "Chosen cards, for the examples of makeMove": {
            "seats": 2,
            "bots": ["easy"],
            "position": _POSITION,
        },
        "A real deal against bots": {"seats": 3, "bots": ["medium", "hard"], "preset": "quick"},
        "A table to fill, for the examples before the deal": {
            "seats": 4,
            "bots": ["easy"],
            "visibility": "public",
            "start": "by_host",
        },
    },
    "quickMatch": {"A slow game for two": {"preset": "slow", "seats": 2}},
    "joinGame": {
        "A public game": {},
        "With a code, and a part in the shuffle": {"invite_code": "<the game's code>", **_ENTROPY},
    },
    "addEntropy": {"Before the deal": _ENTROPY},
    "invitePlayer": {
        "By name": {"username": "<another player's name>"},
        "By id": {"player": "<another player's id>"},
    },
    "addBot": {"A medium one": {"bot": "medium"}},
    "removeBot": {"From the last of four seats": {"seat": 3}},
    "removePlayer": {"The first who joined": {"seat": 1}},
    "makeMove": {
        "Play a card": {"type": "play", "card": "red-2"},
        "Play a wild": {"type": "play", "card": "wild", "color": "blue"},
        "Draw": {"type": "draw"},
        "Resign": {"type": "resign"},
    },
    "setForcedMoves": {"Draw for me": {"mode": "draw"}},
    "startVacation": {"For a day": {"days": 1}},
    "markNoticesRead": {"One notice": {"ids": ["<a notice's id>"]}},
    "setMailSubscription": {"At most twice a day": {"hours_apart": 12}},
    "setPushTarget": {"A webhook": {"channel": "webhook", "address": "<your receiver's URL>"}},
}


def add_examples(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Give each body in the schema its examples.

    Without one, the page makes up a body of every field at once, which is refused.
    """
    for operation in (it for path in result["paths"].values() for it in path.values()):
        bodies = EXAMPLES.get(operation["operationId"], {"With no fields": {}})
        for media in operation.get("requestBody", {}).get("content", {}).values():
            media["examples"] = {
                f"example{place}": {"summary": title, "value": body}
                for place, (title, body) in enumerate(bodies.items(), start=1)
            }
    return result
