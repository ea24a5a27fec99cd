"""Speech to scored hypotheses. Every call here blocks, so make them from threads."""

import re
from collections.abc import Sequence

from callframe.asr.engine import AsrEngine, RecognitionSession
from callframe.asr.language_model.transcripts import load_transcripts
from callframe.asr.vosk.download import official_model
from callframe.asr.vosk.engine import Speak, start_vosk
from callframe.asr.vosk.model import find_model
from callframe.audio.samples import Samples
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.util.progress import note

__all__ = ["Recogniser", "RecognitionSession"]

SPHINX_LANGUAGE = "en"


class Recogniser:
    """One speech model, shared by any number of calls. `speak` is used once, to check a new graph."""

    def __init__(self, settings: Settings, lexicon: Lexicon, speak: Speak) -> None:
        self._engine = _start_engine(settings, lexicon, speak)
        self.engine = self._engine.name

    def listen(self, rate: int, phrases: Sequence[str] = ()) -> RecognitionSession:
        """With `phrases`, a Vosk model that takes a graph searches those in place of the domain."""
        return RecognitionSession(self._engine, rate, phrases)

    def transcribe(self, samples: Samples, rate: int) -> tuple[Hypothesis, ...]:
        return self._engine.transcribe(samples, rate)

    def close(self) -> None:
        self._engine.close()


def _start_engine(settings: Settings, lexicon: Lexicon, speak: Speak) -> AsrEngine:
    transcripts = load_transcripts(lexicon, settings.trained)
    if settings.model:
        return start_vosk(find_model(settings.model), lexicon, speak, transcripts)
    name = read_language(lexicon.folder).vosk_model
    has_fallback = re.split("[-_]", lexicon.folder.language)[0] == SPHINX_LANGUAGE
    try:
        folder = official_model(settings.models_url, name, has_fallback=has_fallback)
    except CallframeError as error:
        remedy = f"start again online, or unpack {name}.zip and give its folder as --model"
        if not has_fallback:
            raise CallframeError(
                f"no Vosk model ({error}), and pocketsphinx hears only English: {remedy}"
            ) from error
        note(f"No Vosk model ({error}), so pocketsphinx is listening. Vosk hears better: {remedy}.")

        from callframe.asr.sphinx.engine import (
            start_sphinx,
        )  # slow to import, and most starts need none of it

        return start_sphinx(lexicon, transcripts)
    return start_vosk(find_model(folder), lexicon, speak, transcripts)
