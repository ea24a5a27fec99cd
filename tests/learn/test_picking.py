from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.learn import picking
from callframe.learn.picking import pick
from callframe.slu.intents.training import tokens_of
from tests.learn.sentences import FARE, FARES, FLIGHTS, TEXTS, samples


def test_with_no_labels_a_doubtful_sentence_comes_before_plain_ones(lexicon):
    pool = [*FLIGHTS, *FARES, "what would a seat to denver set me back"]
    assert pick(lexicon, [], pool, 1) == [len(pool) - 1]


def test_a_batch_is_varied(lexicon):
    towns = ("boston", "denver", "dallas", "atlanta")
    pool = [*(f"what would {town} set me back" for town in towns), *FLIGHTS, *FARES]
    assert sum(index < len(towns) for index in pick(lexicon, [], pool, 5)) == 1


def test_of_two_sentences_alike_the_one_said_more_comes_first(lexicon):
    for rare, common in (("zig", "zag"), ("zag", "zig")):
        assert pick(lexicon, [], [rare, common, common, common], 2) == [1, 0]


def test_what_is_labelled_already_and_silence_come_last(lexicon):
    labelled = samples(lexicon, ["what would boston set me back"], FARE)
    assert pick(lexicon, labelled, ["", "what would denver set me back", FLIGHTS[0]], 3)[0] == 2


def test_picks_go_on_past_those_that_are_kept_apart(lexicon, monkeypatch):
    monkeypatch.setattr(picking, "MAX_DIVERSE", 2)
    assert sorted(pick(lexicon, [], FLIGHTS, 100)) == list(range(len(FLIGHTS)))


@settings(max_examples=12)
@given(TEXTS, st.integers(-1, 15))
def test_picks_are_as_many_as_can_be_with_no_two_alike(lexicon, pool, count):
    picked = pick(lexicon, [], pool, count)
    words = [tuple(word for token in tokens_of(lexicon, text) for word in token.words) for text in pool]
    assert len({words[index] for index in picked}) == len(picked) == max(0, min(count, len(set(words))))
