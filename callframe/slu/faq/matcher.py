"""Finds the entries of an FAQ that a turn may be asking for, and how sure that is."""

import json
import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from callframe.domain.lexicon import Lexicon
from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.slu.encoder import Vectors, encoder_for
from callframe.slu.faq.entries import FaqEntry
from callframe.slu.faq.index import FaqIndex, KnownVectors, plain
from callframe.util.cache import cached_folder, code_key, content_key

HYPOTHESES = 4
MIN_SHARE = 0.1  # of the best one's posterior, for a hypothesis to be worth encoding
MAX_OFFERS = 3
OFFER_WINDOW = 0.15  # an entry that scores this much less than the best is not offered
AMPLE_WORDINGS = 5  # an entry with fewer is known less well, and needs a wider lead
SOFTNESS = 0.03
SHARE_WEIGHT = 0.7  # of an entry's share beside its score, in ranking
# The lead in share that an answer needs. The more entries there are, the nearer one lies by chance.
SHARE_LEAD_GROWTH, MAX_SHARE_LEAD = 0.012, 0.3
OWN_SENTENCES = 500
_FILE = "sentences.json"


@dataclass(frozen=True)
class Thresholds:
    offer: float
    answer: float
    lead: float  # over the next entry, to be answered at once
    sparse: float = 0.0  # added to `answer` for each wording that the entry is short of ample


BY_MEANING = Thresholds(offer=0.3, answer=0.42, lead=0.07, sparse=0.02)
BY_SPELLING = Thresholds(offer=0.25, answer=0.5, lead=0.1)


@dataclass(frozen=True)
class FaqScores:
    entries: tuple[FaqEntry, ...] = ()  # those worth offering, the best first
    best: float = 0.0
    is_close: bool = False  # the best would be answered, if it had no rival
    is_clear: bool = False  # and it has none
    is_exact: bool = False  # the words are one of its wordings
    line: float = 0.0  # the best score of a sentence that the rest of the line serves


