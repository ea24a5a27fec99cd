from hypothesis import given
from hypothesis import strategies as st

from callframe.hearing.recombination import recombined
from callframe.nbest import from_scores

texts = st.lists(st.sampled_from("abcde"), min_size=1, max_size=8).map(" ".join)


def test_the_best_sentence_may_be_one_that_nobody_heard():
    first = from_scores([("from boston to hole on monday", 0), ("from boston to hole on friday", -1)])
    second = from_scores([("from bossed in to denver on fry day", 0)])
    meant = {"from", "boston", "to", "denver", "on", "friday"}
    best, *_ = recombined(first, second, lambda one: len(meant ^ set(one.words)))
    assert " ".join(best.words) == "from boston to denver on friday"


def test_a_long_turn_is_not_searched():
    first, second = (from_scores([(f"a {word} " * 100, 0)]) for word in "bc")
    assert [one.words[-1] for one in recombined(first, second, lambda one: one.cost)] == ["b", "c"]


@given(st.lists(texts, min_size=1, max_size=4), texts)
def test_no_word_is_invented_and_the_second_recognisers_sentence_is_kept(first, second):
    hypotheses = from_scores((text, -rank) for rank, text in enumerate(first))
    found = recombined(hypotheses, from_scores([(second, 0)]), lambda one: one.cost)
    assert {word for one in found for word in one.words} <= set(" ".join([*first, second]).split())
    assert tuple(second.split()) in [one.words for one in found]
    assert found[0].cost == 0
