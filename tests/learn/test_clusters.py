from hypothesis import given, settings

from callframe.learn import clusters
from callframe.learn.clusters import cluster_rejected
from tests.learn.sentences import LUGGAGE, OPENINGS, REFUNDS, TEXTS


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
