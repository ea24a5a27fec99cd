"""Trains the slot tagger by stochastic gradient ascent on the likelihood of the tags.

A dotted label such as `arrival.time` shares weights with every label that has the same role or the same
kind, so a rare pairing learns from the common ones.
"""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.learn.data.samples import TaggedSample
from callframe.slu.tagging.features import DISTANT, WordFeatures
from callframe.slu.tagging.tagger import BEGIN, BLANK, INSIDE, OUTSIDE, SlotTagger, forward_backward
from callframe.slu.weights import SparseMatrix, feature_matrix, number_features
from callframe.util.model_files import Floats

MAX_LABELS = 500
EPOCHS = 12
MIN_STEPS = 300  # a small file gets more epochs
BATCH_SENTENCES = 16
LEARNING_RATE = 0.5
DROPOUT = 0.35  # of features, so that the context can stand in for a word never seen
IMPOSSIBLE = -60.0


class _AdaGrad:
    def __init__(self, *shape: int) -> None:
        self.values = np.zeros(shape, np.float32)
        self._squares = np.full(shape, 0.01, np.float32)

    def ascend(self, rows: np.ndarray | slice, gradient: Floats) -> None:
        """Works in the gradient's own memory, since new arrays of this size cost more than the sums."""
        squares = gradient * gradient
        squares += self._squares[rows]
        self._squares[rows] = squares
        gradient *= LEARNING_RATE
        gradient /= np.sqrt(squares, out=squares)
        self.values[rows] += gradient


def train_tagger(lexicon: Lexicon, samples: Sequence[TaggedSample]) -> SlotTagger:
    labels = sorted({tag[len(BEGIN) :] for sample in samples for tag in sample.tags if tag != OUTSIDE})
    if len(labels) > MAX_LABELS:
        raise CallframeError(f"there are {len(labels):,} slot labels, over the limit of {MAX_LABELS}")
    tags = [OUTSIDE, *(position + label for label in labels for position in (BEGIN, INSIDE))]
    describe = WordFeatures(lexicon)
    rows = [found for sample in samples for found in describe(sample.words)]
    features = {"": BLANK} | {feature: number + 1 for feature, number in number_features(rows).items()}
    matrix = feature_matrix(rows, features)
    numbers = {tag: number for number, tag in enumerate(tags)}
    truth = np.array([numbers[tag] for sample in samples for tag in sample.tags])
    crf = _Crf(tags, list(features))
    rng = np.random.default_rng(0)
    epochs = max(EPOCHS, MIN_STEPS // len(_batches(samples, 0)))
    emissions, transitions = np.zeros_like(crf.emissions.values), np.zeros_like(crf.transitions())
    averaged = range(epochs // 2, epochs)
    for epoch in range(epochs):
        for words in _batches(samples, epoch):
            seen = matrix[words.ravel()]
            seen.data *= (rng.random(seen.nnz) >= DROPOUT) / np.float32(1 - DROPOUT)
            crf.learn(seen, truth[words])
        if epoch in averaged:
            emissions += crf.emissions.values / len(averaged)
            transitions += crf.transitions() / len(averaged)
    return SlotTagger(describe, tags, features, emissions @ crf.parts, transitions)


class _Crf:
    def __init__(self, tags: list[str], features: list[str]) -> None:
        names, self.parts = _parts(tags)
        self._is_role = np.array([name.startswith("role") for name in names])
        self._is_near = np.array([not feature.startswith(DISTANT) for feature in features])
        self.emissions = _AdaGrad(len(features), len(self.parts))
        self._steps = _AdaGrad(len(tags) + 1, len(tags))
        self._allowed = np.array(
            [[_may_follow(previous, tag) for tag in tags] for previous in [*tags, OUTSIDE]]
        )

    def transitions(self) -> Floats:
        return np.where(self._allowed, self._steps.values, np.float32(IMPOSSIBLE))

    def learn(self, seen: SparseMatrix, truth: np.ndarray) -> None:
        """One step. `truth` is by word and sentence, and `seen` has a row for each of its cells."""
        count = self.parts.shape[1]
        scores = ((seen @ self.emissions.values) @ self.parts).reshape(*truth.shape, count)
        steps = np.exp(self.transitions().astype(np.float64))
        forward, backward = forward_backward(scores.astype(np.float64), steps)
        believed = forward * backward
        error = ((truth[..., None] == np.arange(count)) - believed).astype(np.float32)

        before = forward[:-1].reshape(-1, count)
        pairs = steps[:-1] * (before.T @ (believed[1:].reshape(-1, count) / (before @ steps[:-1])))
        gradient = np.vstack([-pairs, error[0].sum(axis=0)])
        np.add.at(gradient, (truth[:-1], truth[1:]), 1)
        self._steps.ascend(slice(None), gradient)

        used, columns = np.unique(seen.indices, return_inverse=True)
        by_feature = type(seen)((seen.data, columns, seen.indptr), shape=(seen.shape[0], len(used))).T
        gradient = by_feature @ (error.reshape(-1, count) @ self.parts.T)
        gradient *= self._is_near[used, None] | self._is_role
        self.emissions.ascend(used, gradient)


def _parts(tags: list[str]) -> tuple[list[str], Floats]:
    """Part by tag: a tag is scored as the sum of its role, its kind, and its kind as first or later word."""
    shares = []
    for tag in tags:
        position, label = tag[: len(BEGIN)], tag[len(BEGIN) :]
        role, _, kind = label.rpartition(".")
        shares.append({f"position {position}", f"role {role}", f"kind {kind}", f"{position} {kind}"})
    names = list(number_features(shares))
    return names, np.array([[name in share for share in shares] for name in names], np.float32)


def _may_follow(previous: str, tag: str) -> bool:
    return not tag.startswith(INSIDE) or previous[len(BEGIN) :] == tag[len(INSIDE) :]


def _batches(samples: Sequence[TaggedSample], seed: int) -> list[np.ndarray]:
    """Sentences of one length at a time, as the numbers of their words, by word and sentence."""
    starts: dict[int, list[int]] = defaultdict(list)
    words = 0
    for sample in samples:
        starts[len(sample.tags)].append(words)
        words += len(sample.tags)
    rng = random.Random(seed)
    batches = []
    for length, alike in starts.items():
        rng.shuffle(alike)
        for first in range(0, len(alike), BATCH_SENTENCES):
            batches.append(np.add.outer(np.arange(length), alike[first : first + BATCH_SENTENCES]))
    rng.shuffle(batches)
    return batches
