"""Speech to scored hypotheses. Every call here blocks, so make them from threads."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from callframe.asr.calibration import Speak
from callframe.asr.language_model.transcripts import Transcripts, load_transcripts
from callframe.asr.protocol import SpeechEngine, SpeechSession
from callframe.asr.vosk.download import official_model
from callframe.asr.vosk.engine import start_vosk
from callframe.asr.vosk.model import find_model
from callframe.asr.whisper.engine import WhisperEngine
from callframe.asr.whisper.listener import WhisperListener
from callframe.asr.whisper.model import UnknownLanguageError
from callframe.audio.samples import Samples
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis
from callframe.settings import Engine, Settings
from callframe.util.hub import DownloadError
from callframe.util.progress import note


class Recogniser:
    """The engines that `settings` choose, for any number of calls. `speak` is used to check a new graph."""

    def __init__(self, settings: Settings, lexicon: Lexicon, speak: Speak) -> None:
        choice, transcripts = _chosen(settings), load_transcripts(lexicon, settings.trained)
        self.second: WhisperListener | None = None  # to ask when the first listener is unsure
        self._engine: SpeechEngine
        if folder := _vosk_folder(choice, settings, lexicon):
            model = find_model(folder)
            self._whisper = self.second = _second(lexicon, transcripts) if choice is Engine.AUTO else None
            self._engine = start_vosk(model, lexicon, speak, transcripts)
        else:
            self._whisper = WhisperListener(lexicon, transcripts)
            self._engine = WhisperEngine(self._whisper)
        self.engine, self.streams = self._engine.name, self._engine.streams

    def load(self) -> None:
        """Whisper loads at its first use. Call this sooner, after any fork, so that no caller waits."""
        if self._whisper:
            self._whisper.load()

    def listen(self, rate: int, phrases: Sequence[str] = ()) -> SpeechSession:
        """With `phrases`, a Vosk model that takes a graph searches those in place of the domain."""
        return self._engine.listen(rate, phrases)

    def transcribe(
        self, samples: Samples, rate: int, expected: Expectation | None = None
    ) -> tuple[Hypothesis, ...]:
        with closing(self.listen(rate)) as session:
            session.feed(samples)
            return session.finish(expected)

    def close(self) -> None:
        self._engine.close()


def _chosen(settings: Settings) -> Engine:
    """A program may give it as plain text."""
    try:
        return Engine(settings.engine)
    except ValueError:
        raise CallframeError(f"no engine {settings.engine!r}: choose from {', '.join(Engine)}") from None


def _vosk_folder(choice: Engine, settings: Settings, lexicon: Lexicon) -> Path | None:
    """None if Whisper is to listen alone."""
    if choice is Engine.WHISPER:
        return None
    if settings.model:
        return settings.model
    name, has_fallback = read_language(lexicon.folder).vosk_model, choice is Engine.AUTO
    if not name:
        if has_fallback:
            return None
        raise CallframeError("language.yaml names no vosk_model: give one's folder as --model")
    try:
        return official_model(settings.models_url, name, has_fallback=has_fallback)
    except CallframeError as error:
        remedy = f"start again online, or unpack {name}.zip and give its folder as --model"
        if not has_fallback:
            raise CallframeError(f"no Vosk model ({error}): {remedy}") from error
        note(f"No Vosk model ({error}), so Whisper is listening alone. With Vosk it is quicker: {remedy}.")
        return None


def _second(lexicon: Lexicon, transcripts: Transcripts) -> WhisperListener | None:
    try:
        return WhisperListener(lexicon, transcripts)
    except (DownloadError, UnknownLanguageError) as error:
        note(f"Vosk is listening with no second opinion: {error}.")
        return None
