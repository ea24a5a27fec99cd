"""The coffee line, the recorded orders in each condition, and the slots that the line took from one."""

import csv
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from corpora import CORPORA, read_lines

from callframe.audio import mulaw
from callframe.audio.files import read_audio
from callframe.audio.samples import FULL_SCALE, Samples, resample, to_samples
from callframe.dialog.context.state import Context
from callframe.slu.semantics.frames import fills_of

LINE = Path(__file__).parent / "data" / "coffee"
MANIFEST = CORPORA / "speech" / "orders" / "manifest.jsonl"
KITCHEN_NOISE = "kitchen-noise.flac"
KITCHEN_DB = range(6, 25, 3)
LOUDEST_SAMPLES = 2048

Audio = tuple[Samples, int]


@dataclass(frozen=True)
class Order:
    path: Path
    number: int  # its place in the manifest
    slots: dict[str, str]

    @property
    def is_held_out(self) -> bool:
        """Nothing was tuned on this third."""
        return self.number % 3 == 2


def read_orders(manifest: Path = MANIFEST) -> list[Order]:
    lines = enumerate(read_lines(manifest))
    return [Order(manifest.parent / line["audio"], number, line["slots"]) for number, line in lines]


def quiet(order: Order) -> Audio:
    return read_audio(order.path)


def telephone(order: Order) -> Audio:
    return mulaw.decode(mulaw.encode(resample(*quiet(order), 8000))), 8000


def kitchen(order: Order) -> Audio:
    """The clips take the levels of noise in turn. A clip's name chooses its stretch of the noise."""
    speech, rate = quiet(order)
    noise = _kitchen_noise(order.path.parent, rate)
    start = np.random.default_rng(zlib.crc32(order.path.name.encode())).integers(len(noise))
    stretch = noise.take(range(start, start + len(speech)), mode="wrap").astype(float)
    ratio = 10 ** (KITCHEN_DB[order.number % len(KITCHEN_DB)] / 10)
    mixed = speech + stretch * np.sqrt(_loudest(speech.astype(float)) / (ratio * _loudest(stretch)))
    return to_samples(mixed * min(1, (FULL_SCALE - 1) / np.abs(mixed).max())), rate


CONDITIONS: dict[str, Callable[[Order], Audio]] = {"quiet": quiet, "telephone": telephone, "kitchen": kitchen}


def slots_taken(context: Context) -> dict[str, str]:
    """What is on the order, or is being confirmed. Whatever the labels have no slot for makes it differ."""
    fills = (*fills_of(context.pending), *context.topic.fills)
    value = next((fill.value for fill in fills if fill.slot == "items"), None)
    said: dict[str, list[str]] = {}
    for line in value["lines"] if isinstance(value, dict) else ():
        said.setdefault("drink", []).extend([line["item"] or line["part"]] * line["count"])
        for option in line["options"]:
            said.setdefault(_groups()[option], []).append(option)
        for option in line["without"]:
            said.setdefault("without", []).append(option)
    return {slot: " + ".join(values) for slot, values in said.items()}


@cache
def _groups() -> dict[str, str]:
    with (LINE / "options.csv").open(encoding="utf-8") as rows:
        return {row["Option"]: row["Group"] for row in csv.DictReader(rows)}


@cache
def _kitchen_noise(folder: Path, rate: int) -> Samples:
    beside = folder / KITCHEN_NOISE
    return resample(*read_audio(beside if beside.exists() else MANIFEST.parent / KITCHEN_NOISE), rate)


def _loudest(values: np.ndarray) -> float:
    energies = np.cumsum(np.square(np.pad(values, (1, LOUDEST_SAMPLES))))
    return float((energies[LOUDEST_SAMPLES:] - energies[:-LOUDEST_SAMPLES]).max())
