"""Makes what a line knows of vehicles now out of the latest message from each address."""

import time
from collections.abc import Iterable
from datetime import date

from google.transit.gtfs_realtime_pb2 import FeedMessage

from callframe.realtime.alerts import AlertReader, gravity
from callframe.realtime.extra_trips import EXTRA, ExtraTrips
from callframe.realtime.predictions import predict
from callframe.realtime.runs import RunFinder
from callframe.transit.live import Alert, LiveRun, LiveTimes
from callframe.transit.network import Network, Pattern

ALERT_SECONDS = 3600  # alerts change seldom, and some agencies date their message by the last change


def read_live(
    network: Network, messages: Iterable[FeedMessage], stale_after: float, language: str
) -> LiveTimes:
    runs: dict[tuple[int, date], dict[int, LiveRun]] = {}
    alerts: list[tuple[tuple[bool, int], Alert]] = []
    with_times, without = list[float](), list[float]()
    extra_trips, extra = ExtraTrips(network), dict[int, Pattern]()
    for message in messages:
        made = message.header.timestamp
        finder, until = RunFinder(network, made), made + stale_after
        reader, has_times = AlertReader(network, finder, language), False
        for entity in (entity for entity in message.entity if not entity.is_deleted):
            time.sleep(0)  # lets calls have Python's lock
            if entity.HasField("trip_update"):
                update, has_times = entity.trip_update, True
                is_extra = update.trip.schedule_relationship in EXTRA  # even if it bears the id of a trip
                if run := extra_trips.run(update) if is_extra else finder.find(update.trip):
                    extra |= {run.pattern.id: run.pattern} if is_extra else {}
                    live = predict(network, run, update, until)
                    if update.timestamp and not live.is_cancelled:  # the vehicle may have fallen silent
                        live = live._replace(until=min(until, update.timestamp + 2 * stale_after))
                    runs.setdefault((run.pattern.id, run.day), {})[run.number] = live
            if entity.HasField("alert") and (alert := reader.read(entity.alert, made + ALERT_SECONDS)):
                alerts.append((gravity(entity.alert), alert))
        (with_times if has_times else without).append(until)
    alerts.sort(key=lambda one: one[0], reverse=True)
    until = max(with_times or without or [0])
    return LiveTimes(runs, until, [alert for _, alert in alerts], True, list(extra.values()))
