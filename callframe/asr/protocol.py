"""What every speech engine offers. Its calls block, so make them from threads."""

from collections.abc import Sequence
from typing import Protocol

from callframe.audio.samples import Samples
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis

MAX_UTTERANCE_SECONDS = 600


class SpeechSession(Protocol):
    """One call's utterances, in turn, from one thread at a time.

    After a CallframeError the utterance is lost, and the next `feed` starts another.
    """

    def feed(self, samples: Samples) -> str:
        """Takes more audio, and gives the words so far, if the engine streams."""

    def finish(self, expected: Expectation | None = None) -> tuple[Hypothesis, ...]:
        """Ends the utterance. Best first, in spoken words, and empty if nothing was said."""

    def close(self) -> None: ...


class SpeechEngine(Protocol):
    """One model, shared by any number of calls, and by forks of the process that made it."""

    @property
    def name(self) -> str: ...

    @property
    def streams(self) -> bool:
        """If not, it gives no partial result and no word's time, and does all its work in `finish`."""

    def listen(self, rate: int, phrases: Sequence[str] = ()) -> SpeechSession:
        """`phrases` are expected in place of the domain's sentences."""

    def close(self) -> None: ...
