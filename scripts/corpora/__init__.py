"""Readers of the outside corpora that benchmarks and tests use. None of them ships with callframe."""

import gzip
import json
import os
from pathlib import Path
from typing import Any

CORPORA = Path(os.environ.get("CALLFRAME_CORPORA") or Path(__file__).resolve().parents[3] / "shared")
ATIS_DATABASE = CORPORA / "atis" / "atis.sqlite"
TEST_MODEL = Path(os.environ.get("CALLFRAME_MODEL") or CORPORA / "vosk-model-test-en")


def read_lines(path: Path) -> list[dict[str, Any]]:
    """The objects of a JSON Lines file, compressed or not."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]
