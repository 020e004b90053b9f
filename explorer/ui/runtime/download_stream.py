"""Serve downloads over HTTP, streamed in chunks.

Sent over Streamlit's WebSocket, a large file would be copied several times while others wait.
"""

from collections.abc import Callable, Iterable, Iterator
from secrets import token_urlsafe
from threading import Timer
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

CHUNK_SIZE = 2**20  # characters
EXPIRY_SECONDS = 60
# The server would otherwise compress the file on the thread that serves every user.
HEADERS = {"Content-Encoding": "identity", "Cache-Control": "no-store"}

Text = str | Iterable[str]  # whole, or in chunks that are generated as they are sent

_single_use: dict[str, Text] = {}


def offer(text: Text) -> str:
    """Register a file for a single download within a minute, and return its URL path."""
    token = token_urlsafe()
    _single_use[token] = text
    expiry = Timer(EXPIRY_SECONDS, _single_use.pop, (token, None))
    expiry.daemon = True
    expiry.start()
    return f"outbox/{token}"


class ReusableDownload:
    """A file that can be downloaded repeatedly, for as long as a session refers to this object."""

    def __init__(self, text: Callable[[], Text]) -> None:
        self.text = text
        token = token_urlsafe()
        self.path = f"outbox/{token}"  # autosaved records in browsers hold such paths
        _reusable[token] = self


_reusable: WeakValueDictionary[str, ReusableDownload] = WeakValueDictionary()


async def send_file(request: Request) -> Response:
    """Answer a GET request with the file that its token names."""
    token = request.path_params["token"]
    reusable = _reusable.get(token)
    text = reusable.text() if reusable else _single_use.pop(token, None)
    if text is None:
        return Response(status_code=404)
    chunks = _chunks(text) if isinstance(text, str) else text
    return StreamingResponse(chunks, headers=HEADERS, media_type="application/octet-stream")


def _chunks(text: str) -> Iterator[str]:
    for start in range(0, len(text), CHUNK_SIZE):
        yield text[start : start + CHUNK_SIZE]
