"""Saving any plot or graph as a picture. The browser does it all, so a page need do nothing."""

from explorer.locales import _
from explorer.ui.runtime.components import component
from explorer.ui.session import Session


def offer(session: Session) -> None:
    words = {kind: _("Save as {format}", format=kind.upper()) for kind in ("svg", "png")}
    name = session.route or "naive-bayes"
    component("pictures")(key="unseen-pictures", data={"words": words, "name": name})
