"""The voice that says replies. Its calls block, and may come from many threads."""

import threading
from collections.abc import Iterable, Iterator

import numpy as np
from cachetools import LRUCache, cached

from callframe.audio.samples import Samples, resample
from callframe.domain.language import Language
from callframe.settings import Settings
from callframe.tts.phrasing import pause_after, split_passages, split_phrases
from callframe.tts.piper.engine import PiperEngine
from callframe.tts.protocol import LoadedVoice, VoiceEngine
from callframe.tts.respelling import Respeller
from callframe.util.cache import cached_folder, content_key, finished_folder

MAX_CACHE_BYTES = 16_000_000  # about a quarter of an hour of telephone speech
_PHRASE_FILE = "phrase.npy"


class Voice:
    def __init__(self, settings: Settings, language: Language) -> None:
        """Makes sure of the voice's files. The network is loaded when first needed, or by `load`."""
        self.language = language
        self._respell = Respeller(settings.pronounce, language.pronounce)
        self._engine: VoiceEngine = PiperEngine(settings.voice or language.voice)
        self.rate, self.key = self._engine.rate, self._engine.key
        self._loaded: LoadedVoice | None = None
        self._loading = threading.Lock()
        self._fixed: set[str] = set()
        recent: LRUCache[object, Samples] = LRUCache(MAX_CACHE_BYTES, getsizeof=lambda sound: sound.nbytes)
        # With a condition, calls that want the same phrase at once wait for one synthesis.
        self._sound = cached(recent, condition=threading.Condition())(self._make)

    def load(self) -> LoadedVoice:
        with self._loading:
            self._loaded = self._loaded or self._engine.load()
            return self._loaded

    def phrases(self, text: str, rate: int, slow: bool = False) -> Iterator[Samples]:
        """Each phrase with the pause after it, made only when asked for. The arrays are read-only."""
        for phrase in self._split(text):
            yield self._sound(phrase, rate, slow, slow)

    def speak(self, text: str) -> tuple[Samples, int]:
        """Nothing in it is spliced, so it does not depend on what was said before."""
        sounds = (self._sound(phrase, self.rate, False, True) for phrase in self._split(text))
        return np.concatenate([np.zeros(0, np.int16), *sounds]), self.rate

    def fix(self, texts: Iterable[str]) -> None:
        """Their phrases are made whole once and kept on disk, so they must hold nothing of a call."""
        for text in texts:
            self._fixed.update(self._split(text), self._as_played(text))

    def prepare(self, texts: Iterable[str]) -> None:
        """Makes now the fixed phrases of these that the disk lacks."""
        for phrase in dict.fromkeys(phrase for text in texts for phrase in self._as_played(text)):
            if phrase in self._fixed:
                self._from_disk(phrase)

    def spliced_phrases(self, text: str) -> list[str]:
        return [phrase for phrase in self._as_played(text) if phrase not in self._fixed]

    def _as_played(self, text: str) -> list[str]:
        return [phrase for passage in split_passages(text) for phrase in self._split(passage.text)]

    def _split(self, text: str) -> list[str]:
        return split_phrases(self._respell(text))

    def _make(self, phrase: str, rate: int, slow: bool, whole: bool) -> Samples:
        if phrase in self._fixed and not slow:
            speech = self._from_disk(phrase)
        else:
            speech = self.load().say(phrase, slow) if whole else self.load().splice(phrase)
        pause = np.zeros(round(pause_after(phrase) * rate), np.int16)
        sound = np.concatenate([resample(speech, self.rate, rate), pause])
        sound.flags.writeable = False
        return sound

    def _from_disk(self, phrase: str) -> Samples:
        key = content_key(self.key, phrase)
        if not (folder := finished_folder("phrases", key)):
            made = self.load().say(phrase)  # outside the lock, so that no call waits for a rehearsal
            folder = cached_folder("phrases", key, lambda target: np.save(target / _PHRASE_FILE, made))
        speech: Samples = np.load(folder / _PHRASE_FILE, allow_pickle=False)
        return speech
