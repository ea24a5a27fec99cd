"""A caller who only types, on the browser's line."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp

from callers.caller import PATIENCE


class Typist:
    def __init__(self, socket):
        self._socket = socket
        self._number = 0

    async def say(self, text):
        """The turn that answers. Raises ConnectionError if the call ends first."""
        self._number += 1
        await self._socket.send_json({"type": "text", "text": text})
        return await self.answer()

    async def answer(self):
        async with asyncio.timeout(PATIENCE):
            async for message in self._socket:
                event = message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
                is_due = event.get("type") == "turn" and event["number"] == self._number
                if is_due and not event["turn"]["needs_store"]:
                    return event["turn"]
        raise ConnectionError("the call ended")


@asynccontextmanager
async def typing_to(url):
    """Gives the caller once the line has greeted them."""
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}/call") as socket:
        await (typist := Typist(socket)).answer()
        yield typist
