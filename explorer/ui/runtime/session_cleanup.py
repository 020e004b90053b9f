"""Free the tables of users who have left.

Streamlit keeps a session for a while, in case its user comes back. After that it drops the session
only when another user leaves, and the session's cycles then wait for a full collection.
"""

import asyncio
import ctypes
import gc
import platform
import sys
from typing import Any

from streamlit import runtime

SWEEP_SECONDS = 2


async def keep_sweeping() -> None:
    """Sweep on the server's own thread, where no session can be halfway through a reconnection."""
    known: dict[str, Any] = {}
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if runtime.exists() and _sweep(runtime.get_instance()._session_mgr, known):
            await asyncio.to_thread(_return_memory)


def _sweep(manager: Any, known: dict[str, Any]) -> bool:
    """Empty the known sessions that have ended, note the new ones, and say whether any ended."""
    with manager._storage_lock:
        expired = manager._session_storage._cache.expire()
        present = {info.session.id: info.session for info in manager.list_sessions()}
    known.update({key: info.session for key, info in expired})
    ended = [known.pop(key) for key in known.keys() - present.keys()]
    known.update(present)
    for session in ended:
        session.shutdown()
        # Streamlit's loop may still refer to the session, so it must hold nothing, even callbacks.
        session.session_state.clear()
        session.session_state._new_widget_state.widget_metadata.clear()
        session._fragment_storage.clear()
    return bool(ended)


def _return_memory() -> None:
    """Collect the cycles, and have both allocators hand their free pages back to the system."""
    gc.collect()
    if arrow := sys.modules.get("pyarrow.lib"):
        arrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
