"""What a rule can do to the context. Rules name these under `do`."""

from callframe.dialog.rules.effects import (
    booking,
    control,
    diary,
    doubt,
    faq,
    fitting,
    onward,
    own_rows,
    request,
    tables,
    travel,
)
from callframe.dialog.rules.effects.registry import EFFECTS, change

__all__ = [
    "EFFECTS",
    "booking",
    "change",
    "control",
    "diary",
    "doubt",
    "faq",
    "fitting",
    "onward",
    "own_rows",
    "request",
    "tables",
    "travel",
]
