import threading
from functools import cached_property

from explorer.ui.runtime import rerun_queue


def user(name, log, leave=None):
    """A rerun in a thread, which has taken its place in the queue when this returns."""

    def rerun():
        with rerun_queue.queued(), rerun_queue.queued():  # a fragment within a whole rerun
            log.append(name)
            if leave:
                leave.wait()

    last, thread = rerun_queue._last.get("usual"), threading.Thread(target=rerun, daemon=True)
    thread.start()
    while rerun_queue._last.get("usual") is last:
        thread.join(0.001)
    return thread


def test_reruns_go_in_the_order_of_their_arrival(monkeypatch):
    monkeypatch.setattr(rerun_queue, "LONGEST_TURN", 60)
    log, leave = [], threading.Event()
    threads = [user(0, log, leave), *(user(name, log) for name in range(1, 6))]
    assert log in ([], [0])
    leave.set()
    for thread in threads:
        thread.join(30)
    assert log == [0, 1, 2, 3, 4, 5]


def test_a_rerun_that_never_ends_holds_nobody_up():
    log, leave = [], threading.Event()
    stuck = user("stuck", log, leave)
    user("next", log).join(30)
    assert stuck.is_alive() and "next" in log
    leave.set()


def test_the_turns_of_many_long_reruns_do_not_add_up(monkeypatch):
    monkeypatch.setattr(rerun_queue, "LONGEST_TURN", 2)
    log, leave = [], threading.Event()
    stuck = [user("stuck", log, leave) for _ in range(60)]
    try:
        user("next", log).join(30)
        assert "next" in log and all(thread.is_alive() for thread in stuck)
    finally:
        leave.set()


def test_whoever_comes_after_a_turn_has_run_out_gets_a_whole_one(monkeypatch):
    monkeypatch.setattr(rerun_queue, "LONGEST_TURN", 0)
    log, leave = [], threading.Event()
    user("stuck", log, leave)
    assert rerun_queue._last["usual"].begun.wait(30)
    monkeypatch.setattr(rerun_queue, "LONGEST_TURN", 60)
    user("next", log).join(30)
    leave.set()
    assert rerun_queue._last["usual"].seconds == 60


def test_a_cached_property_of_one_users_object_does_not_lock_another_users():
    class Model:
        def __init__(self):
            self.begun, self.leave = threading.Event(), threading.Event()

        @cached_property
        def answer(self):
            self.begun.set()
            return self.leave.wait()

    models = [Model(), Model()]
    try:
        for model in models:
            threading.Thread(target=getattr, args=(model, "answer"), daemon=True).start()
            assert model.begun.wait(30)
    finally:
        for model in models:
            model.leave.set()


def test_an_upload_and_the_rerun_that_shows_it_hold_up_no_one_who_is_editing(monkeypatch):
    monkeypatch.setattr(rerun_queue, "LONGEST_TURN", 120)
    log, showing, leave = [], threading.Event(), threading.Event()

    def upload():
        with rerun_queue.queued():
            rerun_queue.move_to_slow_queue()
        with rerun_queue.queued():
            showing.set()
            leave.wait()

    threading.Thread(target=upload, daemon=True).start()
    try:
        assert showing.wait(30)
        user("editor", log).join(30)
        assert log == ["editor"]
    finally:
        leave.set()
