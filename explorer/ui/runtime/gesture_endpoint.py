"""An HTTP endpoint that updates components during a gesture, without a rerun.

A rerun makes Streamlit's front end render the page three times, which is too slow for a drag.
Instead, the browser posts each gesture here, and the reply holds the components' new data.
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

from explorer.ui.runtime.rerun_queue import queued

LONGEST_POST = 2**16  # bytes; a gesture takes about a hundred

Parts = dict[str, dict[str, Any]]  # the data of each component, by its key
# A listener takes a post's body, and returns the new parts and whether a rerun must follow. It
# raises ValueError for a malformed post.
Listener = Callable[[bytes], tuple[Parts, bool]]


@dataclass
class GestureEndpoint:
    """One user's endpoint.

    A post changes the session from another thread, so all code that reads or changes the session
    holds `lock`. Acquire it before joining the rerun queue, or other users would wait for it too.
    """

    token: str = field(default_factory=token_urlsafe)  # known to its user's browser alone
    listener: Listener | None = None
    posts: int = 0  # how many have been handled
    lock: RLock = field(default_factory=RLock)
    # A post that waits for the lock must not use up one of the threads that all users share.
    thread_limiter: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(1))

    def listen(self, listener: Listener) -> None:
        """Start to accept posts, and pass each one to `listener`."""
        self.listener = listener
        _endpoints[self.token] = self

    def stamp(self) -> dict[str, object]:
        """Return the URL path and the post count, by which the browser recognises stale data."""
        return {"path": f"gestures/{self.token}", "posts": self.posts}


_endpoints: WeakValueDictionary[str, GestureEndpoint] = WeakValueDictionary()


async def receive_post(request: Request) -> Response:
    """Answer a POST request to the endpoint that its token names."""
    endpoint = _endpoints.get(request.path_params["token"])
    if endpoint is None:
        return Response(status_code=404)
    try:
        posted = await _read_body(request)
    except ClientDisconnect:
        return Response(status_code=400)
    if posted is None:
        return Response(status_code=413, headers={"Connection": "close"})
    return await to_thread.run_sync(_respond, endpoint, posted, limiter=endpoint.thread_limiter)


async def _read_body(request: Request) -> bytes | None:
    """Read a post's body. Return None as soon as it is known to be too long."""
    if int(request.headers.get("Content-Length", 0)) > LONGEST_POST:
        return None
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_POST:
            return None
    return body


def _respond(endpoint: GestureEndpoint, posted: bytes) -> Response:
    with endpoint.lock, queued():
        if endpoint.listener is None:
            return Response(status_code=404)
        try:
            parts, rerun = endpoint.listener(posted)
        except ValueError:
            return Response(status_code=400)
        endpoint.posts += 1
        return JSONResponse({"parts": parts, "rerun": rerun, "endpoint": endpoint.stamp()})
