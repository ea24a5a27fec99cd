"""A call's place for a wizard: what they are shown, and which replies wait for them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from time import monotonic
from typing import Any, Literal

from callframe.audio.samples import Resampler, Samples
from callframe.call.line import Line
from callframe.call.screen import PartialResult, ScreenEvent, TurnAnswered
from callframe.dialog.context.state import Context
from callframe.settings import Answerer
from callframe.turn import Turn

RATE = 16_000  # at which a wizard hears the caller
AWAITING_SECONDS = 15  # for a wizard to take a call that is meant for one
LISTING_SECONDS = 2  # within which any open console has listed a new call
DECIDING_SECONDS = 45
STEPPING_IN_SECONDS = 10
UNSURE_RELIABILITY = 3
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
    news: int | None = None  # the wizard session's, when the wizard began on it


@dataclass(frozen=True)
class WizardChanged:
    """The wizard has come, gone or changed mode, so a waiting reply may have to wait more or less."""


@dataclass
class Wizard:
    name: str
    send: Callable[[bytes | ConsoleMessage], None]
    mode: WizardMode


class WizardSession:
    """`post` queues an event for the call."""

    def __init__(
        self, line: Line, answerer: Answerer, post: Callable[[WizardCommand | WizardChanged], Awaitable[None]]
    ) -> None:
        self.wizard: Wizard | None = None
        self.awaited = answerer is not Answerer.SYSTEM  # until one comes, or the system has answered
        self.news = 0  # counts what the caller has added, and what the system has answered by itself
        self.condition = line.terms.condition
        self.post = post
        self._kind, self._rate = line.kind, line.rate
        self._may_come = answerer is not Answerer.GHOST  # a ghost is for when nobody is at a console
        self._latest: tuple[int, str, bool] | None = None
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
        if self.awaited and not self._may_come:
            self._may_come = True
            await self.post(WizardChanged())

    def hand_back(self, order: WizardCommand, why: Literal["overtaken", "unusable"], reply: str = "") -> None:
        """The caller has heard nothing of it."""
        if self.wizard:
            self.wizard.send({"type": "returned", "why": why, "text": order.text, "reply": reply})

    def enter(self, wizard: Wizard) -> None:
        self.wizard, self.awaited = wizard, False
        self._resampler = Resampler(self._rate, RATE)
        for number in self._turns:
            self._send_turn(number)

    def seconds_to_hold(self, turn: Turn, before: Context, after: Context) -> float:
        """A card number is refused at once, whoever is listening."""
        if turn.hides_card:
            return 0
        if self.wizard is None:
            seconds = AWAITING_SECONDS if self._may_come else self._began + LISTING_SECONDS - monotonic()
            return max(seconds, 0) if self.awaited else 0
        if self.wizard.mode is not WizardMode.WATCH:
            return DECIDING_SECONDS
        failed = turn.act == "reject" or after.failures > before.failures or "give_up" in turn.events
        doubts = after.pending or after.candidates or turn.reliability >= UNSURE_RELIABILITY
        return STEPPING_IN_SECONDS if failed or doubts else 0

    def hear(self, samples: Samples) -> None:
        if self.wizard and len(sound := self._resampler.feed(samples)):
            self.wizard.send(sound.astype("<i2").tobytes())

    def hold(self, number: int, turn: Turn, until: float) -> None:
        self._held = number, until
        self._note(number, turn)

    def show(self, screen_event: ScreenEvent) -> None:
        if isinstance(screen_event, TurnAnswered):
            self._held = None
            self._note(screen_event.number, screen_event.turn)
        elif isinstance(screen_event, PartialResult) and self.wizard:
            self.wizard.send({"type": "partial", "text": screen_event.text})

    def _note(self, number: int, turn: Turn) -> None:
        latest = number, turn.said, self._held is None and turn.wizard is None
        if turn.said and latest != self._latest:
            self._latest, self.news = latest, self.news + 1
        self._turns[number] = turn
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
