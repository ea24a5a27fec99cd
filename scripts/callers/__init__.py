"""Small clients that place a call on each kind of line, for tests and benchmarks.

with private_network(), start_server(folder, "--sip=0") as server:  # SIP binds every interface
    async with dial("sip", server.addresses["sip"], faults=Faults(loss=0.05)) as caller:
        await caller.hear_out()                  # the greeting
        began = caller.send(samples)             # at `caller.rate`, paced like speech
        first = await caller.next_sound(began)   # when the reply's first sound arrived
"""

from contextlib import asynccontextmanager

from callers.caller import Caller, Packet
from callers.network import private_network
from callers.relay import Faults
from callers.server import start_server
from callers.sip import Refused, SipCaller
from callers.streams import AudioSocketCaller, TwilioCaller, WebSocketCaller

__all__ = ["KINDS", "Caller", "Faults", "Packet", "Refused", "dial", "private_network", "start_server"]

KINDS = {
    "websocket": WebSocketCaller,
    "twilio": TwilioCaller,
    "audiosocket": AudioSocketCaller,
    "sip": SipCaller,
}


@asynccontextmanager
async def dial(kind, address, **options):
    """`address` is as the server prints it. Leaving the block hangs up."""
    caller = KINDS[kind](address, **options)
    async with caller.connected():
        yield caller
