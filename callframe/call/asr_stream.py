"""A call's side of the recogniser."""

from collections.abc import Sequence
from time import monotonic

from callframe.asr.protocol import SpeechSession
from callframe.asr.recogniser import Recogniser
from callframe.audio.samples import Samples
from callframe.call.turn_taking.events import PartlyRecognised, Recognised
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis
from callframe.util.threads import WorkerThread, log_failure


class AsrStream:
    """After a failure the rest of the utterance is lost, and the next one starts afresh."""

    def __init__(self, recogniser: Recogniser, rate: int) -> None:
        self._recogniser = recogniser
        self._rate = rate
        self._worker = WorkerThread("asr")
        self._session: SpeechSession | None = None  # touched only by the worker
        self._failed = False

    async def decode(self, pieces: Sequence[Samples]) -> PartlyRecognised:
        return PartlyRecognised(await self._worker.run(self._feed, pieces))

    async def recognise(self, pieces: Sequence[Samples], expected: Expectation | None) -> Recognised:
        started = monotonic()
        return Recognised(await self._worker.run(self._finish, pieces, expected), monotonic() - started)

    def close(self) -> None:
        self._worker.run(self._close)
        self._worker.close()

    def _feed(self, pieces: Sequence[Samples]) -> str:
        words = ""
        try:
            for piece in () if self._failed else pieces:
                words = self._open_session().feed(piece)
        except Exception as error:
            self._fail(error)
        return words

    def _finish(
        self, pieces: Sequence[Samples], expected: Expectation | None
    ) -> tuple[Hypothesis, ...] | None:
        self._feed(pieces)
        try:
            return None if self._failed else self._open_session().finish(expected)
        except Exception as error:
            self._fail(error)
            return None
        finally:
            self._failed = False

    def _open_session(self) -> SpeechSession:
        if self._session is None:
            self._session = self._recogniser.listen(self._rate)
        return self._session

    def _fail(self, error: Exception) -> None:
        log_failure("the recogniser", error)
        self._failed = True

    def _close(self) -> None:
        if self._session is not None:
            self._session.close()
