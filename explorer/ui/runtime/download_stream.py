"""Files wait here until their browser fetches them, and are then sent a piece at a time.

Sent over Streamlit's socket, a large file would be copied several times while other users wait.
"""

from collections.abc import Callable, Iterable, Iterator
from secrets import token_urlsafe
from threading import Timer
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

PIECE = 2**20  # characters
KEPT_SECONDS = 60
# The server would otherwise compress the file on the thread that serves every user.
HEADERS = {"Content-Encoding": "identity", "Cache-Control": "no-store"}

Text = str | Iterable[str]  # whole, or in pieces that are made as they are sent

_waiting: dict[str, Text] = {}


def offer(text: Text) -> str:
    """Keep a file for a minute, and return the path at which it can be fetched once."""
    token = token_urlsafe()
    _waiting[token] = text
    expiry = Timer(KEPT_SECONDS, _waiting.pop, (token, None))
    expiry.daemon = True
    expiry.start()
    return f"outbox/{token}"


class StandingOffer:
    """A file that can be fetched again and again, for as long as a session holds this."""

    def __init__(self, text: Callable[[], Text]) -> None:
        self.text = text
        token = token_urlsafe()
        self.path = f"outbox/{token}"
        _standing[token] = self


_standing: WeakValueDictionary[str, StandingOffer] = WeakValueDictionary()


async def send_file(request: Request) -> Response:
    token = request.path_params["token"]
    standing = _standing.get(token)
    text = standing.text() if standing else _waiting.pop(token, None)
    if text is None:
        return Response(status_code=404)
    pieces = _cut(text) if isinstance(text, str) else text
    return StreamingResponse(pieces, headers=HEADERS, media_type="application/octet-stream")


def _cut(text: str) -> Iterator[str]:
    for start in range(0, len(text), PIECE):
        yield text[start : start + PIECE]
