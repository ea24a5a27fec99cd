"""Turns a trip update into the times of a run, by the rules of the GTFS Realtime reference."""

from collections.abc import Sequence

import numpy as np
from google.transit.gtfs_realtime_pb2 import TripDescriptor, TripUpdate

from callframe.realtime.runs import Run
from callframe.transit.live import NO_CALL, LiveRun
from callframe.transit.network import Network

MAX_DELAY_SECONDS = 12 * 3600  # either way: more is a fault of the feed's, such as a time of 0

Update = TripUpdate.StopTimeUpdate


def predict(network: Network, run: Run, update: TripUpdate, until: float) -> LiveRun:
    pattern, kind = run.pattern, update.trip.schedule_relationship
    count = len(pattern.stops)
    if kind in (TripDescriptor.CANCELED, TripDescriptor.DELETED):
        never = np.full(count, NO_CALL, np.int32)
        return LiveRun(never, never, [True] * count, until, is_hidden=kind == TripDescriptor.DELETED)
    is_replaced = kind == TripDescriptor.REPLACEMENT  # then it calls only where it says
    updates = _by_position(network, run, update.stop_time_update, by_sequence=not is_replaced)
    arrives, departs = (
        (own[:, run.number] + run.shift).tolist() for own in (pattern.arrives, pattern.departs)
    )
    zero, known, skipped = network.calendar.start_of(run.day), [False] * count, []
    delay = update.delay if update.HasField("delay") and abs(update.delay) <= MAX_DELAY_SECONDS else None
    for at in range(count):
        own, arriving = updates.get(at), delay
        if own.schedule_relationship == Update.SKIPPED if own else is_replaced:
            skipped.append(at)
        elif own and own.schedule_relationship == Update.NO_DATA:
            arriving = delay = None
        elif own:
            arriving, leaving = (
                _delay(own.arrival, zero + arrives[at]),
                _delay(own.departure, zero + departs[at]),
            )
            delay = _first_of(leaving, arriving, delay)
            arriving = _first_of(arriving, delay)
        if delay is not None and arriving is not None:
            arrives[at], departs[at], known[at] = arrives[at] + arriving, departs[at] + delay, True
    _keep_in_order(arrives, departs, known)
    for at in skipped:
        arrives[at] = departs[at] = NO_CALL
    return LiveRun(np.array(arrives, np.int32), np.array(departs, np.int32), known, until)


def _by_position(
    network: Network, run: Run, updates: Sequence[Update], by_sequence: bool
) -> dict[int, Update]:
    """A stop that a loop visits twice is taken at its first visit after the update before."""
    ids = [network.stops[stop].id for stop in run.pattern.stops]
    positions = {sequence: at for at, sequence in enumerate(run.pattern.sequences.tolist())}
    found: dict[int, Update] = {}
    after = 0
    for update in updates:
        at = positions.get(update.stop_sequence) if by_sequence and update.HasField("stop_sequence") else None
        if (at is None or ids[at] != update.stop_id) and update.stop_id in ids[after:]:
            at = ids.index(update.stop_id, after)
        if at is not None:
            found[at], after = update, at + 1
    return found


def _delay(event: TripUpdate.StopTimeEvent, due: int) -> int | None:
    delay = event.time - due if event.time else event.delay if event.HasField("delay") else None
    return delay if delay is not None and abs(delay) <= MAX_DELAY_SECONDS else None


def _first_of(*delays: int | None) -> int | None:
    return next((delay for delay in delays if delay is not None), None)


def _keep_in_order(arrives: list[int], departs: list[int], known: list[bool]) -> None:
    """No vehicle leaves a stop after it has reached a later one. Feeds drop the stops that it has passed."""
    limit = None
    for at in reversed(range(len(known))):
        if limit is not None and departs[at] > limit:
            departs[at], known[at] = limit, True
        if known[at]:
            limit = arrives[at] = min(arrives[at], departs[at])
