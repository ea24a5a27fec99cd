from dataclasses import replace
from itertools import repeat

import numpy as np
import pytest

from callframe.slu.clauses.descent import Batch, Size, backpropagate, blank_network, fit_network
from callframe.slu.clauses.network import Network, neighbours

SIZE = Size(6, 1, convolutions=2)
EVIDENCE = np.zeros((1, 3), np.float32)
ROWS = np.array([*range(7), *range(20, 25)])  # two utterances


@pytest.fixture
def batch():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(len(ROWS), 4)).astype(np.float32)
    words, labels = random.integers(3, size=(2, len(ROWS)))
    return Batch(ROWS, inputs, words, labels, np.zeros((len(ROWS), 0), np.float32))


def predict(network, batch):
    around = neighbours(batch.rows, len(network.convolutions))
    return network.probabilities(network.hidden(batch.inputs, batch.words), around)


def test_the_gradient_is_the_slope_of_the_loss(batch):
    (weights, network), (slopes, gradient) = (blank_network(EVIDENCE, SIZE, batch) for _ in range(2))
    weights[:] = np.random.default_rng(1).normal(0, 0.3, len(weights))
    backpropagate(network, batch, gradient)

    def loss(place, change):
        weights[place] += change
        own = predict(network, batch)
        weights[place] -= change
        return -np.log(np.column_stack([1 - own.sum(1), own])[np.arange(len(own)), batch.labels]).mean()

    places = [*range(3 * SIZE.units), *range(network.words.size, len(weights))]
    measured = [(loss(place, 1e-3) - loss(place, -1e-3)) / 2e-3 for place in places]
    assert slopes[places] == pytest.approx(measured, abs=5e-3)


def test_one_utterance_has_no_effect_on_the_next(batch):
    network = fit_network(EVIDENCE, SIZE, repeat(batch), 20)
    changed = replace(batch, inputs=batch.inputs + (ROWS == 6)[:, None].astype(np.float32))
    moved = (predict(network, changed) != predict(network, batch)).any(1)
    assert moved[5]
    assert not moved[7:].any()


def test_a_plain_perceptron_of_fewer_inputs_still_opens(batch):
    arrays = {"evidence": EVIDENCE, "weights.0": np.eye(2), "weights.1": np.eye(2)}
    arrays |= {"bias.0": np.zeros(2), "bias.1": np.zeros(2)}
    network = Network.from_arrays("repairs", {f"repairs.{name}": array for name, array in arrays.items()})
    odds = np.exp(np.maximum(batch.inputs[:, :2], 0))
    assert predict(network, batch) == pytest.approx(odds / (1 + odds.sum(1, keepdims=True)))