class FaqMatcher:
    """Immutable, so any number of calls can share it."""

    def __init__(self, entries: Sequence[FaqEntry], lexicon: Lexicon) -> None:
        self._written = tuple(entries)
        self._by_wording = {wording: entry for entry in reversed(entries) for wording in entry.wordings}
        self.added: tuple[tuple[str, str], ...] = ()
        self._lexicon, encoder = lexicon, encoder_for(lexicon.folder)
        self._thresholds = BY_MEANING if encoder else BY_SPELLING
        self._own = [FaqEntry("", (text,)) for text in _own_sentences(lexicon)]
        texts = [text for entry in (*entries, *self._own) for text in (*entry.wordings, entry.answer) if text]
        self._known = KnownVectors(encoder, texts) if encoder else None
        self._index_entries(self._written)

    def with_wordings(self, added: tuple[tuple[str, str], ...]) -> "FaqMatcher":
        """A copy with these pairs of a question and a new wording of it, in place of any added before."""
        more: dict[FaqEntry | None, list[str]] = {}
        for question, wording in added:
            more.setdefault(self.entry_for(question), []).append(wording)
        other = copy(self)
        other.added = added
        other._index_entries(
            [replace(one, wordings=(*one.wordings, *more.get(one, ()))) for one in self._written]
        )
        return other

    def entry_for(self, wording: str) -> FaqEntry | None:
        """The one that the owner wrote it for."""
        return self._by_wording.get(wording)

    def match(self, hypotheses: Sequence[Hypothesis], refused: Sequence[FaqEntry] = ()) -> FaqScores:
        """Each hypothesis counts by its posterior. A refused entry is a rival still, but is not offered."""
        least_posterior = MIN_SHARE * hypotheses[0].posterior
        heard = [one for one in hypotheses[:HYPOTHESES] if one.posterior >= least_posterior]
        each = [self._index.similarity(one.text.replace(UNKNOWN_WORD, " ")) for one in heard]
        weights = [max(one.posterior, 1e-9) for one in heard]
        mean, shares = (np.average(part, axis=0, weights=weights) for part in zip(*each, strict=True))
        scores, line = mean[: len(self.entries)], float(mean[len(self.entries) :].max(initial=0))
        exact = self._exact.get(self._lexicon.words(plain(heard[0].text)), set())
        ranked = np.argsort(-scores - SHARE_WEIGHT * shares)[: 2 * MAX_OFFERS]
        order = [*sorted(exact), *(at for at in ranked if at not in exact)]
        least, gone = self._thresholds, {entry.answer for entry in refused}
        near = (
            at for at in order if at in exact or scores[at] >= max(least.offer, scores.max() - OFFER_WINDOW)
        )
        offers = tuple(self.entries[at] for at in near if self.entries[at].answer not in gone)[:MAX_OFFERS]
        if not offers:
            return FaqScores()
        best, is_first = float(scores[self.entries.index(offers[0])]), offers[0] is self.entries[order[0]]
        if exact and is_first:
            return FaqScores(offers, 1.0, True, len(exact) == 1 and heard[0].posterior > 0.5, True, line)
        is_close = best >= least.answer
        # With few wordings to say what an entry is about, one shared word brings a stranger this near.
        needed = least.answer + least.sparse * max(AMPLE_WORDINGS - len(offers[0].wordings), 0)
        is_clear = best >= needed and is_first and self._stands_out(order, scores, shares)
        return FaqScores(offers, best, is_close, is_clear, False, line)

    def score(self, text: str, entry: FaqEntry) -> float:
        return float(self._index.similarity(text).scores[self.entries.index(entry)])

    def nearest(self, text: str, count: int) -> list[FaqEntry]:
        """However far off they are."""
        scores = self._index.similarity(text).scores[: len(self.entries)]
        return [self.entries[at] for at in np.argsort(-scores)[:count]]

    def _stands_out(self, order: Sequence[int], scores: Vectors, shares: Vectors) -> bool:
        """Whether the first leads by both measures."""
        first, rivals = order[0], [self.entries[at] for at in order[:2]]
        wordings = min(sum(len(entry.wordings) for entry in rivals) / len(rivals), AMPLE_WORDINGS)
        lead = scores[first] - _soft_maximum(np.delete(scores, first))
        share_lead = shares[first] - np.delete(shares, first).max(initial=0)
        return bool(
            lead >= self._thresholds.lead * math.cbrt(AMPLE_WORDINGS / wordings)
            and share_lead >= min(SHARE_LEAD_GROWTH * math.log(len(shares)) ** 2, MAX_SHARE_LEAD)
        )

    def _index_entries(self, entries: Sequence[FaqEntry]) -> None:
        self.entries = tuple(entries)
        self._index = FaqIndex([*entries, *self._own], self._known)
        self._exact: dict[tuple[str, ...], set[int]] = {}
        for number, entry in enumerate(entries):
            for words in filter(None, map(self._lexicon.words, map(plain, entry.wordings))):
                self._exact.setdefault(words, set()).add(number)


def _soft_maximum(scores: Vectors) -> float:
    """Several near rivals count for more than one."""
    return float(SOFTNESS * np.log1p(np.exp(scores.astype(float) / SOFTNESS).sum()))


def _own_sentences(lexicon: Lexicon) -> list[str]:
    """A sample of what the rest of the line serves, cached since drawing it parses the grammars."""

    def build(folder: Path) -> None:
        examples = lexicon.examples(OWN_SENTENCES) if lexicon.folder.spoken_files("examples.jsgf") else []
        texts = dict.fromkeys(one.text for one in examples if one.intent != "other" and one.text)
        (folder / _FILE).write_text(json.dumps(list(texts)), encoding="utf-8")

    folder = cached_folder("faq-rivals", content_key(lexicon.key, code_key("slu/faq/matcher.py")), build)
    return list(json.loads((folder / _FILE).read_bytes()))
