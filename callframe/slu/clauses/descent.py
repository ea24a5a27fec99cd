"""Trains a network by Adam. scikit-learn's perceptron has neither convolutions nor weights for words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from math import prod

import numpy as np

from callframe.slu.clauses.features import Float32s, Ints
from callframe.slu.clauses.network import Network, neighbours, side_by_side, softmax

LEARNING_RATE = 0.003
DECAY = 0.03  # of the weights, for each unit of the learning rate
MOMENTUM, MEMORY = 0.9, 0.99
HINT_WEIGHT = 0.5
COMMON_WORDS = 400


@dataclass(frozen=True)
class Size:
    units: int
    passes: float  # over the data
    convolutions: int = 0


@dataclass(frozen=True)
class Batch:
    """Stretches of a stream."""

    rows: Ints
    inputs: Float32s
    words: Ints
    labels: Ints
    hints: Float32s  # other facts about each token, which the hidden units must also tell while they learn


def fit_network(evidence: Float32s, size: Size, batches: Iterator[Batch], steps: int) -> Network:
    """The learning rate falls evenly to nothing over `steps` batches."""
    sample = next(batches)
    weights, network = blank_network(evidence, size, sample)
    slopes, gradient = blank_network(evidence, size, sample)
    random = np.random.default_rng(0)
    for matrix, _ in (network.first, *network.convolutions, network.last):
        matrix[:] = random.normal(0, (0.5 / len(matrix)) ** 0.5, matrix.shape)
    mean, square = np.zeros((2, len(weights)), np.float32)
    for step, batch in enumerate(islice(batches, steps), start=1):
        backpropagate(network, batch, gradient)
        rate = LEARNING_RATE * (1 - step / (steps + 1))
        # The small terms keep unused weights from becoming subnormal numbers, which are slow.
        slopes += 1e-12
        mean += (1 - MOMENTUM) * (slopes - mean)
        square += (1 - MEMORY) * (slopes * slopes - square)
        weights *= 1 - rate * DECAY
        weights -= rate * (1 - MEMORY**step) ** 0.5 * mean / (np.sqrt(square) + 1e-6)
    classes = evidence.shape[1] - 1
    return replace(network, last=(network.last[0][:, :classes].copy(), network.last[1][:classes]))


def blank_network(evidence: Float32s, size: Size, sample: Batch) -> tuple[Float32s, Network]:
    """One array of zeros, and a network whose weights are views of it."""
    units, outputs = size.units, evidence.shape[1] - 1 + sample.hints.shape[1]
    matrices = [(sample.inputs.shape[1], units), *[(3 * units, units)] * size.convolutions, (units, outputs)]
    shapes = [(COMMON_WORDS, units), *(shape for matrix in matrices for shape in (matrix, matrix[1:]))]
    *cuts, total = accumulate(map(prod, shapes))
    flat = np.zeros(total, np.float32)
    words, *arrays = (part.reshape(shape) for part, shape in zip(np.split(flat, cuts), shapes, strict=True))
    first, *convolutions, last = zip(arrays[::2], arrays[1::2], strict=True)
    return flat, Network(evidence, first, last, convolutions, words)


def backpropagate(network: Network, batch: Batch, gradient: Network) -> None:
    """Writes the gradient of the batch's mean cross entropy."""
    first = network.hidden(batch.inputs, batch.words)
    count, units = first.shape
    padded = np.zeros((count + 1, units), np.float32)
    hidden = padded[:-1]
    hidden += first
    around = neighbours(batch.rows, len(network.convolutions))
    passed = []
    for (weights, bias), places in zip(network.convolutions, around, strict=True):
        read = side_by_side(padded, places)
        added = np.maximum(read @ weights + bias, 0)
        hidden += added
        passed.append((read, added > 0))
    scores, hints = np.split(hidden @ network.last[0] + network.last[1], [network.evidence.shape[1] - 1], 1)
    wanted = batch.labels[:, None] == np.arange(1, scores.shape[1] + 1)
    error = np.hstack(
        [softmax(scores) - wanted, HINT_WEIGHT * (softmax(hints[..., None])[..., 0] - batch.hints)]
    )
    error /= count
    _write(gradient.last, hidden, error)
    error = np.dot(error, network.last[0].T)
    for depth, (read, active) in reversed(list(enumerate(passed))):
        _write(gradient.convolutions[depth], read, np.multiply(error, active, out=hidden))
        # A row is read by those that it reads, from the other side.
        backwards = network.convolutions[depth][0].reshape(3, units, units)[::-1].transpose(0, 2, 1)
        error += side_by_side(padded, around[depth]) @ backwards.reshape(-1, units)
    error *= first > 0
    _write(gradient.first, batch.inputs, error)
    if gradient.words is not None:
        cells = np.minimum(batch.words, COMMON_WORDS - 1)[:, None] * units + np.arange(units)
        gradient.words[:] = np.bincount(cells.ravel(), error.ravel(), gradient.words.size).reshape(-1, units)


def _write(layer: tuple[Float32s, Float32s], inputs: Float32s, error: Float32s) -> None:
    np.matmul(inputs.T, error, out=layer[0])
    error.sum(0, out=layer[1])
