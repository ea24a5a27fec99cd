"""Picking, self-labelling, suspect labels and clusters, on the shipped domain."""

from collections import Counter
from copy import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.learn.active import clusters, selection
from callframe.learn.active.clusters import cluster_rejected
from callframe.learn.active.selection import pick
from callframe.learn.active.suspects import suspects
from callframe.learn.data.pool import candidates
from callframe.learn.training.semi_supervised import confident_samples
from callframe.slu.intents.rules import read_prior
from callframe.slu.intents.training import Sample, generated_samples, tokens_of, train_intents

FLIGHT, FARE = "request(flight)", "request(fare)"
OPENINGS = ("show me", "list", "i need", "give me", "please find", "could you look up", "tell me about")
FLIGHTS = [f"{opening} flights from boston to denver" for opening in OPENINGS]
FARES = [f"{opening} the fares from dallas to atlanta" for opening in OPENINGS]
LUGGAGE = [
    "my suitcase is lost",
    "where is my suitcase",
    "you broke both suitcases",
    "a suitcase went missing",
]
REFUNDS = ["i want a refund", "when will the refund come", "refund my ticket to boston"]


@pytest.fixture(scope="module")
def lexicon(flights):
    """With a tenth of its examples, since every test trains."""
    small, examples = copy(flights.lexicon), flights.lexicon.examples(800)
    small.examples = lambda count: examples
    return small


def samples(lexicon, texts, *intents):
    return [Sample(tokens_of(lexicon, text), frozenset(intents)) for text in texts]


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
    monkeypatch.setattr(selection, "MAX_VARIED", 2)
    assert sorted(pick(lexicon, [], FLIGHTS, 100)) == list(range(len(FLIGHTS)))


TEXTS = st.lists(
    st.sampled_from([*FLIGHTS[:2], "", "?", "Boston", "boston!", *LUGGAGE]) | st.text(), max_size=12
)


@settings(max_examples=12)
@given(TEXTS, st.integers(-1, 15))
def test_picks_are_as_many_as_can_be_with_no_two_alike(lexicon, pool, count):
    picked = pick(lexicon, [], pool, count)
    words = [tuple(word for token in tokens_of(lexicon, text) for word in token.words) for text in pool]
    assert len({words[index] for index in picked}) == len(picked) == max(0, min(count, len(set(words))))


def test_a_large_pool_is_sampled_and_keeps_its_common_sentences(lexicon):
    pool = [f"flight {number}" for number in range(2000)] + ["my suitcase is lost"] * 1000
    found = candidates(lexicon, pool, 30)
    assert len(found) == 30
    assert list(range(2000, 3000)) in [candidate.places for candidate in found]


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


def test_wrong_labels_come_first_with_the_right_intent(lexicon):
    labelled = samples(lexicon, FLIGHTS, FLIGHT) + samples(lexicon, FARES, FARE)
    labelled += samples(lexicon, ["what are the fares to denver"], FLIGHT)
    labelled += samples(lexicon, ["morning flights to dallas"], "misspelt")
    ranked = suspects(lexicon, labelled)
    assert {one.index: one.suggested for one in ranked if one.flagged} == {14: (FARE,), 15: (FLIGHT,)}
    assert ranked[0].flagged and ranked[1].flagged
    assert sorted(one.index for one in ranked) == list(range(len(labelled)))
    assert [one.divergence for one in ranked] == sorted((one.divergence for one in ranked), reverse=True)


def test_a_new_intent_that_is_labelled_alike_each_time_is_not_suspect(lexicon):
    ranked = suspects(lexicon, samples(lexicon, LUGGAGE[:1] * 5, "report(luggage)"))
    assert {(one.flagged, one.suggested) for one in ranked} == {(False, ("report(luggage)",))}


def test_no_labels_and_one_label(lexicon):
    assert suspects(lexicon, []) == []
    (only,) = suspects(lexicon, samples(lexicon, FLIGHTS[:1], FLIGHT))
    assert (only.index, only.suggested, only.flagged) == (0, (FLIGHT,), False)


def test_clusters_follow_the_telling_words(lexicon):
    texts = [*REFUNDS, *LUGGAGE, "i want to hear a poem", "", "boston"]
    luggage, refunds = cluster_rejected(lexicon, texts)
    assert (luggage.keywords[0], sorted(luggage.members)) == ("suitcase", [3, 4, 5, 6])
    assert (refunds.keywords[0], sorted(refunds.members)) == ("refund", [0, 1, 2])


def test_repeats_make_a_cluster_and_one_sentence_does_not(lexicon):
    assert cluster_rejected(lexicon, REFUNDS[:1]) == []
    assert [cluster.members for cluster in cluster_rejected(lexicon, REFUNDS[:1] * 3)] == [(0, 1, 2)]


def test_sentences_past_the_linked_ones_join_their_groups(lexicon, monkeypatch):
    monkeypatch.setattr(clusters, "MAX_LINKED", 8)
    texts = [f"{opening} {thing}" for thing in ("a refund", "the suitcase") for opening in OPENINGS]
    found = {cluster.keywords[0]: sorted(cluster.members) for cluster in cluster_rejected(lexicon, texts)}
    assert found == {"refund": list(range(7)), "suitcase": list(range(7, 14))}


@settings(max_examples=20)
@given(TEXTS)
def test_clusters_never_overlap_and_the_largest_is_first(lexicon, texts):
    found = cluster_rejected(lexicon, texts)
    members = [member for cluster in found for member in cluster.members]
    sizes = [len(cluster.members) for cluster in found]
    assert len(set(members)) == len(members) and set(members) <= set(range(len(texts)))
    assert sizes == sorted(sizes, reverse=True) and all(cluster.keywords for cluster in found)
