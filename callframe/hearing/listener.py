"""The one way from speech to a turn, for every line and command. It blocks, so call it from a thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from callframe.agent import Agent, Step
from callframe.asr.recogniser import Recogniser
from callframe.audio.samples import Samples
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis


@dataclass(frozen=True)
class Speech:
    """A turn's audio, and what the first recogniser made of it."""

    samples: Samples
    rate: int
    hypotheses: Sequence[Hypothesis]


class Listener:
    """It keeps nothing of any call."""

    def __init__(self, agent: Agent, recogniser: Recogniser) -> None:
        self._agent, self._recogniser = agent, recogniser

    def hear(self, context: Context, samples: Samples, rate: int, today: date | None = None) -> Step:
        """Takes a whole recording as the caller's turn."""
        return self.respond(context, self.recognise(context, samples, rate), today)

    def recognise(self, context: Context, samples: Samples, rate: int) -> Speech:
        expected = self._agent.expectation(context)
        return Speech(samples, rate, self._recogniser.transcribe(samples, rate, expected))

    def respond(self, context: Context, speech: Speech, today: date | None = None) -> Step:
        return self._agent.respond(context, speech.hypotheses, today)
