"""A way from a component to the server and back that needs no rerun.

A rerun has Streamlit's front end render the page three times, which is too slow for a drag. Here
the browser posts what happened, and is answered with new data for the components that it changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_urlsafe
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from explorer.ui.runtime.rerun_queue import in_turn

LONGEST_POST = 2**16  # bytes; a gesture takes about a hundred

Parts = dict[str, dict[str, Any]]  # the data of each component, by its key
# A listener also says whether a rerun must follow. It raises ValueError for a malformed post.
Listener = Callable[[bytes], tuple[Parts, bool]]


@dataclass
class GestureEndpoint:
    """One user's endpoint.

    A post changes the session from a thread of its own, so whatever reads or changes the session
    holds `lock`. Take it before a turn, never during one, or other users would wait for it too.
    """

    token: str = field(default_factory=token_urlsafe)  # known to its user's browser alone
    listener: Listener | None = None
    posts: int = 0
    lock: RLock = field(default_factory=RLock)
    # A post that waits for the lock must not use up one of the threads that all users share.
    own_thread: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(1))

    def listen(self, listener: Listener) -> None:
        self.listener = listener
        _endpoints[self.token] = self

    def stamp(self) -> dict[str, object]:
        """Say where to post, and how many posts the data reflects, so that the newest is shown."""
        return {"path": f"wire/{self.token}", "posts": self.posts}


_endpoints: WeakValueDictionary[str, GestureEndpoint] = WeakValueDictionary()


async def receive_post(request: Request) -> Response:
    endpoint = _endpoints.get(request.path_params["token"])
    if endpoint is None:
        return Response(status_code=404)
    try:
        posted = await _body(request)
    except ClientDisconnect:
        return Response(status_code=400)
    if posted is None:
        return Response(status_code=413, headers={"Connection": "close"})
    return await to_thread.run_sync(_answer, endpoint, posted, limiter=endpoint.own_thread)


async def _body(request: Request) -> bytes | None:
    """Read a post's body. Return None as soon as it is known to be too long."""
    if int(request.headers.get("Content-Length", 0)) > LONGEST_POST:
        return None
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_POST:
            return None
    return body


def _answer(endpoint: GestureEndpoint, posted: bytes) -> Response:
    with endpoint.lock, in_turn():
        if endpoint.listener is None:
            return Response(status_code=404)
        try:
            parts, rerun = endpoint.listener(posted)
        except ValueError:
            return Response(status_code=400)
        endpoint.posts += 1
        return JSONResponse({"parts": parts, "rerun": rerun, "wire": endpoint.stamp()})
