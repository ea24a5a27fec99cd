"""A line like a telephone's, held in memory."""

import asyncio
from types import SimpleNamespace

import numpy as np

from callframe.audio import mulaw
from callframe.call.call import Call
from callframe.call.line import AudioInput, DtmfInput, Line
from callframe.call.screen import TurnAnswered
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis

RATE = 8000
BLIP = SimpleNamespace(
    phrases=lambda text, rate, slow: iter([np.ones(160, np.int16)])
)  # a voice that takes no time


def hearing(*utterances):
    """A recogniser that hears these, in turn. The parts of one turn are heard again with each new one."""
    waiting = list(utterances)

    def finish(expected):
        if (text := waiting.pop(0)) is None:
            raise CallframeError("lost")
        return (Hypothesis(text),) if text else ()

    listener = SimpleNamespace(feed=lambda _: waiting[0] or "", finish=finish, close=lambda: None)
    return SimpleNamespace(listen=lambda rate: listener, streams=True, second=None, waiting=waiting)


def stuck_on(words):
    """A voice that takes no time, except over the sentence with these words."""
    return SimpleNamespace(
        phrases=lambda text, rate, slow: iter([np.ones(100 * rate if words in text else 160, np.int16)])
    )


class Phone(Line):
    kind, rate, lead = "test", RATE, 0.1

    def __init__(self, services, limits, transfers=None, screen=False, **options):
        """`transfers` is whether a transfer works, on a line that offers one."""
        self.can_transfer, self._transfers = transfers is not None, transfers
        self.has_screen = screen
        self._said = asyncio.Queue()
        self._store = services.store
        self.events = []  # screen events, audio and "stop", in order
        call = Call(services, self, limits, **options)
        self.id, self.wizard_session, self.call = (
            call.id,
            call.wizard_session,
            asyncio.create_task(call.run()),
        )

    async def inputs(self):
        while event := await self._said.get():
            yield event

    def play(self, samples):
        assert len(samples) % 160 == 0
        self.events.append(AudioInput(samples))

    def stop_playing(self):
        self.events.append("stop")

    def show(self, screen_event):
        self.events.append(screen_event)

    async def hang_up(self, reason):
        self.reason = reason

    async def transfer(self, department):
        self.events.append("transfer")
        return self._transfers

    def send(self, event):
        self._said.put_nowait(event)

    def say(self, samples):
        for start in range(0, len(samples), 160):
            self.send(AudioInput(mulaw.decode(mulaw.encode(samples[start : start + 160]))))

    def press(self, keys):
        for key in keys:
            self.send(DtmfInput(key))

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def answers(self, number):
        return [
            screen_event.turn for screen_event in self.seen(TurnAnswered) if screen_event.number == number
        ]

    async def put_down(self):
        self.send(None)
        return await self.call

    def stored(self):
        return [turn.record for turn in self._store.turns(self.id)]


def route(values):
    return values.get("origin", "").upper(), values.get("destination", "").upper()
