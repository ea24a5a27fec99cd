"""A call's side of the recogniser."""

from collections.abc import Sequence

from callframe.asr.recogniser import Recogniser, RecognitionSession
from callframe.audio.samples import Samples
from callframe.nbest import Hypothesis
from callframe.util.threads import WorkerThread, log_failure


class AsrStream:
    """After a failure the rest of the utterance is lost, and the next one starts afresh."""

    def __init__(self, recogniser: Recogniser, rate: int) -> None:
        self._recogniser = recogniser
        self._rate = rate
        self._worker = WorkerThread("ear")
        self._listener: RecognitionSession | None = None  # touched only by the worker
        self._failed = False

    async def feed(self, pieces: Sequence[Samples]) -> str:
        """The words so far."""
        return await self._worker.run(self._feed, pieces)

    async def finish(self) -> tuple[Hypothesis, ...] | None:
        """None if the recogniser failed."""
        return await self._worker.run(self._finish)

    async def hear(self, samples: Samples) -> tuple[Hypothesis, ...] | None:
        """A whole utterance."""
        await self.feed([samples])
        return await self.finish()

    def close(self) -> None:
        self._worker.run(self._close)
        self._worker.close()

    def _feed(self, pieces: Sequence[Samples]) -> str:
        words = ""
        try:
            for piece in () if self._failed else pieces:
                words = self._listening().feed(piece)
        except Exception as error:
            self._fail(error)
        return words

    def _finish(self) -> tuple[Hypothesis, ...] | None:
        try:
            return None if self._failed else self._listening().finish()
        except Exception as error:
            self._fail(error)
            return None
        finally:
            self._failed = False

    def _listening(self) -> RecognitionSession:
        if self._listener is None:
            self._listener = self._recogniser.listen(self._rate)
        return self._listener

    def _fail(self, error: Exception) -> None:
        log_failure("the recogniser", error)
        self._failed = True

    def _close(self) -> None:
        if self._listener is not None:
            self._listener.close()
