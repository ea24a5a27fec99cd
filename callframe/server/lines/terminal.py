"""A call from the terminal: the conversation is printed above a level meter and the words so far."""

import asyncio
import math

import numpy as np
from rich.console import Console
from rich.live import Live
from rich.text import Text

from callframe.audio.devices import DeviceStream
from callframe.audio.samples import FULL_SCALE, Samples
from callframe.call.call import Call
from callframe.call.limits import Limits
from callframe.call.line import EndReason
from callframe.call.screen import CallProblem, PartialResult, ScreenEvent, TurnAnswered
from callframe.call.services import Services
from callframe.errors import CallframeError
from callframe.server.lines.microphone import MicrophoneLine
from callframe.server.signals import on_stop_signal

_METER_CELLS = 20
_METER_DECIBELS = 60


def level_meter(samples: Samples) -> str:
    power = float(np.mean(np.square(samples / FULL_SCALE)))
    decibels = max(-_METER_DECIBELS, 10 * math.log10(power)) if power else -_METER_DECIBELS
    lit = round(_METER_CELLS * (1 + decibels / _METER_DECIBELS))
    return f"[{'#' * lit:-<{_METER_CELLS}}]"


class Terminal:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._partial = ""

    def status(self, samples: Samples) -> Text:
        return Text.assemble((level_meter(samples), "green"), " ", (self._partial, "dim"))

    def show(self, screen_event: ScreenEvent) -> None:
        match screen_event:
            case PartialResult(_, text):
                self._partial = text
            case TurnAnswered(_, turn):
                self._partial = ""
                if turn.said:
                    self._console.print(Text.assemble(("you: ", "bold"), turn.said))
                self._console.print(Text.assemble(("callframe: ", "bold cyan"), turn.shown))
            case CallProblem():
                self._console.print(Text(screen_event.value, "red"))


async def talk(
    services: Services,
    microphone: DeviceStream,
    speaker: DeviceStream,
    *,
    headphones: bool,
    end_silence: float,
) -> None:
    console = Console(soft_wrap=True)
    terminal = Terminal(console)
    line = MicrophoneLine(microphone, speaker, terminal.show, headphones=headphones)
    call = Call(services, line, Limits(), end_silence)
    on_stop_signal(lambda: call.end(EndReason.HUNG_UP))
    with Live(
        console=console,
        get_renderable=lambda: terminal.status(line.latest),
        refresh_per_second=12,
        transient=True,
    ):
        reason = await call.run()
    await asyncio.to_thread(services.backlog.close)
    if line.failure:
        raise CallframeError(f"the microphone or speaker stopped working: {line.failure}")
    if reason is EndReason.FAILED:
        raise CallframeError(reason.message)
    console.print(Text(reason.message, "dim"))
