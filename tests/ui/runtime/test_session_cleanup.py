"""A real server lets go of a user's session, though nobody else comes or goes."""

import asyncio
import os

from benchmarks.visitor import visiting
from tests.browser.driver import serving

PATIENCE = 60  # seconds, which only a failing test waits out


def test_a_departed_users_session_is_freed():
    async def scene(address):
        async with visiting(address, "boundaries") as staying:
            async with visiting(address, "boundaries") as leaving:
                assert await leaving.status_of("why-sliders", b"{") != 404
            # A gesture endpoint is found for as long as its session is in memory.
            async with asyncio.timeout(PATIENCE):
                while await leaving.status_of("why-sliders", b"{") != 404:
                    await asyncio.sleep(0.3)
            assert await staying.status_of("why-sliders", b"{") != 404

    with serving(env=os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as (url, _):
        asyncio.run(scene(url))
