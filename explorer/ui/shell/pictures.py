"""Save any plot or graph as SVG or PNG. pictures.js finds them, so pages need no code for it."""

from explorer.locales import _
from explorer.ui.runtime.components import component
from explorer.ui.session import Session


def offer(session: Session) -> None:
    """Mount the script that adds save buttons to every picture on the page."""
    words = {kind: _("Save as {format}", format=kind.upper()) for kind in ("svg", "png")}
    name = session.route or "naive-bayes"
    component("pictures")(key="unseen-pictures", data={"words": words, "name": name})
