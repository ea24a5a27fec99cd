"""A turn has two sides, the caller's and the line's. Each is replaced whole, or a screen would mix them."""

from dataclasses import replace

from callframe.turn import Turn

_OF_THE_CALLER = ("transcript", "hypotheses", "opinion", "confidence", "reliability", "timings", "masked")
_OF_THE_LINE = (
    *("act", "reply", "written", "state", "sql", "params", "rows", "table", "table_length", "picks"),
    *("needs_store", "keys_wanted", "ends_call", "transfers", "department"),
)


def with_words_of(turn: Turn, other: Turn) -> Turn:
    return replace(turn, **{name: getattr(other, name) for name in _OF_THE_CALLER})


def with_reply_of(turn: Turn, other: Turn) -> Turn:
    return replace(turn, **{name: getattr(other, name) for name in _OF_THE_LINE})
