import queue
import threading

from games import nudges


def test_a_hung_or_broken_broker_holds_up_nobody(monkeypatch):
    back, sent = threading.Event(), queue.Queue()

    def broker(task, game_id=None):
        back.wait(30)
        if game_id == "first":
            raise ConnectionError
        sent.put(game_id)

    monkeypatch.setattr(nudges, "queue_task", broker)
    nudges.nudge("first")
    nudges.nudge("second")
    assert sent.empty()

    back.set()
    while sent.get(timeout=30) != "second":
        pass
