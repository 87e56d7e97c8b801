import queue
import threading

from unoserver.tasks import Task


def test_a_hung_or_broken_broker_holds_up_nobody(monkeypatch):
    back, sent = threading.Event(), queue.Queue()

    def broker(task, game_id=None):
        back.wait(30)
        if game_id == "first":
            raise ConnectionError
        sent.put(game_id)

    monkeypatch.setattr(Task, "send", broker)
    Task("any", "games").nudge("first")
    Task("any", "games").nudge("second")
    assert sent.empty()

    back.set()
    while sent.get(timeout=30) != "second":
        pass
