import pytest
from benchmarks._learning_curves import labels_needed


def test_the_crossing_is_interpolated_on_the_mean_of_the_seeds():
    runs = [{0: 0, 100: 0.7, 200: 0.9}, {0: 0, 100: 0.9, 200: 0.9}]
    assert labels_needed(runs, 0.85) == pytest.approx(150)


def test_a_lucky_round_is_no_crossing():
    assert 200 < labels_needed([{0: 0, 100: 0.91, 200: 0.85, 300: 0.95}], 0.9) < 300


def test_a_start_above_the_target_needs_no_labels():
    assert labels_needed([{0: 0.95, 100: 0.9, 200: 0.96}], 0.94) == 0


def test_nothing_is_claimed_past_the_last_round():
    assert labels_needed([{0: 0, 100: 0.8, 200: 0.89}], 0.9) is None
