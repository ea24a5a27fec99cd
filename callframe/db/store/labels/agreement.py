"""How many labels there are, and how well people agree on them."""

import json
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func

from callframe.db.store.labels.consensus import LabelState
from callframe.db.store.labels.utterances import Utterances, row

Intents = tuple[str, ...]


@dataclass(frozen=True)
class Agreement:
    """Between a label and the first that a second person gave, on the whole set of intents."""

    pairs: Counter[tuple[Intents, Intents]]

    @property
    def total(self) -> int:
        return self.pairs.total()

    @property
    def share(self) -> float | None:
        return 1 - self.confusions.total() / self.total if self.pairs else None

    @property
    def kappa(self) -> float | None:
        """Cohen's. None while everyone has given one and the same label, when chance explains it all."""
        first, second = Counter[Intents](), Counter[Intents]()
        for (one, other), count in self.pairs.items():
            first[one] += count
            second[other] += count
        by_chance = sum(count * second[intents] for intents, count in first.items())
        if self.share is None or by_chance == self.total**2:
            return None
        return 1 - (1 - self.share) / (1 - by_chance / self.total**2)

    @property
    def confusions(self) -> Counter[tuple[Intents, Intents]]:
        return Counter({pair: count for pair, count in self.pairs.items() if pair[0] != pair[1]})


def agreement(utterances: Utterances) -> Agreement:
    pair = row.first_intents, row.second_intents
    query = utterances.select(*pair, func.count()).where(row.first_intents > "").group_by(*pair)
    found = utterances.store.rows(query)
    return Agreement(Counter({(_intents(one), _intents(other)): count for one, other, count in found}))


def state_counts(utterances: Utterances) -> Counter[str]:
    found = utterances.store.rows(utterances.select(row.state, func.count()).group_by(row.state))
    return Counter({state: count for state, count in found if state != LabelState.OPEN})


def intent_counts(utterances: Utterances) -> Counter[str]:
    query = utterances.select(row.intents, func.count()).where(row.intents > "").group_by(row.intents)
    counts: Counter[str] = Counter()
    for key, count in utterances.store.rows(query):
        counts.update(dict.fromkeys(_intents(key), count))
    return counts


def _intents(key: str) -> Intents:
    return tuple(json.loads(key))
