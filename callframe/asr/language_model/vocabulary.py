"""The words that a Vosk model knows, and how common each is.

Both are inside its `Gr.fst`, whose `ngram` type pynini cannot read, so this follows OpenFst's own layout
(`fst.cc`, `symbol-table.cc`, `ngram-fst.h`).
"""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from callframe.errors import CallframeError

_FST_MAGIC = 2125659606
_HAS_INPUT_SYMBOLS, _HAS_OUTPUT_SYMBOLS = 1, 2
MAX_WORD_BYTES = 10_000


@dataclass(frozen=True)
class AsrVocabulary:
    ids: dict[str, int]
    costs: dict[str, float]  # negative natural log of a word's probability, where the model tells it


def read_vocabulary(graph: Path, word_list: Path) -> AsrVocabulary:
    """As in libvosk, the graph's own output symbols come before `words.txt`."""
    try:
        with graph.open("rb") as file:
            kind, ids = _read_header(file)
            if not ids:
                pairs = map(str.split, word_list.read_text(encoding="utf-8").splitlines())
                ids = {word: int(label) for word, label in filter(None, pairs)}
            costs = _read_unigrams(file, graph.stat().st_size) if kind == "ngram" else {}
    except (OSError, ValueError, struct.error) as error:
        raise CallframeError(f"cannot read the words of {graph}: {error}") from error
    words = {word: label for word, label in ids.items() if label > 0 and not word.startswith(("#", "<", "!"))}
    return AsrVocabulary(words, {word: costs[label] for word, label in words.items() if label in costs})


def _read_header(file: BinaryIO) -> tuple[str, dict[str, int]]:
    if _unpack(file, "<i") != (_FST_MAGIC,):
        raise ValueError("it is not an OpenFst file")
    kind, _arc_type = _read_string(file), _read_string(file)
    _version, flags, *_ = _unpack(file, "<iiQqqq")
    if flags & _HAS_INPUT_SYMBOLS:
        _read_symbols(file)
    return kind, _read_symbols(file) if flags & _HAS_OUTPUT_SYMBOLS else {}


def _read_symbols(file: BinaryIO) -> dict[str, int]:
    _magic, _name = _unpack(file, "<i"), _read_string(file)
    _next_key, size = _unpack(file, "<qq")
    return {_read_string(file): _unpack(file, "<q")[0] for _ in range(size)}


def _read_unigrams(file: BinaryIO, file_size: int) -> dict[int, float]:
    """The arcs of state 0, the empty history. A bitmap has a 0, then a 1 for each of its arcs, then a 0."""
    states, arcs, finals = _unpack(file, "<QQQ")
    if max(states, arcs, finals) > file_size:
        raise ValueError("it is damaged")
    file.seek(_bitmap_bytes(2 * states + 1), 1)
    bitmap = np.frombuffer(file.read(_bitmap_bytes(arcs + states + 1)), np.uint8)
    count = int(np.argmin(np.unpackbits(bitmap, bitorder="little")[1:]))
    file.seek(_bitmap_bytes(states) + 4 * (states + 1), 1)
    labels = _unpack(file, f"<{count}i")
    file.seek(4 * (arcs - count + states + 1 + finals), 1)
    return dict(zip(labels, _unpack(file, f"<{count}f"), strict=True))


def _bitmap_bytes(bits: int) -> int:
    return (bits + 63) // 64 * 8


def _read_string(file: BinaryIO) -> str:
    (length,) = _unpack(file, "<I")
    if length > MAX_WORD_BYTES:
        raise ValueError("it is damaged")
    return file.read(length).decode(errors="replace")


def _unpack(file: BinaryIO, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))
