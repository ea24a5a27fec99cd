"""Whether confidence carries over to another speech model: the kitchen orders, heard by Vosk alone.

`own` is the model as it is. `surer` is a copy with its acoustic scores further apart, as those of an
overconfident network are. Each is tried with calibration and without.
"""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from corpora import TEST_MODEL

from benchmarks._coffee import LINE, MANIFEST, read_orders
from benchmarks._marks import share
from benchmarks.orders import Result, hear
from callframe.asr.vosk.model import find_model
from callframe.settings import Engine, Settings

SURER = 1.6
BINS = 5


def run(test: Path | None) -> dict[str, Any]:
    orders = read_orders(test or MANIFEST)
    figures: dict[str, Any] = {"clips": len(orders), "model": TEST_MODEL.name}
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(shutil.copytree(LINE, Path(scratch, "line")))
        (plain / "en" / "language.yaml").write_text('calibration: ""\n', encoding="utf-8")
        for name, model in {"own": TEST_MODEL, "surer": _surer(Path(scratch, "model"))}.items():
            for state, line in {"uncalibrated": plain, "calibrated": LINE}.items():
                own = _figures(
                    hear(Settings(domain=str(line), model=model, engine=Engine.VOSK), orders, ["kitchen"])
                )
                print(f"{name}, {state}:", own, flush=True)
                figures |= {f"{name}_{state}_{key}": figure for key, figure in own.items()}
    return figures


def _surer(copy: Path) -> Path:
    find_model(TEST_MODEL).link_into(copy, None)
    with (copy / "conf" / "model.conf").open("a", encoding="utf-8") as options:
        options.write(f"--acoustic-scale={SURER}\n")
    return copy


def _figures(results: list[Result]) -> dict[str, Any]:
    confidence = np.array([one.confidence for one in results])
    excess = confidence - [one.is_right for one in results]
    by_bin = np.bincount(np.minimum(confidence * BINS, BINS - 1).astype(int), excess)
    return {
        "right": share([one.is_right for one in results]),
        "right_at_once": share([one.is_right and one.act != "confirm" for one in results]),
        "wrong_unconfirmed": share([one.is_wrong_and_unconfirmed for one in results]),
        "calibration_error": round(float(np.abs(by_bin).sum()) / len(results), 3),
        "brier": round(float(np.square(excess).mean()), 3),
    }
