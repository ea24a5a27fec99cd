"""Whether clusters bring back intents that were taken away from the domain."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from random import Random
from statistics import mean

from callframe.domain.lexicon import Lexicon
from callframe.learn.clusters import cluster_rejected
from callframe.slu.intents.training import Sample

INTENTS = 5
SENTENCES = 10  # of each, which is few enough for the rare intents to take part


def cluster_figures(
    lexicon: Lexicon, texts: Sequence[str], truth: Sequence[Sample], seeds: Iterable[int]
) -> dict:
    """Purity is the share of clustered sentences that have their cluster's commonest intent."""
    by_intent: dict[str, list[str]] = {}
    for text, sample in zip(texts, truth, strict=True):
        if len(sample.intents) == 1:
            by_intent.setdefault(min(sample.intents), []).append(text)
    enough = [intent for intent, own in by_intent.items() if len(own) >= SENTENCES]
    purity, coverage, counts = [], [], []
    for rng in map(Random, seeds):
        missing = rng.sample(enough, INTENTS)
        rejected = [(text, intent) for intent in missing for text in rng.sample(by_intent[intent], SENTENCES)]
        clusters = cluster_rejected(_without(lexicon, missing), [text for text, _ in rejected])
        intents = [Counter(rejected[member][1] for member in cluster.members) for cluster in clusters]
        clustered = sum(own.total() for own in intents)
        purity.append(sum(max(own.values()) for own in intents) / clustered)
        coverage.append(clustered / len(rejected))
        counts.append(len(clusters))
    return {
        "cluster_purity": round(mean(purity), 3),
        "cluster_coverage": round(mean(coverage), 3),
        "clusters_per_intent": round(mean(counts) / INTENTS, 2),
    }


def _without(lexicon: Lexicon, missing: Sequence[str]) -> Lexicon:
    lacking = copy(lexicon)
    lacking.examples = lambda count: [one for one in lexicon.examples(count) if one.intent not in missing]
    return lacking
