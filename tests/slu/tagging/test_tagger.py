from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.agent import open_lexicon
from callframe.learn.data.samples import TaggedSample
from callframe.learn.training.augmentation import renamed_samples
from callframe.learn.training.tagging import train_tagger
from callframe.settings import Settings
from callframe.slu.intents.training import tokens_of
from callframe.slu.tagging.tagger import SlotTagger, TaggedSpan, forward_backward, spans_of


@pytest.fixture(scope="module")
def lexicon():
    return open_lexicon(Settings())


@pytest.fixture(scope="module")
def samples():
    tags = ["O", "B-from.city_name", "O", "B-to.city_name", "O", "B-time", "I-time", "I-time"]
    return [
        TaggedSample(f"from {origin} to {destination} before {hour} p m".split(), tags)
        for origin, destination in permutations(["boston", "denver", "atlanta"], 2)
        for hour in ("five", "nine")
    ]


@pytest.fixture(scope="module")
def tagger(lexicon, samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagger")
    train_tagger(lexicon, samples + renamed_samples(lexicon, samples)).save(folder)
    return SlotTagger.load(folder, lexicon)


def test_new_names_and_parts_of_an_entity_are_tagged(lexicon, tagger):
    spans = tagger.tag(tokens_of(lexicon, "from San Francisco to Seattle before 7 pm"))
    found = [(span.label, span.start, span.end) for span in spans]
    assert found == [("from.city_name", 1, 3), ("to.city_name", 4, 5), ("time", 6, 9)]
    assert all(0.5 < span.confidence <= 1 for span in spans)


def test_positions_are_the_tokens_own(lexicon, tagger):
    tokens = [replace(token, start=10 * token.start) for token in tokens_of(lexicon, "from boston to denver")]
    assert [(span.start, span.end) for span in tagger.tag(tokens)] == [(10, 11), (30, 31)]


@pytest.mark.parametrize("repeats", [0, 150])
def test_silence_and_rambling(lexicon, tagger, repeats):
    spans = tagger.tag(tokens_of(lexicon, "from boston to denver " * repeats))
    assert len(spans) == 2 * repeats
    assert all(0 < span.confidence <= 1 for span in spans)


def test_renaming_changes_names_and_nothing_else(lexicon, samples):
    copies = renamed_samples(lexicon, samples)
    assert len({copy.words[1] for copy in copies}) > 6
    for copy in copies:
        assert [span.label for span in spans_of(copy.tags)] == ["from.city_name", "to.city_name", "time"]
        outside = [word for word, tag in zip(copy.words, copy.tags, strict=True) if tag == "O"]
        assert outside == ["from", "to", "before"]


def test_a_stray_inside_tag_begins_a_span():
    spans = spans_of(["I-a", "I-a", "B-a", "I-b", "O", "I-b"])
    assert spans == [
        TaggedSpan("a", 0, 2),
        TaggedSpan("a", 2, 3),
        TaggedSpan("b", 3, 4),
        TaggedSpan("b", 5, 6),
    ]


@given(st.integers(0, 10_000), st.integers(1, 4))
def test_tag_probabilities_agree_with_counting_every_path(seed, length):
    rng = np.random.default_rng(seed)
    scores, steps = rng.normal(size=(length, 3)), np.exp(rng.normal(size=(4, 3)))
    totals = np.zeros_like(scores)
    for path in product(range(3), repeat=length):
        cells = (range(length), path)
        totals[cells] += np.exp(scores[cells].sum()) * steps[(-1, *path[:-1]), path].prod()
    forward, backward = forward_backward(scores, steps)
    assert forward * backward == pytest.approx(totals / totals[0].sum())
