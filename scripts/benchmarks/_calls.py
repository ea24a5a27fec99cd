"""Holds a call between a line and a simulated caller, who types or speaks."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol

from benchmarks._caller import Keys
from benchmarks._phone_line import PhoneLine
from callframe.api import Conversation, Service
from callframe.turn import Turn

MAX_TURNS = 40  # then the caller hangs up

Exchanges = list[tuple[str | Keys, Turn]]


class SimulatedCaller(Protocol):
    def open(self) -> str: ...

    def reply(self, text: str) -> str | Keys | None: ...


@dataclass(frozen=True)
class Result:
    success: bool
    wrong_bookings: int
    exchanges: Exchanges
    goal: str = "book"


def hold_call(
    service: Service, call: Conversation, caller: SimulatedCaller, number: int, line: PhoneLine | None
) -> Exchanges:
    """Without a `line`, the caller types."""
    call.greet()
    agent, run_transaction = service.agent, partial(service.booking_service.run, call.id)
    exchanges: Exchanges = []
    said: str | Keys | None = caller.open()
    while said is not None and len(exchanges) < MAX_TURNS:
        if isinstance(said, Keys):
            turn = call.press(said.digits)
        elif line:
            step = line.say(call.context, said, None, number, len(exchanges))
            call.context, turn = agent.settle(step, run_transaction)
        else:
            turn = call.say(said)
        exchanges.append((said, turn))
        said = None if turn.ends_call else caller.reply(turn.reply)
    return exchanges
