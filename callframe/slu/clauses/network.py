"""The classifier of a stage: a perceptron whose hidden units may also read those of the words around."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from callframe.slu.clauses.features import Float32s, Ints

Layer = tuple[Float32s, Float32s]  # weights and bias

_SIDES = np.array([-1, 0, 1])


def neighbours(rows: Ints, depth: int) -> Ints:
    """For each convolution and each of these rows of a stream, the three that it reads.

    Each reaches twice as far as the one before. Beyond an utterance or a batch it reads row -1.
    """
    steps = (_SIDES << np.arange(depth)[:, None])[:, None]
    places = np.arange(len(rows))[:, None] + steps
    found: Ints = np.where(rows.take(places, mode="clip") == rows[:, None] + steps, places, -1)
    return found


@lru_cache(64)
def neighbours_in_one(length: int, depth: int) -> Ints:
    """The same for one whole utterance."""
    return neighbours(np.arange(length), depth)


def side_by_side(hidden: Float32s, places: Ints) -> Float32s:
    """Each row's neighbours, from an array whose last row is zero."""
    return hidden.take(places, 0).reshape(len(places), -1)


def softmax(scores: Float32s) -> Float32s:
    """The probability of each class but the first, whose score is fixed at zero."""
    odds: Float32s = np.exp(np.minimum(scores, 50))
    odds /= 1 + odds.sum(-1, keepdims=True)
    return odds


@dataclass(frozen=True)
class Network:
    """Its units are rectified, its convolutions are residual, and its first class is "no action"."""

    evidence: Float32s  # by a phrase's hash: how its labels ran in training
    first: Layer
    last: Layer
    convolutions: Sequence[Layer] = ()
    words: Float32s | None = None  # what each common word adds to the first layer; the last row is for others

    def hidden(self, inputs: Float32s, words: Ints) -> Float32s:
        weights, bias = self.first
        sums = inputs[:, : len(weights)] @ weights + bias  # a trained folder may know fewer inputs
        if self.words is not None:
            sums += self.words.take(words, 0, mode="clip")
        return np.asarray(np.maximum(sums, 0, out=sums))

    def probabilities(self, hidden: Float32s, around: Ints) -> Float32s:
        """`around` are the rows' neighbours."""
        if self.convolutions:
            padded = np.zeros((len(hidden) + 1, hidden.shape[1]), np.float32)
            padded[:-1] = hidden
            hidden = padded[:-1]
            for (weights, bias), places in zip(self.convolutions, around, strict=True):
                hidden += np.maximum(side_by_side(padded, places) @ weights + bias, 0)
        return softmax(hidden @ self.last[0] + self.last[1])

    def arrays(self, name: str) -> dict[str, Float32s]:
        arrays = {f"{name}.evidence": self.evidence}
        for depth, (weights, bias) in enumerate((self.first, *self.convolutions, self.last)):
            arrays |= {f"{name}.weights.{depth}": weights, f"{name}.bias.{depth}": bias}
        return arrays if self.words is None else arrays | {f"{name}.words": self.words}

    @classmethod
    def from_arrays(cls, name: str, arrays: Mapping[str, NDArray[Any]]) -> "Network":
        depths = range(sum(key.startswith(f"{name}.weights.") for key in arrays))
        first, *middle, last = (
            (arrays[f"{name}.weights.{at}"], arrays[f"{name}.bias.{at}"]) for at in depths
        )
        return cls(arrays[f"{name}.evidence"], first, last, middle, arrays.get(f"{name}.words"))
