"""Chooses the one record whose every fact fits."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from callframe.slu.identity.facts import FactEvidence
from callframe.slu.identity.records import CallerRecord

MARGIN = 1.0  # two records that are closer than this fit equally, as Jon Smith and John Smith do


@dataclass(frozen=True)
class IdentityVerdict:
    record: CallerRecord | None
    # Who knows all of a record's facts but one can guess at the last. Each such set, with how many share it.
    known: Mapping[str, int]


def judge(weighings: Sequence[FactEvidence], records: Iterable[CallerRecord]) -> IdentityVerdict:
    fitting: list[tuple[float, CallerRecord]] = []
    known: dict[str, set[str]] = defaultdict(set)
    for record in records:
        costs = [
            one.cost(value) if value else None for one, value in zip(weighings, record.facts, strict=True)
        ]
        misses = [place for place, cost in enumerate(costs) if cost is None]
        if not misses:
            fitting.append((sum(cost or 0 for cost in costs), record))
        for place in (misses or range(len(costs))) if len(misses) < 2 <= len(costs) else ():
            known[all_but(record, place)].add(record.key)
    least, best = min(fitting, key=lambda fit: fit[0], default=(0.0, None))
    is_tied = any(best and other.key != best.key and cost - least < MARGIN for cost, other in fitting)
    return IdentityVerdict(None if is_tied else best, {facts: len(keys) for facts, keys in known.items()})


def all_but(record: CallerRecord, place: int) -> str:
    return "|".join((*record.facts[:place], "", *record.facts[place + 1 :]))
