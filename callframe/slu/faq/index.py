"""Scores a text against each entry of an FAQ, by meaning and by spelling."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from callframe.slu.encoder import SentenceEncoder, Vectors
from callframe.slu.faq.entries import FaqEntry
from callframe.slu.faq.regression import LocalRegression
from callframe.slu.faq.spelling import SpellingIndex
from callframe.util.cache import cached_folder, code_key, content_key

SPELLING_SHARE = 0.15
# In wordings. An answer says what its question is about, which helps most when there is one wording.
ANSWER_WEIGHT = 0.5
WHITENING = 300  # how far to discount the directions in which the wordings of one question differ
REGRESSION_WHITENING = 30
_FILE = "vectors.npy"


class Similarity(NamedTuple):
    """Of a text to each entry."""

    scores: Vectors  # the cosine with the mean of its wordings. With no encoder, only spelling counts
    shares: Vectors  # see regression.py. Only entries with an answer have one


class FaqIndex:
    def __init__(self, entries: Sequence[FaqEntry], known: "KnownVectors | None") -> None:
        """The entries that have an answer come first."""
        self._known, self._answered = known, sum(bool(entry.answer) for entry in entries)
        self._spelling = SpellingIndex([entry.wordings for entry in entries])
        if known:
            groups = [known.of(entry.wordings) for entry in entries]
            varied = [group for group in groups if len(group) > 1] or groups
            spread = np.concatenate([group - group.mean(axis=0) for group in varied])
            variances, axes = np.linalg.eigh(spread.T @ spread / len(spread))
            self._whitening = axes / np.sqrt(1 + WHITENING * variances)
            sums = np.array([group.sum(axis=0) for group in groups])
            answers = known.of([entry.answer for entry in entries[: self._answered]])
            sums[: self._answered] += ANSWER_WEIGHT * answers
            self._centres = _unit(sums @ self._whitening)
            self._milder = (axes / np.sqrt(1 + REGRESSION_WHITENING * variances)).astype(np.float32)
            self._regression = LocalRegression(
                [_unit(np.vstack(both) @ self._milder) for both in zip(groups, answers, strict=False)]
            )

    def similarity(self, text: str) -> Similarity:
        spelling = self._spelling.similarities(text)
        if not self._known:
            return Similarity(spelling, spelling[: self._answered])
        vector = self._known.of([text])[0]
        meaning = self._centres @ _unit(vector @ self._whitening)
        scores = np.asarray((1 - SPELLING_SHARE) * meaning + SPELLING_SHARE * spelling, np.float32)
        return Similarity(scores, self._regression.shares(_unit(vector @ self._milder)))


class KnownVectors:
    """Those of the given texts are kept in the cache. Others may be a caller's words, so they never are."""

    def __init__(self, encoder: SentenceEncoder, texts: Sequence[str]) -> None:
        def build(folder: Path) -> None:
            np.save(folder / _FILE, encoder.encode([plain(text) for text in texts]), allow_pickle=False)

        encoder.load()  # now, so that no caller waits for it
        key = content_key(encoder.name, code_key("slu/encoder.py", "slu/faq/index.py"), json.dumps(texts))
        self._encoder = encoder
        self._known = dict(zip(texts, np.load(cached_folder("faq-vectors", key, build) / _FILE), strict=True))

    def of(self, texts: Sequence[str]) -> Vectors:
        known, encode = self._known, self._encoder.encode
        return np.array([known[text] if text in known else encode([plain(text)])[0] for text in texts])


def plain(text: str) -> str:
    """Without case or punctuation, as a recogniser gives it."""
    return " ".join(re.findall(r"[\w']+", text.lower().replace("’", "'")))


def _unit(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
