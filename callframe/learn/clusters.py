"""Groups rejected sentences by their words, to show what callers want that the line has no intent for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from callframe.learn.pool import read_text
from callframe.slu.lexicon import Lexicon


@dataclass(frozen=True)
class Cluster:
    keywords: tuple[str, ...]  # the most telling first
    members: tuple[int, ...]  # indexes into the texts, the most typical first


def cluster_rejected(lexicon: Lexicon, texts: Sequence[str]) -> list[Cluster]:
    """The largest first. A sentence like no other is in none."""
    usual = Counter(word for example in lexicon.examples(2000) for word in set(lexicon.words(example.text)))
    rows = [{token.text for token in read_text(lexicon, text) if token.text[0] != "$"} for text in texts]
    counts = Counter(word for row in rows for word in row)
    groups: dict[str, list[int]] = {}
    for index, row in enumerate(rows):
        if shared := sorted(word for word in row if counts[word] > 1):
            groups.setdefault(max(shared, key=lambda word: counts[word] / (1 + usual[word])), []).append(
                index
            )
    clusters = [Cluster((word,), tuple(members)) for word, members in groups.items() if members[1:]]
    return sorted(clusters, key=lambda cluster: -len(cluster.members))
