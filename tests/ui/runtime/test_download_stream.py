import asyncio

from starlette.requests import Request

from explorer.ui.runtime import download_stream


def fetched(path):
    async def fetch():
        token = path.removeprefix("outbox/")
        response = await download_stream.send_file(
            Request({"type": "http", "path_params": {"token": token}})
        )
        if response.status_code != 200:
            return response.status_code
        return [piece async for piece in response.body_iterator]

    return asyncio.run(fetch())


def test_a_file_is_sent_in_pieces_and_only_once(monkeypatch):
    monkeypatch.setattr(download_stream, "CHUNK_SIZE", 3)
    path = download_stream.offer("特征1,y\r\n")
    assert fetched(path) == ["特征1", ",y\r", "\n"]
    assert fetched(path) == 404
