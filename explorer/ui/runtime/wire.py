"""A way from a component to the server and back that needs no rerun.

A rerun has Streamlit's front end render the page three times, which is too slow for a drag. Here
the browser posts what happened, and is answered with new data for the components that it changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from explorer.ui.runtime.turns import in_turn

Parts = dict[str, dict[str, Any]]  # the data of each component, by its key
Listener = Callable[[bytes], tuple[Parts, bool]]  # also says whether a rerun must follow


@dataclass
class Wire:
    token: str = field(default_factory=token_urlsafe)  # known to its user's browser alone
    listener: Listener | None = None
    posts: int = 0

    def listen(self, listener: Listener) -> None:
        self.listener, _wires[self.token] = listener, self

    def stamp(self) -> dict[str, object]:
        """Taken before the data is made, so that the browser can tell when it has newer."""
        return {"path": f"wire/{self.token}", "posts": self.posts}


_wires: WeakValueDictionary[str, Wire] = WeakValueDictionary()


@in_turn()
def _answer(wire: Wire, listener: Listener, posted: bytes) -> Response:
    parts, rerun = listener(posted)
    wire.posts += 1
    return JSONResponse({"parts": parts, "rerun": rerun, "wire": wire.stamp()})


async def _receive(request: Request) -> Response:
    wire = _wires.get(request.path_params["token"])
    if wire is None or wire.listener is None:
        return Response(status_code=404)
    return await run_in_threadpool(_answer, wire, wire.listener, await request.body())


WIRE_ROUTE = Route("/wire/{token}", _receive, methods=["POST"])
