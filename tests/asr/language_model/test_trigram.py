import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.asr.language_model.trigram import END, START, estimate

WORDS = ["a", "b", "c", "d"]
SENTENCES = st.lists(st.lists(st.sampled_from(WORDS), max_size=6), min_size=1, max_size=20)


@given(SENTENCES, SENTENCES, st.dictionaries(st.sampled_from(WORDS), st.integers(0, 2)))
def test_after_any_history_every_word_is_possible_and_they_sum_to_one(sentences, fragments, max_histories):
    model = estimate(sentences, fragments, [*WORDS, "unseen"], max_histories)
    for history in [*model.following, ("unseen", "a"), ("a", "unseen")]:
        probabilities = [model.probability(history, word) for word in (*WORDS, "unseen", END)]
        assert min(probabilities) > 0
        assert sum(probabilities) == pytest.approx(1)
    for word, most in max_histories.items():
        assert sum(history[1:] == (word,) for history in model.following) <= most


def test_two_words_of_history_count():
    model = estimate([["a", "b", "c"], ["d", "b", "a"]] * 100, [], [], {})
    assert model.probability(("a", "b"), "c") > 0.8
    assert model.probability(("d", "b"), "c") < 0.1
    assert model.known_history((START, "c", "b")) == ("b",)


def test_endless_repeats_do_not_rule_out_another_order():
    assert estimate([["a", "b"]] * 50_000, [], [], {}).probability((START,), "b") > 0.03
