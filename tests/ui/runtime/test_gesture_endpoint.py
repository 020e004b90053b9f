import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from anyio import to_thread
from starlette.requests import Request

from explorer.ui.runtime import rerun_queue
from explorer.ui.runtime.gesture_endpoint import LONGEST_POST, GestureEndpoint, receive_post

PATIENCE = 30  # seconds, which only a failing test waits out


def answering(text):
    endpoint = GestureEndpoint()
    endpoint.listen(lambda posted: ({"part": {"text": text}}, False))
    return endpoint


async def post(endpoint):
    async def body():
        return {"type": "http.request", "body": b"{}"}

    request = Request(
        {"type": "http", "headers": [], "path_params": {"token": endpoint.token}}, body
    )
    return await asyncio.wait_for(receive_post(request), PATIENCE)


async def begin_post(endpoint):
    """Start a post, and give it time to reach the lock."""
    task = asyncio.create_task(post(endpoint))
    await asyncio.wait([task], timeout=0.2)
    return task


def text_of(response):
    return json.loads(response.body)["parts"]["part"]["text"]


def test_a_post_waits_for_a_rerun_and_is_answered_by_that_reruns_listener():
    async def scene():
        endpoint = answering("old page")
        with endpoint.lock, endpoint.lock:  # a fragment within a whole rerun
            waiting = await begin_post(endpoint)
            assert not waiting.done()
            endpoint.listen(lambda posted: ({"part": {"text": "new page"}}, False))
        assert text_of(await waiting) == "new page"

    asyncio.run(scene())


def test_a_rerun_cannot_begin_during_a_post():
    endpoint, taken = GestureEndpoint(), []

    def listener(posted):
        with ThreadPoolExecutor() as rerun:
            taken.append(rerun.submit(endpoint.lock.acquire, blocking=False).result())
        return {}, False

    endpoint.listen(listener)
    asyncio.run(post(endpoint))
    assert taken == [False]
    assert endpoint.lock.acquire(blocking=False)


def test_a_waiting_post_takes_neither_the_turn_nor_a_thread_from_other_users(monkeypatch):
    monkeypatch.setattr(rerun_queue, "LONGEST_TURN", 2 * PATIENCE)

    async def scene():
        to_thread.current_default_thread_limiter().total_tokens = 1
        busy, other = answering("busy"), answering("other")
        with busy.lock:
            waiting = await begin_post(busy)
            assert text_of(await post(other)) == "other"
            assert not waiting.done()
        assert text_of(await waiting) == "busy"

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("headers", "most_read"), [([], LONGEST_POST + 1000), ([(b"content-length", b"9999999999")], 0)]
)
def test_an_endless_post_is_refused_without_being_read(headers, most_read):
    endpoint, read = answering("never"), []

    async def body():
        read.append(1000)
        assert sum(read) <= most_read
        return {"type": "http.request", "body": bytes(1000), "more_body": True}

    scope = {"type": "http", "headers": headers, "path_params": {"token": endpoint.token}}
    assert asyncio.run(receive_post(Request(scope, body))).status_code == 413


def test_a_malformed_post_is_a_bad_request():
    endpoint = GestureEndpoint()
    endpoint.listen(float)
    assert asyncio.run(post(endpoint)).status_code == 400
    assert endpoint.posts == 0


def test_an_endpoint_that_the_server_does_not_know_is_not_found():
    assert asyncio.run(post(GestureEndpoint())).status_code == 404
