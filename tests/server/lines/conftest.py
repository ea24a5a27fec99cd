"""Lines on loopback, with the real call manager or with a tap in its place."""

import shutil
from contextlib import AsyncExitStack, ExitStack

import numpy as np
import pytest
from callers import private_network
from callers.streams import TWILIO_TOKEN

from callframe.call.limits import Limits
from callframe.call.line import AudioInput, DtmfInput, EndReason, LineError
from callframe.server.app import open_page
from callframe.server.call_manager import CallManager
from callframe.server.lines.audiosocket import open_audiosocket
from callframe.server.lines.sip_endpoint import SipEndpoint, open_sip
from callframe.server.lines.twilio_webhook import TwilioAccount, open_twilio
from callframe.server.lines.vosk_server import open_vosk_server
from callframe.server.network.access import AccessControl
from callframe.server.network.listening import take_port
from tests.browsers import STUDIO


@pytest.fixture(scope="module")
def namespace(services):
    """After `services`, which downloads the voice while there is a network."""
    with ExitStack() as stack:
        try:
            stack.enter_context(private_network())
        except OSError as error:
            pytest.skip(f"cannot make a network namespace, which needs root and iproute2: {error}")
        yield


@pytest.fixture(scope="session")
def program():
    def find(name, package):
        return shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"install {package}")

    return find


class Tap(CallManager):
    """Keeps what the latest line gives, and holds no conversation."""

    line = ending = None

    async def answer(self, line):
        await line.pick_up()
        self.line, self.inputs, self.ending = line, [], None
        try:
            async for event in line.inputs():
                self.inputs.append(event)
            ending = EndReason.HUNG_UP
        except LineError as error:
            ending = error.reason
        await line.hang_up(ending)
        self.ending = ending

    @property
    def keys(self):
        return "".join(event.digit for event in self.inputs if isinstance(event, DtmfInput))

    @property
    def audio(self):
        pieces = [event.samples for event in self.inputs if isinstance(event, AudioInput)]
        return np.concatenate([np.zeros(0, np.int16), *pieces])


@pytest.fixture
def tap(services):
    return Tap(services, Limits())


@pytest.fixture
def call_manager(services):
    return CallManager(services, Limits())


@pytest.fixture
async def open_line():
    async with AsyncExitStack() as stack:

        async def start(kind, call_manager, access=AccessControl(), dead_seconds=30):  # noqa: B008
            """Gives the address to dial."""
            listener = stack.enter_context(take_port("127.0.0.1", 0, ""))
            address = "{}:{}".format(*listener.getsockname())
            scheme, opening = {
                "websocket": (
                    "http://",
                    lambda: open_page(listener, access, [], call_manager, mounts=STUDIO),
                ),
                "vosk-server": ("ws://", lambda: open_vosk_server(listener, access, [], call_manager)),
                "audiosocket": ("", lambda: open_audiosocket(listener, access, call_manager)),
                "twilio": (
                    "http://",
                    lambda: open_twilio(
                        listener, TwilioAccount("line.example", "", TWILIO_TOKEN), call_manager
                    ),
                ),
                "sip": (
                    "sip:anyone@",
                    lambda: open_sip(
                        SipEndpoint(listener, None, None, None, None, dead_seconds), call_manager
                    ),
                ),
            }[kind]
            await stack.enter_async_context(opening())
            stack.push_async_callback(call_manager.close)
            return scheme + address

        yield start
