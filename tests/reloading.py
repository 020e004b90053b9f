"""Reload without a browser: hand a new session what the browser would have kept of the last."""

from explorer.lesson import Lesson
from explorer.ui.runtime import download_stream
from explorer.ui.runtime.upload_stream import ReceivedFiles
from explorer.ui.session import Session
from explorer.ui.shell import autosave


def after_a_reload(session, arrived=None, sent=lambda name, content: content):
    """`sent` returns what arrives of each large file that the browser kept, or None."""
    record = autosave.for_browser(session)["record"]
    again = arrived or Session(Lesson.opening(), "en")
    for name, path in record["bases"].items():
        pieces = download_stream._reusable[path.removeprefix("outbox/")].text()
        if (content := sent(name, "".join(pieces).encode())) is not None:
            again.view(ReceivedFiles).files[name] = content
    texts = [entry["text"] for entry in record["courses"]]
    report = {"failed": False, "entries": [], "purpose": "reload"}
    autosave.hear(again, {**report, "text": record["text"], "courses": texts})
    return again
