import threading

from explorer.lesson import Lesson
from explorer.models.core.options import Options
from explorer.ui.session import Session


def test_a_change_waits_for_a_post_that_is_being_answered():
    session = Session(Lesson.opening(), "en")
    rerun = threading.Thread(target=lambda: session.change(Options, alpha=2))
    with session.wire.lock:
        rerun.start()
        rerun.join(0.05)
        session.change(Options, smooth_prior=True)
        assert session.lesson.options == Options(0, True)
    rerun.join()
    assert session.lesson.options == Options(2, True)
