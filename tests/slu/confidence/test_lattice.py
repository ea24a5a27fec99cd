import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.nbest import Hypothesis, with_posteriors
from callframe.slu.confidence.lattice import MAX_PATHS, Lattice, structured


def lattice(agent, *nbest):
    return Lattice([Hypothesis(text, score) for text, score in nbest], agent.lexicon)


def test_the_structured_list_has_concepts_then_values_then_words(flights):
    shares = {"to boston": 0.4, "to austin": 0.05, "to denver": 0.2, "please to boston": 0.1, "monday": 0.25}
    top = structured(lattice(flights, *((text, math.log(share)) for text, share in shares.items())).paths)
    assert [branch.posterior for branch in top] == pytest.approx([0.75, 0.25])
    boston, denver = top[0].branches[:2]
    assert "city" in top[0].label
    assert "BOSTON" in boston.label
    assert (boston.posterior, denver.posterior) == pytest.approx((0.5, 0.2))
    assert [words.label for words in boston.branches] == ["to boston", "please to boston"]


def test_strings_that_normalise_alike_are_one_path(flights):
    paths = lattice(flights, ("to denver", 0), ("to boston", 0), ("uh to boston", 0), ("to boston", 0)).paths
    assert [(path.text, path.posterior) for path in paths] == [("to boston", 0.75), ("to denver", 0.25)]


def test_a_word_has_the_posterior_of_the_paths_through_it(flights):
    found = lattice(flights, ("from boston to denver", math.log(3)), ("flights from dallas to denver", 0))
    assert found.word_posteriors(0) == pytest.approx([1, 0.75, 1, 1])
    assert found.word_posteriors(1) == pytest.approx([0.25, 1, 0.25, 1, 1])


def test_the_recognisers_own_posteriors_are_kept(flights):
    hypotheses = with_posteriors([Hypothesis("boston", 0), Hypothesis("denver", -2 * math.log(3))], scale=0.5)
    assert Lattice(hypotheses, flights.lexicon).paths[0].posterior == pytest.approx(0.75)


def test_a_wild_scale_is_narrowed_but_one_outlier_changes_nothing(flights):
    wild = lattice(flights, ("boston", -9e4), ("denver", -9.001e4), ("dallas", -1e5), ("miami", -1.1e5))
    assert wild.paths[1].posterior > 0.4
    outlier = lattice(flights, ("boston", 0), ("denver", -math.log(3)), ("dallas", -1e9))
    assert outlier.paths[0].posterior == pytest.approx(0.75)


@given(st.lists(st.tuples(st.text("ab ", max_size=8), st.floats()), max_size=70))
def test_any_scores_give_posteriors(flights, nbest):
    posteriors = [path.posterior for path in lattice(flights, *nbest).paths]
    assert 0 < len(posteriors) <= MAX_PATHS
    assert posteriors == sorted(posteriors, reverse=True)
    assert sum(posteriors) == pytest.approx(1)
