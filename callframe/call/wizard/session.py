"""Connects a call to a wizard's console: what they are shown, and what they send."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from time import monotonic
from typing import Any, Literal, NamedTuple

from callframe.audio.samples import Resampler, Samples
from callframe.call.line import Line
from callframe.settings import Answerer
from callframe.turn import Turn

RATE = 16_000  # at which a wizard hears the caller
MAX_TURNS_SHOWN = 100

ConsoleMessage = dict[str, Any]


class WizardMode(StrEnum):
    PARAPHRASE = "paraphrase"
    REPLY = "reply"
    WATCH = "watch"


@dataclass(frozen=True)
class WizardCommand:
    """An aside is said to the caller, and leaves all that waits or was asked as it is."""

    kind: Literal["paraphrase", "reply", "suggestion", "aside"]
    wizard: str
    text: str = ""
    news: int | None = None  # as the console showed it, when the wizard began on it


@dataclass(frozen=True)
class WizardChanged:
    """The wizard has come, gone or changed mode, so a waiting reply may have to wait more or less."""

    mode: WizardMode | None  # None with no wizard


class WizardView(NamedTuple):
    """A turn as the console is to show it."""

    number: int
    turn: Turn
    held_until: float | None
    news: int  # counts what the caller has added, and what the system has answered by itself
    awaited: bool  # the call still waits for a wizard to take it


@dataclass
class Wizard:
    name: str
    send: Callable[[bytes | ConsoleMessage], None]
    mode: WizardMode  # that they begin in


class WizardSession:
    """`tell_call` queues an event for the call."""

    def __init__(
        self,
        line: Line,
        answerer: Answerer,
        tell_call: Callable[[WizardCommand | WizardChanged], Awaitable[None]],
    ) -> None:
        self.wizard: Wizard | None = None
        self.awaited = answerer is not Answerer.SYSTEM
        self.news = 0
        self.condition = line.options.condition
        self._tell_call = tell_call
        self._kind, self._rate = line.kind, line.rate
        self._needs_listing = answerer is Answerer.GHOST  # it waits only if someone is at a console
        self._began = monotonic()
        self._turns: dict[int, Turn] = {}
        self._held: tuple[int, float] | None = None  # the turn's number, and until when

    def summary(self) -> ConsoleMessage:
        return {
            "line": self._kind,
            "condition": self.condition,
            "seconds": round(monotonic() - self._began),
            "said": next((turn.said for turn in reversed(self._turns.values()) if turn.said), ""),
            "waiting": self.awaited,
            "wizard": self.wizard and self.wizard.name,
        }

    async def note_listed(self) -> None:
        """Someone has a console open."""
        if self.awaited and self._needs_listing:
            self._needs_listing = False
            await self._tell_call(WizardChanged(None))

    async def enter(self, wizard: Wizard) -> None:
        self.wizard, self.awaited = wizard, False
        self._resampler = Resampler(self._rate, RATE)
        for number in self._turns:
            self._send_turn(number)
        await self.set_mode(wizard.mode)

    async def set_mode(self, mode: WizardMode) -> None:
        await self._tell_call(WizardChanged(mode))

    async def command(self, command: WizardCommand) -> None:
        await self._tell_call(command)

    async def leave(self) -> None:
        self.wizard = None
        await self._tell_call(WizardChanged(None))

    def send(self, message: ConsoleMessage) -> None:
        if self.wizard:
            self.wizard.send(message)

    def hear(self, samples: Samples) -> None:
        if self.wizard and len(sound := self._resampler.feed(samples)):
            self.wizard.send(sound.astype("<i2").tobytes())

    def show(self, view: WizardView) -> None:
        number, self.news = view.number, view.news
        self.awaited &= view.awaited
        self._held = None if view.held_until is None else (number, view.held_until)
        self._turns[number] = view.turn
        self._turns.pop(number - MAX_TURNS_SHOWN, None)
        if earlier := self._turns.get(number - 1):  # only its words are needed now, and rows are large
            self._turns[number - 1] = Turn(earlier.act, earlier.shown, earlier.said, wizard=earlier.wizard)
        self._send_turn(number)

    def _send_turn(self, number: int) -> None:
        if self.wizard:
            turn, held = self._turns[number], self._held
            shown = ("act", "confidence", "reliability", "intents", "state", "wizard", "table_length")
            self.wizard.send(
                {name: getattr(turn, name) for name in shown}
                | {"type": "turn", "number": number, "said": turn.said, "table": list(turn.table)}
                | {"reply": turn.shown, "news": self.news}
                | {"row_count": None if turn.rows is None else len(turn.rows)}
                | {"held": held[1] - monotonic() if held and held[0] == number else None}
            )
