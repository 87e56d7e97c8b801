from tests.support.api import notices, seat, work

PILE = "yellow-2 yellow-3 yellow-4 yellow-5 yellow-6 yellow-8"


def test_a_game_from_start_to_end(ada, bob, cat):
    game = seat(
        [ada, bob, cat], ["red-skip red-2", "blue-1", "red-1 red-3 red-4"], rules={"max_rounds": 1}
    )
    ada.move(game, "play", "red-skip")
    cat.move(game, "play", "red-1")
    ada.move(game, "play", "red-2")

    assert notices(ada) == ["game_started", "your_turn", "your_turn", "game_over"]
    assert notices(bob) == ["game_started", "uno_catchable", "game_over"]
    assert notices(cat) == ["game_started", "uno_catchable", "your_turn", "game_over"]


def test_news_of_ones_own_move_is_read_already_and_the_rest_can_be_marked(ada, bob):
    game = seat([ada, bob], ["red-1", "blue-1"])
    assert bob.get("/me/inbox?unread=true")["results"] == []
    turn, started = ada.get("/me/inbox?unread=true")["results"]
    assert turn["seq"] == ada.get(game)["seq"]

    bob.post("/me/inbox/read", {"ids": [turn["id"]]})
    for _ in range(2):
        ada.post("/me/inbox/read", {"ids": [started["id"]]}, key="k")

    assert ada.get("/me/inbox?unread=true")["results"] == [turn]
    first = ada.get("/me/inbox?limit=1")
    assert first["results"] + ada.get(first["next"])["results"] == [turn, {**started, "read": True}]


def test_the_reminder_comes_once_at_eighty_percent_even_after_a_draw(ada, bob, clock):
    game = seat([ada, bob], ["blue-1", "blue-2"], draw="red-1", rules={"turn_seconds": 100})
    clock.advance(seconds=79.999)
    work(game)
    assert "deadline_near" not in notices(ada)
    clock.advance(milliseconds=1)
    work(game)
    ada.move(game, "draw")
    clock.advance(seconds=10)
    work(game)
    assert notices(ada) == ["game_started", "your_turn", "deadline_near"]
