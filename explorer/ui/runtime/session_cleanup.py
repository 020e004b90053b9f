"""Free the memory of sessions whose users have left.

Streamlit keeps a disconnected session for a while, in case its user comes back. After that it drops
the session only when another user leaves, and the session's reference cycles then wait for a full
garbage collection.
"""

import asyncio
import ctypes
import gc
import platform
import sys
from typing import Any

from streamlit import runtime

INTERVAL_SECONDS = 2


async def clean_up_periodically() -> None:
    """Clear ended sessions forever, on the server's event loop so as not to race a reconnection."""
    known: dict[str, Any] = {}
    while True:
        await asyncio.sleep(INTERVAL_SECONDS)
        if runtime.exists() and _clear_ended_sessions(runtime.get_instance()._session_mgr, known):
            await asyncio.to_thread(_return_memory)


def _clear_ended_sessions(manager: Any, known: dict[str, Any]) -> bool:
    """Clear the sessions in `known` that have ended, add new ones, and return whether any ended."""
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
    """Collect garbage, and make Arrow's and glibc's allocators return free pages to the system."""
    gc.collect()
    if arrow := sys.modules.get("pyarrow.lib"):
        arrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
