import numpy as np
import pytest
import soundfile
from benchmarks._coffee import KITCHEN_NOISE, Order, kitchen, quiet
from benchmarks.orders import Result, figures_of

LATTE = {"drink": "latte"}


@pytest.mark.parametrize(("number", "decibels"), [(0, 6), (6, 24), (8, 9)])
def test_the_kitchen_stands_its_level_below_the_loudest_speech(tmp_path, number, decibels):
    speech = np.pad(np.tile(np.array([5000, -5000], np.int16), 2000), 4000)
    soundfile.write(tmp_path / "order.flac", speech, 16000)
    soundfile.write(tmp_path / KITCHEN_NOISE, np.tile(np.array([300, -300], np.int16), 2000), 16000)
    order = Order(tmp_path / "order.flac", number, LATTE)
    (clean, _), (mixed, _) = quiet(order), kitchen(order)
    assert 20 * np.log10(clean.max() / (mixed - clean).std()) == pytest.approx(decibels, abs=0.1)


def test_only_a_question_excuses_a_wrong_order(tmp_path):
    taken = [
        (LATTE, "ask"),
        (LATTE | {"size": "small"}, "ask"),
        ({"drink": "mocha"}, "confirm"),
        ({}, "reject"),
    ]
    figures = figures_of([Result(Order(tmp_path, 0, LATTE), "quiet", *one, 1, False, 0) for one in taken])
    assert (figures["quiet"], figures["wrong"], figures["wrong_unconfirmed"]) == (0.25, 0.5, 0.25)
