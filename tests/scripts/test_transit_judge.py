"""The transit benchmark must be able to fail a line."""

from dataclasses import replace
from datetime import date, datetime

import pytest
from benchmarks._transit_cities import TOWNS, write_feed
from benchmarks._transit_judge import Judge
from benchmarks._transit_names import Mention, Places
from benchmarks._transit_questions import Question
from benchmarks._transit_reference import Feed


@pytest.fixture(scope="module")
def feed(tmp_path_factory):
    return Feed(write_feed(TOWNS[0], tmp_path_factory.mktemp("town")))


def question(kind, now="2027-03-01 12:00", **changes):
    """Route 2 leaves s10 every 20 minutes, and takes 16 to s15, in the other zone."""
    start, end = (Mention(stop, "number", "", "", (frozenset({stop}),)) for stop in ("s10", "s15"))
    moment = datetime.fromisoformat(now)
    return replace(
        Question(kind, "ordinary", "tuning", moment, moment.date(), start, end, "r1", None, "t0"), **changes
    )


@pytest.mark.parametrize(
    ("asked", "right", "wrong"),
    [
        (question("between"), "Route 2 leaves at 12:15 PM.", "Route 2 leaves at 12:35 PM."),
        (
            question("between"),
            "Route 2 leaves at 12:15 PM and is in at 12:31 PM.",
            "Route 2 leaves at 12:15 PM, in at 12:40 PM.",
        ),
        (question("between", "2027-03-14 01:50"), "Route 2 leaves at 3:12 AM.", "Route 2 leaves at 2:12 AM."),
        (question("between"), "Route 2 leaves at 12:15 PM.", "Route 1 leaves at 12:15 PM."),
        (question("last_between"), "Route 2 leaves at 3:55 AM.", "Route 2 leaves at 11:55 PM."),
        (
            question("by", clock=datetime(2027, 3, 1, 13)),
            "Route 2 leaves at 12:35 PM.",
            "Route 2 leaves at 12:55 PM.",
        ),
        (
            question("first_between", day=date(2027, 11, 25)),
            "There are no buses.",
            "Route 2 leaves at 5:15 AM.",
        ),
        (
            question("between", "2028-02-01 12:00", occasion="outside"),
            "I have no timetable.",
            "There are no buses.",
        ),
        (question("often"), "Every 20 minutes.", "Every hour."),
        (question("long"), "It takes 16 minutes.", "It takes 20 minutes."),
        (question("fare"), "It is three dollars.", "It is one dollar and 75 cents."),
        (question("routes", end=None, route=None), "Route 2 stops there.", "Route 2 and route 1 stop there."),
    ],
)
def test_only_the_true_reply_is_right(feed, asked, right, wrong):
    judge = Judge(feed, Places(feed))
    assert judge.is_right(asked, [right], narrowed=False)
    assert not judge.is_right(asked, [wrong], narrowed=False)
