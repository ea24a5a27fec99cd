"""How the line is doing, by period."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import reduce
from operator import add
from typing import Any

from aiohttp import web

from callframe.db.store.calls.statistics import (
    STATES,
    CallStatistics,
    commonest_misunderstood,
    statistics_between,
)
from callframe.db.store.core import Store
from callframe.db.store.summaries import folded
from callframe.errors import CallframeError
from callframe.studio.dashboard.plots import Plot, plot
from callframe.studio.local_time import LocalTime
from callframe.studio.shell import render, services_of
from callframe.studio.studies.pages import conditions_section

REQUESTS_SHOWN = 10
HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)


@dataclass(frozen=True)
class DashboardPeriod:
    name: str
    steps: int
    step: timedelta

    def edges(self, now: datetime) -> list[datetime]:
        """On the wall clock, so that days stay whole when the clocks change. The last is midnight."""
        midnight = datetime(now.year, now.month, now.day) + DAY
        return [midnight - self.step * back for back in range(self.steps, -1, -1)]

    def label(self, start: datetime) -> str:
        return f"{start:%H:%M}" if self.step < DAY else f"{start.day} {start:%b}"


PERIODS = {
    "day": DashboardPeriod("Today", 24, HOUR),
    "week": DashboardPeriod("7 days", 7, DAY),
    "month": DashboardPeriod("30 days", 30, DAY),
    "quarter": DashboardPeriod("13 weeks", 13, WEEK),
    "year": DashboardPeriod("52 weeks", 52, WEEK),
}

routes = web.RouteTableDef()


@routes.get("/")
async def dashboard(request: web.Request) -> web.Response:
    services, chosen = services_of(request), request.query.get("period", "month")
    if chosen not in PERIODS:
        raise CallframeError(f"the period is one of {', '.join(PERIODS)}")
    values = await asyncio.to_thread(
        _measure, services.store, PERIODS[chosen], LocalTime(services.agent.settings)
    )
    conditions = await conditions_section(request)
    return await render(
        request, "dashboard.html", periods=PERIODS, chosen=chosen, conditions=conditions, **values
    )


def _measure(store: Store, period: DashboardPeriod, clock: LocalTime) -> dict[str, Any]:
    edges = period.edges(clock.now())
    steps = statistics_between(store, [clock.stored(edge) for edge in edges])
    return {
        "since": edges[0].date(),
        "total": reduce(add, steps),
        "plots": _plots([period.label(edge) for edge in edges[:-1]], steps),
        "misunderstood": commonest_misunderstood(store, clock.stored(edges[0]), REQUESTS_SHOWN),
        "folded": folded,
    }


def _plots(labels: list[str], steps: list[CallStatistics]) -> dict[str, Plot]:
    def each(figure: Callable[[CallStatistics], float | None]) -> list[float | None]:
        return [figure(step) for step in steps]

    states = {f"state {state}": [step.in_state(state) for step in steps] for state in STATES}
    delays = {
        "median": each(lambda step: step.delay(0.5)),
        "95th percentile": each(lambda step: step.delay(0.95)),
    }
    return {
        "calls": plot(labels, {"calls": each(lambda step: step.calls or None)}, _number),
        "success": plot(labels, {"success": each(lambda step: step.success)}, _percent, top=1),
        "turns": plot(labels, {"turns per call": each(lambda step: step.turns_per_call)}, _number),
        "rejected": plot(labels, {"rejected": each(lambda step: step.rejected)}, _percent),
        "states": plot(labels, states, _percent, top=1, stacked=True),
        "delay": plot(labels, delays, lambda ms: f"{_number(ms / 1000, 2)} s"),
    }


def _number(value: float, decimals: int = 1) -> str:
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


def _percent(share: float) -> str:
    return f"{_number(100 * share)}%"
