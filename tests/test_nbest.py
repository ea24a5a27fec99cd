import math

import pytest

from callframe.nbest import Hypothesis, with_posteriors


def test_raw_scores_in_the_hundreds_become_probabilities():
    best, other = with_posteriors([Hypothesis("to austin", 308), Hypothesis("to boston", 310)])
    assert best.text == "to boston"
    assert (best.posterior, other.posterior) == pytest.approx((1 / (1 + math.e**-2), 1 / (1 + math.e**2)))
