"""Chooses the kind of answer for a question to a transit line."""

from datetime import date

from callframe.db.query.builder import Inexpressible, Query
from callframe.dialog.lookup.answers import Answer, DataSource
from callframe.dialog.lookup.travel.answers import DurationAnswer, TravelAnswer
from callframe.dialog.lookup.travel.fares import FareAnswer
from callframe.dialog.lookup.travel.frequency import FrequencyAnswer
from callframe.dialog.lookup.travel.request import TravelRequest
from callframe.dialog.lookup.travel.routes import CodeAnswer, RoutesAnswer, StopsAnswer
from callframe.dialog.lookup.travel.slots import ARRIVE, DAY, LEAVE
from callframe.dialog.lookup.travel.when import days_in, with_one_time
from callframe.dialog.spec import TaskSpec
from callframe.slu.semantics.frames import SlotValue
from callframe.transit.network import Network

MAX_DAYS = 2  # of those named at once, each of which gets an answer

KINDS = {
    "departure": TravelAnswer,
    "duration": DurationAnswer,
    "routes": RoutesAnswer,
    "stops": StopsAnswer,
    "code": CodeAnswer,
    "frequency": FrequencyAnswer,
    "fare": FareAnswer,
}


def travel_answers(
    network: Network, source: DataSource, task: TaskSpec, intent: str, fills: tuple[SlotValue, ...]
) -> list[Answer]:
    """One for each day that was named. Of the weekdays, the next stands for all."""
    assert task.travel
    fills = with_one_time(fills)
    is_timed = any(fill.slot in (LEAVE, ARRIVE) for fill in fills)  # "which bus gets there by five"
    kind = "departure" if task.travel == "routes" and is_timed else task.travel
    today = TravelRequest(network, (), source.now, None).now.date()
    days, query = days_in(fills, today), Query(kind, (), "", "", {})
    named = [fill for fill in fills if fill.slot == DAY]
    if days[MAX_DAYS:] and not all(fill.value.get("of") for fill in named):
        raise Inexpressible(named[-1])
    asked: list[date | None] = [*(days[:1] if days[MAX_DAYS:] else days)] or [None]
    requests = [TravelRequest(network, fills, source.now, day) for day in asked]
    return [KINDS[kind](source, task, None, intent, fills, query, False, request) for request in requests]
