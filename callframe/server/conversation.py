"""A call's turns: those that are certain, and the latest, which may still be taken back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from callframe.dialog.context import Context
from callframe.nbest import Hypothesis
from callframe.server.screen import Answered, Partial, Sight, Timed
from callframe.server.worker import Worker
from callframe.turn import Turn

Step = Callable[[Context], tuple[Context, Turn]]


@dataclass(frozen=True)
class Asked:
    at: float  # when the caller finished
    decoding_seconds: float | None = None


@dataclass
class _OpenTurn:
    context: Context  # after it
    turn: Turn
    asked: Asked | None
    shown: bool = False

    def time(self, stage: str, seconds: float) -> None:
        self.turn = replace(self.turn, timings=self.turn.timings | {stage: round(seconds * 1000, 1)})


class Conversation:
    def __init__(self, record: Callable[[Turn], None], show: Callable[[Sight], None]) -> None:
        self._record = record
        self._show = show
        self._worker = Worker("agent")
        self._certain = Context()
        self._open: _OpenTurn | None = None
        self._number = 0  # of the open turn, or else of the next
        self._partial = ""

    @property
    def heard_before(self) -> Sequence[Hypothesis]:
        return self._open.turn.hypotheses if self._open else ()

    def overhear(self, words_so_far: str) -> None:
        if words_so_far != self._partial:
            self._partial = words_so_far
            self._show(Partial(self._number, words_so_far))

    async def take(self, step: Step, asked: Asked | None = None) -> Turn:
        """Starts from the last certain turn, so this takes back one that is open."""
        context, turn = await self._worker.run(step, self._certain)
        self._open = _OpenTurn(context, turn, asked)
        if asked and asked.decoding_seconds is not None:
            self._open.time("asr", asked.decoding_seconds)
        return turn

    def reveal(self) -> None:
        """Apart from `take`, because the reply to words that dangle is usually never given."""
        if self._open and not self._open.shown:
            self._open.shown, self._partial = True, ""
            self._show(Answered(self._number, self._open.turn))

    def time_reply(self, began_at: float, synthesis_seconds: float) -> None:
        if self._open:
            self._open.time("tts", synthesis_seconds)
            if self._open.asked:
                self._open.time("delay", began_at - self._open.asked.at)
            self._show(Timed(self._number, self._open.turn.timings))

    def commit(self) -> None:
        if self._open:
            self.reveal()
            self._record(self._open.turn)
            self._certain, self._open = self._open.context, None
            self._number += 1

    def close(self) -> None:
        self.commit()
        self._worker.close()
