"""Receive large files over HTTP, since Streamlit refuses a WebSocket message of over 25 MB."""

from secrets import token_urlsafe
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

MOST_FILES = 20


class ReceivedFiles:
    """A buffer for the files that one user's browser has posted, with a limit on their size."""

    def __init__(self) -> None:
        token = token_urlsafe()
        self.path = f"uploads/{token}"
        self.files: dict[str, bytes] = {}
        self.room = self._most_bytes()  # bytes that may still be received
        _by_token[token] = self

    def take(self) -> dict[str, bytes]:
        """Return the received files by name, and empty the buffer."""
        files, self.files = self.files, {}
        self.room = self._most_bytes()
        return files

    @staticmethod
    def _most_bytes() -> int:
        return int(st.get_option("server.maxUploadSize")) * 2**20


_by_token: WeakValueDictionary[str, ReceivedFiles] = WeakValueDictionary()


async def receive_file(request: Request) -> Response:
    """Store a POST request's body in the buffer that its token names."""
    received = _by_token.get(request.path_params["token"])
    if received is None:
        return Response(status_code=404)
    chunks = []
    try:
        async for chunk in request.stream():
            received.room -= len(chunk)
            if received.room < 0 or len(received.files) >= MOST_FILES:
                return Response(status_code=413, headers={"Connection": "close"})
            chunks.append(chunk)
    except ClientDisconnect:
        return Response(status_code=400)
    received.files[request.path_params["name"]] = b"".join(chunks)
    return Response(status_code=204)
