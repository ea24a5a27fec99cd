"""What a second core adds, and how a full server treats more callers, by the method of `capacity`."""

import statistics
from pathlib import Path

from callers import private_network

from benchmarks._capacity_servers import Servers, ratio
from benchmarks._capacity_trial import STEP_SECONDS, Figures, Step, Trial

FIRST_LOAD, STEPS = 12, 3
WORKERS_START = 1.5  # times the calls of one core
ADMITTED_SHARE = 0.8  # of the capacity, as an operator is told to set it


def run(test: Path | None) -> Figures:
    servers = Servers(test)
    with private_network():
        with servers.trial("websocket") as trial:
            trial.run(trial.ramp(FIRST_LOAD, STEPS + 2, STEP_SECONDS))
            one = trial.summary()
        calls = one["calls"] or 1
        return {
            "websocket": one,
            "workers": _two_workers(servers, calls),
            "overload": _overload(servers, calls),
        }


def _two_workers(servers: Servers, one_core: int) -> Figures:
    """The callers share the two cores, so the calls are scaled up by the share that they leave."""
    with servers.trial("websocket", servers.cores) as trial:
        trial.run(trial.ramp(round(WORKERS_START * one_core), STEPS, STEP_SECONDS))
        found = trial.summary()
    net = found["calls"] * 2 / (2 - found["at_capacity"]["generator_cores"])
    return found | {
        "over_one_core": ratio(found["calls"], one_core),
        "net_over_one_core": ratio(net, one_core),
    }


def _overload(servers: Servers, capacity: int) -> Figures:
    """Twice as many callers as a core can carry. Those who are refused ring again."""
    admitted = round(ADMITTED_SHARE * capacity) or 1

    async def fill_and_overfill(trial: Trial) -> Step:
        await trial.step(admitted, STEP_SECONDS)
        return await trial.step(2 * capacity, STEP_SECONDS)

    with servers.trial("websocket", max_calls=admitted) as trial:
        step = trial.run(fill_and_overfill(trial))
        busy = [round(1000 * seconds) for seconds in trial.refusals(step)] or [None]
        return trial.service(step) | {
            "max_calls": admitted,
            "just_full": trial.service(trial.steps[0]),
            "callers": step.calls,
            "busy_median_ms": statistics.median_low(busy),
            "busy_max_ms": max(busy),
        }
