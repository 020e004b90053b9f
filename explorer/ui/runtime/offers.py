"""Text that one user's browser may fetch, made only when it does, and outside any rerun."""

from collections.abc import Callable
from secrets import token_urlsafe
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response


class Offer:
    """It stands for as long as its session holds it."""

    def __init__(self, text: Callable[[], str]) -> None:
        self.text = text
        token = token_urlsafe()
        self.path = f"offers/{token}"
        _offers[token] = self


_offers: WeakValueDictionary[str, Offer] = WeakValueDictionary()


def serve_offer(request: Request) -> Response:
    offer = _offers.get(request.path_params["token"])
    if offer is None:
        return Response(status_code=404)
    return PlainTextResponse(offer.text(), headers={"Cache-Control": "no-store"})
