"""Saves a request's body as a file."""

import asyncio
from pathlib import Path

from aiohttp import web

from callframe.errors import CallframeError
from callframe.util.decoding import MAX_FILE_BYTES

CHUNK_BYTES = 2**18


async def receive_file(request: web.Request, path: Path) -> None:
    size = 0
    with await asyncio.to_thread(lambda: path.open("wb")) as file:
        async for chunk in request.content.iter_chunked(CHUNK_BYTES):
            size += len(chunk)
            if max(size, request.content_length or 0) > MAX_FILE_BYTES:
                raise CallframeError(f"the file is over the limit of {MAX_FILE_BYTES:,} bytes")
            await asyncio.to_thread(file.write, chunk)
