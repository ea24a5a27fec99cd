"""How far a caller has got in proving who they are."""

from dataclasses import dataclass, field
from typing import Literal

from callframe.nbest import Hypothesis
from callframe.slu.identity.records import Heard

ASKS_FACT = "identity"  # `Context.expected` meanwhile, since a column may be named as some slot is

IdentityStep = Literal[
    "begin", "next", "unclear", "why", "mismatch", "again",
    "checking", "identified", "failed", "unavailable", "left",
]  # fmt: skip


@dataclass(frozen=True)
class Identification:
    step: IdentityStep | None = None  # what the line has to say of it
    asking: str | None = None  # the column
    attempt: int = 0  # which try at it this is, from 1
    checks: int = 0  # against the records, so far
    tries: tuple[tuple[Heard, ...], ...] = field(default=(), repr=False)  # for each fact
    question: tuple[Hypothesis, ...] = field(default=(), repr=False)  # what needed the caller's rows
    number: str = field(default="", repr=False)  # the caller ID
