from random import Random

import pytest

from callframe.db.store.studies.outcomes import Totals
from callframe.studio.studies.results import success_interval


def test_one_task_each_gives_wilsons_interval():
    people = [Totals(1, 1)] * 8 + [Totals(1, 0)] * 2
    assert success_interval(people) == pytest.approx((0.490, 0.943), abs=0.001)
    assert success_interval([Totals()]) is None


def test_tasks_that_go_together_count_as_one():
    alike = success_interval([Totals(5, 5)] * 8 + [Totals(5, 0)] * 2)
    apart = success_interval([Totals(5, 4)] * 10)
    assert alike == pytest.approx((0.490, 0.943), abs=0.001)
    assert apart == pytest.approx((0.670, 0.888), abs=0.001)


def test_the_interval_holds_the_truth_when_people_differ():
    random, hits = Random(0), 0
    for _ in range(1000):
        skills = [random.betavariate(1.4, 0.6) for _ in range(12)]  # their mean is 0.7
        low, high = success_interval([Totals(6, sum(random.random() < p for _ in range(6))) for p in skills])
        hits += low <= 0.7 <= high
    assert 920 <= hits <= 985
