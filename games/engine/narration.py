"""An event as a sentence. Cards are named only if the event, as given, shows them."""

from collections.abc import Sequence

from games.engine.words import EventType
from unoserver.reading import Json

_SENTENCES: dict[EventType, str] = {
    "game_created": "The game is made, with {seats} seats.",
    "player_joined": "Someone takes seat {number}.",
    "entropy_added": "Seat {number} adds entropy.",
    "entropy_promised": "Seat {number} promises entropy.",
    "table_closed": "The table closes, and promised entropy may be shown.",
    "player_left": "Seat {number} is left free{why}.",
    "player_invited": "{sender} invites someone.",
    "invitation_declined": "An invitation is declined.",
    "invitation_withdrawn": "{sender} withdraws an invitation.",
    "bot_added": "A bot ({bot}) takes seat {number}.",
    "bot_removed": "The bot in seat {number} is removed.",
    "game_cancelled": "The game is cancelled{why}.",
    "game_started": "The game starts.",
    "drew_for_dealer": "{seat} draws {card} for the deal.",
    "round_started": "Round {round}: {seat} deals.",
    "hand_received": "{seat} gets {cards}.",
    "card_returned": "{card} cannot open, and is shuffled back.",
    "card_turned": "The first card is {card}.",
    "color_chosen": "{seat} names {color}.",
    "card_played": "{seat} plays {card}{naming}.",
    "cards_drawn": "{seat} draws {cards}{why}.",
    "pile_reshuffled": "The discards are shuffled into a new pile of {count}.",
    "turn_passed": "{seat} keeps the card.",
    "turn_skipped": "{seat} loses the turn.",
    "turn_timed_out": "{seat} runs out of time.",
    "extra_turn": "{seat} goes again.",
    "direction_changed": "Play now goes {direction}.",
    "hands_swapped": "{seat} swaps hands with {target}.",
    "hands_shuffled": "{seat} shuffles all the hands together.",
    "hands_passed": "Every hand passes to the {direction}.",
    "jumped_in": "{seat} has jumped in ahead of {target}.",
    "draw_pending": "{seat} faces {count} cards.",
    "draw_dropped": "The {count} cards that {seat} faced are dropped.",
    "hand_shown": "{target} challenges, and {seat} shows {cards}.",
    "challenge_decided": "{target} is {reason}.",
    "uno_called": "{seat} calls UNO!",
    "uno_window_opened": "{seat} is down to one card, and says nothing.",
    "uno_caught": "{seat} catches {target} without a call of UNO!",
    "uno_window_closed": "Time runs out for {seat} to call UNO.",
    "player_resigned": "{seat} resigns.",
    "player_away": "{seat} is away, and a bot plays for them.",
    "player_back": "{seat} is back.",
    "vacation_started": "Seat {number} goes on vacation.",
    "vacation_ended": "Seat {number} is back from vacation.",
    "outage": "The server was down, so the deadlines move back by {seconds} seconds.",
    "time_limit_extended": "The server was down, so the time limit moves by {seconds} seconds.",
    "clock_set_back": "The server's clock was set back {seconds} seconds, and the deadlines too.",
    "forced_moves_set": "Seat {number} sets forced moves to {mode}.",
    "round_ended": "{result} Scores: {totals}.",
    "game_ended": "Game over{why}: {result} Scores: {totals}.",
}
EVENT_TYPES = tuple(_SENTENCES)

_WHY = {
    "missed_uno": " for the missed UNO",
    "bluff": " for the bluff",
    "removed": " by order of the host",
    "stopped": " by order of a moderator",
    "time_limit": " at the time limit",
}


def narrate(event: Json, names: Sequence[str], scoring: str = "winner") -> str:
    words = {**event, "number": event.get("seat"), "why": _WHY.get(event.get("reason", ""), "")}
    words["sender"] = "The host" if event.get("seat") is None else f"Seat {event['seat']}"
    for role in ("seat", "target"):
        # Before the deal, a seat may be one that an early start goes on to remove.
        if event.get(role) in range(len(names)):
            words[role] = names[event[role]]
    if "count" in event:
        words["cards"] = _cards(event)
    if "card" in event:
        words["naming"] = f" and names {event.get('color')}" if "wild" in event["card"] else ""
    if event["type"] in ("round_ended", "game_ended"):
        totals = zip(names, event["scores"], strict=True)
        words["totals"] = ", ".join(f"{name} {score}" for name, score in totals)
        words["result"] = _result(event, names, scoring)
    return _SENTENCES.get(event["type"], "({type})").format_map(words)


def _cards(event: Json) -> str:
    counted = {0: "nothing", 1: "a card"}.get(event["count"], f"{event['count']} cards")
    return " ".join(event.get("cards", ())) or counted


def _result(event: Json, names: Sequence[str], scoring: str) -> str:
    if event["type"] == "game_ended":
        winners = " and ".join(names[seat] for seat in event["winners"]) or "nobody"
        return f"{winners} {'win' if len(event['winners']) > 1 else 'wins'}."
    if event["seat"] is None:
        return f"Nobody wins round {event['round']}."
    how = "holds the fewest points" if event["reason"] == "time_limit" else "goes out"
    # Under lowest scoring nobody gets the round's points.
    worth = "" if scoring == "lowest" else f", and the round is worth {event['points']}"
    return f"{names[event['seat']]} {how}{worth}."
