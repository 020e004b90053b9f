"""Server start-up: our HTTP routes, background tasks and entry points.

This module imports little, so that the server listens early. The app itself is imported in the
background while the first browser loads.
"""

import asyncio
import gc
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import distribution
from types import ModuleType

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from streamlit import delta_generator
from streamlit.runtime.uploaded_file_manager import UploadedFile
from threadpoolctl import threadpool_limits

from explorer.ui.runtime import pools, shortcuts
from explorer.ui.runtime.assets import FOREVER, send_bundle
from explorer.ui.runtime.download_stream import send_file
from explorer.ui.runtime.gesture_endpoint import receive_post
from explorer.ui.runtime.session_cleanup import clean_up_periodically
from explorer.ui.runtime.upload_stream import receive_file

_PLOTLY = distribution("plotly")
PLOTLY_ADDRESS = f"vendor/plotly-{_PLOTLY.version}.min.js"
_loaded = threading.Event()


def _serve_plotly(request: Request) -> FileResponse:
    path = str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js"))
    return FileResponse(path, headers=FOREVER)


def routes() -> list[Route]:
    """Return our routes, under the path prefix that Streamlit gives only to its own."""
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(f"{prefix}/{PLOTLY_ADDRESS}", _serve_plotly),
        Route(f"{prefix}/bundles/{{version}}/{{name}}", send_bundle),
        Route(f"{prefix}/uploads/{{token}}/{{name}}", receive_file, methods=["POST"]),
        Route(f"{prefix}/outbox/{{token}}", send_file),
        Route(f"{prefix}/gestures/{{token}}", receive_post, methods=["POST"]),
    ]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Load the app and clean up sessions in the background, and stop the workers at exit."""
    threading.Thread(target=_load, daemon=True).start()
    cleanup = asyncio.create_task(clean_up_periodically())
    yield
    cleanup.cancel()
    pools.stop()


def _load() -> None:
    """Tune the interpreter for many concurrent users, and import the app."""
    # While another thread is busy, a request waits this long for the GIL at each NumPy call or
    # read. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    # A full garbage collection stalls a large class for half a second. The more objects die
    # young, before any collection has seen them, the rarer it is.
    gc.set_threshold(50_000)
    # Streamlit would copy each upload whole while every user waits, though we only read it.
    UploadedFile.__deepcopy__ = lambda file, memo: file  # type: ignore[attr-defined]
    # Before the first element, Streamlit would inspect every module to see whether it is in a REPL.
    delta_generator._use_warning_has_been_displayed = True
    shortcuts.install()
    try:
        import_module("explorer.ui.shell.app").warm_up()
        # Users already run concurrently, and idle BLAS threads would spin on their cores.
        threadpool_limits(1)
        gc.freeze()  # or each full collection would stall every user for a tenth of a second
    finally:
        _loaded.set()


def _app() -> ModuleType:
    _loaded.wait()  # concurrent imports could see partly initialised modules
    return import_module("explorer.ui.shell.app")


def main() -> None:
    _app().main()


def on_error(error: Exception) -> bool:
    """Show our own apology for an uncaught error. True tells Streamlit that it is handled."""
    _app().apologise()
    return True
