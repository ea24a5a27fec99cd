from collections import Counter

import pytest

from callframe.learn.semi_supervised import confident_samples
from callframe.slu.intents.rules import read_prior
from callframe.slu.intents.training import Sample, generated_samples, tokens_of, train_intents
from tests.learn.sentences import FARE, FARES, FLIGHT, FLIGHTS, samples


def test_machine_labels_are_right_new_and_lighter_than_peoples(lexicon):
    labelled = samples(lexicon, FLIGHTS[:1], FLIGHT) + samples(lexicon, FARES[:3], FARE)
    pool = [*FLIGHTS, *FARES, *FLIGHTS, "", "which airlines fly from boston to denver"]
    guessed = confident_samples(lexicon, labelled, pool)
    wanted = samples(lexicon, FLIGHTS[1:], FLIGHT) + samples(lexicon, FARES[3:], FARE)
    assert Counter((tuple(one.tokens), one.intents) for one in guessed) == Counter(
        (tuple(one.tokens), one.intents) for one in wanted
    )
    assert sum(one.importance for one in guessed if FLIGHT in one.intents) == pytest.approx(1)
    assert {one.importance for one in guessed if FARE in one.intents} == {0.3}
    classifier = train_intents(lexicon, labelled + guessed)
    assert classifier.predict(tokens_of(lexicon, "what is the weather in boston")) == []


def test_there_are_no_machine_labels_without_peoples_or_without_a_pool(lexicon):
    assert confident_samples(lexicon, [], FLIGHTS) == []
    assert confident_samples(lexicon, samples(lexicon, FLIGHTS, FLIGHT), []) == []


def test_light_labels_fade_the_examples_by_their_weight_alone(lexicon):
    prior, (whole,) = read_prior(lexicon.folder), samples(lexicon, FLIGHTS[:1], FLIGHT)
    light = [Sample(whole.tokens, whole.intents, 1 / 512)] * 512
    assert generated_samples(lexicon, prior, light) == generated_samples(lexicon, prior, [whole])
