"""The learned slot tagger: a linear-chain conditional random field over IOB tags, one to a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Token
from callframe.slu.tagging.features import WordFeatures
from callframe.util.model_files import Floats, save_model, saved_model

STEM = "tagger"
OUTSIDE, BEGIN, INSIDE = "O", "B-", "I-"
BLANK = 0  # a feature with no weight, so that no word has none


@dataclass(frozen=True)
class TaggedSpan:
    label: str
    start: int
    end: int  # the position after its last word
    confidence: float = 1.0


def spans_of(tags: Sequence[str]) -> list[TaggedSpan]:
    """As in CoNLL's scoring, an inside tag that continues nothing begins a span."""
    spans: list[TaggedSpan] = []
    for place, tag in enumerate(tags):
        if tag != OUTSIDE:
            label = tag[len(BEGIN) :]
            goes_on = tag.startswith(INSIDE) and spans and (spans[-1].label, spans[-1].end) == (label, place)
            spans.append(TaggedSpan(label, spans.pop().start if goes_on else place, place + 1))
    return spans


def word_places(tokens: Sequence[Token]) -> list[int]:
    return [token.start + offset for token in tokens for offset in range(len(token.words))]


def forward_backward(scores: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """For scores by word, sentence and tag: the scaled forward and backward sums, whose product is each
    tag's probability. `steps` are exponentiated transition scores, with the sentence's start as last row."""
    odds = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), -40))
    forward, backward = np.empty_like(odds), np.ones_like(odds)
    arriving = steps[-1]
    for place, here in enumerate(odds):
        reached = arriving * here
        total = reached.sum(axis=-1, keepdims=True)
        forward[place] = reached / total
        here /= total
        arriving = forward[place] @ steps[:-1]
    for place in range(len(odds) - 1, 0, -1):
        backward[place - 1] = (odds[place] * backward[place]) @ steps[:-1].T
    return forward, backward


@dataclass(frozen=True, eq=False)
class SlotTagger:
    describe: WordFeatures
    tags: list[str]
    features: dict[str, int]
    weights: Floats  # feature by tag
    transitions: Floats  # previous tag, or the start, by tag
    sentences: int = 0  # how many labelled ones it learned from

    def tag(self, tokens: Sequence[Token]) -> list[TaggedSpan]:
        """A span's confidence is the probability of its least likely tag."""
        if not tokens:
            return []
        rows: list[int] = []
        starts = []
        for found in self.describe([word for token in tokens for word in token.words]):
            starts.append(len(rows))
            rows += [self.features.get(feature, BLANK) for feature in found]
        scores = np.add.reduceat(self.weights[rows], starts)
        forward, backward = forward_backward(scores.astype(np.float64), self._steps)
        path = self._best_path(scores)
        confidences = np.minimum((forward * backward)[range(len(path)), path], 1).tolist()
        places = word_places(tokens)
        return [
            TaggedSpan(
                span.label,
                places[span.start],
                places[span.end - 1] + 1,
                min(confidences[span.start : span.end]),
            )
            for span in spans_of([self.tags[number] for number in path])
        ]

    def save(self, folder: Path) -> None:
        record = {"tags": self.tags, "features": list(self.features), "sentences": self.sentences}
        save_model(folder / STEM, record, {"weights": self.weights, "transitions": self.transitions})

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> "SlotTagger":
        with saved_model(folder / STEM) as (record, arrays):
            tags, features = record["tags"], record["features"]
            return cls(
                WordFeatures(lexicon),
                tags,
                {feature: number for number, feature in enumerate(features)},
                arrays["weights"].reshape(len(features), len(tags)),
                arrays["transitions"].reshape(len(tags) + 1, len(tags)),
                record["sentences"],
            )

    @cached_property
    def _steps(self) -> Floats:
        return np.exp(self.transitions.astype(np.float64))

    @cached_property
    def _arrivals(self) -> Floats:
        return np.ascontiguousarray(self.transitions[:-1].T)

    def _best_path(self, scores: Floats) -> list[int]:
        best = [self.transitions[-1] + scores[0]]
        for here in scores[1:]:
            best.append((self._arrivals + best[-1]).max(axis=1) + here)
        path = [int(best.pop().argmax())]
        while best:
            path.append(int((self._arrivals[path[-1]] + best.pop()).argmax()))
        return path[::-1]
