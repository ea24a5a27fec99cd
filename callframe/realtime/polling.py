"""Keeps a transit line's live times up to date, on a thread of its own. No call ever waits for it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from weakref import WeakKeyDictionary

from google.transit.gtfs_realtime_pb2 import FeedMessage

from callframe.agent import Agent
from callframe.domain.realtime_entry import RealtimeEntry
from callframe.errors import CallframeError
from callframe.realtime.fetching import fetch, read_key
from callframe.realtime.snapshot import read_live
from callframe.transit.network import Network
from callframe.util.threads import log_failure

LOOK_SECONDS = 0.25  # for a line that has been loaded again
MAX_SKEW_SECONDS = 3600  # by which a message may be dated ahead

_log = logging.getLogger("callframe.server")


class Poller:
    """The agent is asked for each time, since a reload replaces it. Calls that keep an old one stay live."""

    def __init__(self, agent: Callable[[], Agent]) -> None:
        self._agent = agent
        self._messages: dict[str, FeedMessage] = {}
        self._problems: dict[str, str] = {}
        self._networks = WeakKeyDictionary[Network, str]()  # each with its line's language
        self._stopping = Future[None]()
        self.has_tried = Event()
        self._thread = Thread(target=lambda: asyncio.run(self._run()), name="realtime", daemon=True)
        self._thread.start()

    def close(self) -> None:
        if not self._stopping.done():
            self._stopping.set_result(None)
        self._thread.join()

    async def _run(self) -> None:
        polling = asyncio.create_task(self._keep_polling())
        await asyncio.wrap_future(self._stopping)
        polling.cancel()

    async def _keep_polling(self) -> None:
        due = 0.0
        while True:
            agent = self._agent()
            network, entry = agent.network, agent.realtime
            if network and entry and (time.monotonic() >= due or network not in self._networks):
                due, is_new = time.monotonic() + entry.every, network not in self._networks
                self._networks[network] = agent.lexicon.folder.language
                try:
                    if is_new:
                        self._publish(entry)
                    await asyncio.gather(*(self._poll(address, entry) for address in entry.addresses))
                    self._publish(entry)
                except Exception as error:
                    log_failure("GTFS Realtime", error)
            self.has_tried.set()
            await asyncio.sleep(LOOK_SECONDS)

    async def _poll(self, address: str, entry: RealtimeEntry) -> None:
        """After a failure, the last message holds until it is stale."""
        now = max(time.time(), self._agent().now().timestamp())
        try:
            message = await fetch(address, entry, read_key(entry))
            message.header.timestamp = message.header.timestamp or int(now)
            if message.header.timestamp > now + MAX_SKEW_SECONDS:
                raise CallframeError("its message is dated in the future")
        except CallframeError as error:
            if self._problems.get(address) != str(error):
                _log.warning("GTFS Realtime address %d: %s", entry.addresses.index(address) + 1, error)
            self._problems[address] = str(error)
        else:
            self._messages[address] = message
            self._problems.pop(address, None)

    def _publish(self, entry: RealtimeEntry) -> None:
        messages = [self._messages[address] for address in entry.addresses if address in self._messages]
        for network, language in list(self._networks.items()):
            network.live = read_live(network, messages, entry.stale_after, language)
