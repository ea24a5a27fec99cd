"""How many real-time calls a core carries, and at what cost, beside stock Vosk with Piper.

docs/design/benchmarks.md has the method. Part of it can be run alone, or at one load:
`PYTHONPATH=scripts python -m benchmarks.capacity sip --calls 10 --steps 1`.
"""

import argparse
import asyncio
import json
import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from callers import private_network
from corpora import TEST_MODEL

from benchmarks._capacity_servers import BASELINES, Servers, ratio
from benchmarks._capacity_trial import JOIN_SECONDS, STEP_SECONDS, Figures, run_callers

# As multiples of the baseline's calls, or of its first load. A step far past capacity spoils those after it.
FIRST_LOADS, BASELINE_LOAD = {"baseline": 1, "websocket": 5, "sip": 4}, 4
PHASES = (*FIRST_LOADS, "first_calls")
BASELINE_STEP = 1.3  # times as long, since its few calls give few replies to judge
FIRST_CALLS, LIGHT_LOAD = 30, 4


@dataclass(frozen=True)
class Plan:
    phases: Sequence[str] = PHASES
    calls: int | None = None  # to start from, in place of each phase's own
    steps: int = 3
    seconds: float = STEP_SECONDS


def run(test: Path | None, plan: Plan = Plan()) -> Figures:
    servers = Servers(test)
    figures: Figures = {"clips": servers.clips, "model": TEST_MODEL.name, "load_average": os.getloadavg()[0]}
    with private_network():
        for phase in (phase for phase in PHASES if phase in plan.phases):
            print(f"{phase}:", flush=True)
            is_ramp = phase in FIRST_LOADS
            figures[phase] = (
                _ramp(servers, phase, figures, plan) if is_ramp else _first_calls(servers, figures)
            )
    for line in {"websocket", "sip"} & figures.keys() if "baseline" in figures else ():
        for key in ("calls", "cpu_ms_per_question", "cpu_ms_per_new_question"):
            figures[line][f"{key}_over_baseline"] = ratio(figures[line][key], figures["baseline"][key])
    return figures


def _load(name: str, ramps: Figures) -> int:
    """What its ramp carried, or else what to start from."""
    baseline = ramps.get("baseline", {}).get("calls") or BASELINE_LOAD
    return ramps.get(name, {}).get("calls") or round(FIRST_LOADS[name] * baseline)


def _ramp(servers: Servers, name: str, ramps: Figures, plan: Plan) -> Figures:
    seconds = plan.seconds * (BASELINE_STEP if name in BASELINES else 1)
    with servers.trial(name) as trial:
        trial.run(trial.ramp(plan.calls or _load(name, ramps), plan.steps, seconds))
        return trial.summary()


def _first_calls(servers: Servers, ramps: Figures) -> Figures:
    light = dict.fromkeys((*BASELINES, "websocket"), LIGHT_LOAD)
    full = {name: _load(name, ramps) for name in ("baseline", "websocket")}
    return {"light_load": _side_by_side(servers, light), "full_core": _side_by_side(servers, full)}


def _side_by_side(servers: Servers, loads: dict[str, int]) -> Figures:
    """The baselines share one core, and callframe shares the other with the callers."""
    with ExitStack() as stack:
        trials = {
            name: stack.enter_context(
                servers.trial(name, [servers.cores[name not in BASELINES]], one_question=True)
            )
            for name in loads
        }

        async def call_all() -> list[Figures]:
            return await asyncio.gather(
                *(trials[name].first_calls(FIRST_CALLS, loads[name]) for name in loads)
            )

        found = dict(zip(loads, run_callers(call_all()), strict=True))
    ours = found["websocket"]["cpu_ms_per_call"]
    for name in BASELINES.keys() & found.keys():
        found[f"cpu_over_{name}"] = ratio(ours, found[name]["cpu_ms_per_call"])
    print(" ", json.dumps(found), flush=True)
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phases", nargs="+", choices=PHASES)
    parser.add_argument("--calls", type=int, help="the load to start from")
    parser.add_argument("--steps", type=int, default=Plan.steps)
    parser.add_argument("--seconds", type=float, default=Plan.seconds, help=f"of a step; over {JOIN_SECONDS}")
    print(json.dumps(run(None, Plan(**vars(parser.parse_args())))))
