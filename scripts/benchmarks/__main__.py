"""Runs one benchmark and prints its figures last, as one line of JSON."""

import argparse
import importlib
import json
import sys
from pathlib import Path

from callframe.errors import CallframeError

names = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("name", choices=names)
parser.add_argument("--test", type=Path, metavar="FILE", help="score this file, not the development data")
arguments = parser.parse_args()
try:
    print(json.dumps(importlib.import_module(f"benchmarks.{arguments.name}").run(arguments.test)))
except (CallframeError, FileNotFoundError) as error:
    sys.exit(f"scripts/bench: {error}")
