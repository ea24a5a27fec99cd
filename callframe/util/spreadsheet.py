"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

# A spreadsheet runs a cell that starts so. Marking those that already have the mark makes it reversible.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def write_rows(rows: Iterable[Iterable[object]], file: TextIO) -> None:
    file.write("\ufeff")  # without which Excel does not read UTF-8
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_marked, row) for row in rows)


def _marked(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
