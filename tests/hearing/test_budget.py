from contextlib import ExitStack

from callframe.hearing.budget import MOST_AT_ONCE, REST_SECONDS, TimeBudget


def has_time(budget):
    with budget.spending(2) as allowed:
        return allowed and budget.allows("noise")


def test_nobody_joins_a_long_queue():
    budget = TimeBudget(lambda: 0)
    with ExitStack() as stack:
        assert all(stack.enter_context(budget.spending(2)) for _ in range(MOST_AT_ONCE))
        assert not has_time(budget)
    assert has_time(budget)


def test_a_slow_opinion_is_followed_by_a_rest_unless_its_audio_was_long():
    now = 0
    budget = TimeBudget(lambda: now)
    with budget.spending(30):
        now += 3
    assert has_time(budget)
    with budget.spending(2):
        now += 3
    assert not has_time(budget)
    now += REST_SECONDS
    assert has_time(budget)


def test_a_busy_worker_first_gives_up_the_opinions_that_only_save_a_confirmation():
    budget, allowed = TimeBudget(), []
    for budget.calls_a_core, budget.load in (4, 0.2), (8, 0.2), (4, 0.5):
        allowed.append([why for why in ("unsure", "dictation") if budget.allows(why)])
    assert allowed == [["unsure", "dictation"], ["dictation"], []]
