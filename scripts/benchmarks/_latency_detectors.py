"""Pipecat's detectors on the paused clips, and the plot that sets them beside the calls."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks._latency_calls import NO_REPLY_SECONDS, Result
from benchmarks._latency_clips import Clip
from callframe.errors import CallframeError
from callframe.util.cache import cached_folder, content_key

PIPECAT = "pipecat-ai==1.15.0"


def pipecat_python() -> Path:
    """An environment of its own in the cache, since Pipecat pins packages that callframe uses too."""

    def install(folder: Path) -> None:
        print(f"Installing {PIPECAT} for this benchmark...", file=sys.stderr)
        pip = [folder / "bin" / "python", "-m", "pip", "install", "-qq", "--no-compile", PIPECAT]
        if any(subprocess.run(step).returncode for step in ([sys.executable, "-m", "venv", folder], pip)):
            raise CallframeError(f"cannot install {PIPECAT}")

    return cached_folder("pipecat", content_key(PIPECAT, sys.version), install) / "bin" / "python"


def run_pipecat(python: Path, clips: Sequence[Clip], work: float, folder: Path) -> dict[str, list[Result]]:
    """A detector makes no reply, so one is taken to start `work` seconds after it ends a turn.

    The reply is taken to be dropped if the caller has gone on by then.
    """
    np.savez(folder / "clips.npz", *(clip.samples for clip in clips))
    command = [python, "-I", Path(__file__).with_name("_latency_pipecat.py"), folder / "clips.npz"]
    quiet = os.environ | {"LOGURU_LEVEL": "WARNING"}
    found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, env=quiet).stdout)

    def result(clip: Clip, ends: list[float]) -> Result:
        delay = next((end + work - clip.end for end in ends if end > clip.end), NO_REPLY_SECONDS)
        early = [end + work for end in ends if clip.pause.start < end and end + work < clip.pause.end]
        return Result(clip, delay, early, None, {})

    return {
        name: [result(clip, ends[name]) for clip, ends in zip(clips, found, strict=True)] for name in found[0]
    }


def plot(systems: Mapping[str, Mapping[str, float]], target: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4.2), layout="constrained")
    panels = {"talked_over_unfinished": "Pauses after plainly unfinished words", "talked_over": "All pauses"}
    marks = {
        "callframe": ("callframe", "o", "#0b7a62"),
        "baseline": ("Stock Vosk and Piper", "s", "#b3412c"),
        "smart turn": ("Pipecat: Silero and Smart Turn", "D", "#3b5bb5"),
    }
    silero = {name.split()[1]: found for name, found in systems.items() if name not in marks}
    for axes, (key, title) in zip(figure.subplots(1, 2, sharey=True), panels.items(), strict=True):
        points = [(found["median_ms"], 100 * found[key]) for found in silero.values()]
        axes.plot(*zip(*points, strict=True), ".-", color="#8a94a6", label="Pipecat: Silero, by stop_secs")
        for seconds, point in zip(silero, points, strict=True):
            axes.annotate(seconds, point, (4, 4), textcoords="offset points", color="#6a7486", size=8)
        for name, (label, marker, colour) in marks.items():
            found = systems[name]
            point = found["median_ms"], 100 * found[key]
            axes.plot(*point, marker, color=colour, markersize=8, label=label, clip_on=False, zorder=3)
        axes.set(title=title, xlabel="Median delay to the reply (ms)", xlim=(0, None), ylim=(0, 100))
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("Callers cut off (%)")
    figure.axes[1].legend(fontsize=9)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "callframe"}):
        figure.savefig(target, metadata={"Date": None})
