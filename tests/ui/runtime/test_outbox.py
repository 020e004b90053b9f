import asyncio

from starlette.requests import Request

from explorer.ui.runtime import outbox


def fetched(path):
    async def fetch():
        token = path.removeprefix("outbox/")
        response = await outbox.send_file(
            Request({"type": "http", "path_params": {"token": token}})
        )
        if response.status_code != 200:
            return response.status_code
        return [piece async for piece in response.body_iterator]

    return asyncio.run(fetch())


def test_a_file_is_sent_in_pieces_and_only_once(monkeypatch):
    monkeypatch.setattr(outbox, "PIECE", 3)
    path = outbox.offer("特征1,y\r\n")
    assert fetched(path) == ["特征1", ",y\r", "\n"]
    assert fetched(path) == 404
