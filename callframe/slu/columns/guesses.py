"""How near in meaning a caller's words are to the values of a column."""

from collections.abc import Sequence
from functools import lru_cache

from callframe.domain.dictionary import everyday_words
from callframe.domain.folder import Folder
from callframe.slu.encoder import SentenceEncoder, Vectors, encoder_for

CACHED_TEXTS = 4096
UNRELATED = 0.32  # how near the encoder puts two words that have little to do with each other
EVERYDAY = 0.06  # against words that anybody says in passing


class Guesser:
    def __init__(self, encoder: SentenceEncoder, everyday: frozenset[str]) -> None:
        self._encoder, self._everyday = encoder, everyday
        self._vector = lru_cache(CACHED_TEXTS)(self._encode)

    def nearness(self, words: str, values: Sequence[str], noun: str) -> list[float]:
        """How much the words speak for each value. "Dinner" is near every cuisine, so speaks for none."""
        vector = self._vector(words)
        near = [float(vector @ self._vector(value.lower())) for value in values]
        others = (sum(near) - max(near)) / (len(near) - 1) if len(near) > 1 else UNRELATED
        general = max(float(vector @ self._vector(noun)) - UNRELATED, 0) + others - UNRELATED
        return [one - general / 2 - EVERYDAY * self.is_everyday(words) for one in near]

    def is_everyday(self, words: str) -> bool:
        return self._everyday.issuperset(words.split())

    def _encode(self, text: str) -> Vectors:
        vector: Vectors = self._encoder.encode([text])[0]
        return vector


def open_guesser(folder: Folder) -> Guesser | None:
    """The encoder is downloaded now, so that no caller waits for that, and loaded at the first guess."""
    if encoder := encoder_for(folder):
        encoder.fetch()
    return Guesser(encoder, everyday_words(folder.language)) if encoder else None
