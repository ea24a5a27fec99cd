"""The one record of a turn. The store keeps it, the page shows it, `batch` prints it, learning reads it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from callframe.nbest import Hypothesis

Row = dict[str, Any]
TurnRecord = Mapping[str, Any]  # a turn as JSON, as the store keeps it
HEARD = ("transcript", "intents", "slots", "confidence", "reliability", "hypotheses", "readings", "masked")


class DeferredTable(Sequence[dict[str, str]]):
    """The table of a call with no screen. It is worded only if it is read, as by a wizard's console."""

    def __init__(self, word: Callable[[], list[dict[str, str]]]) -> None:
        self._word = word

    @cached_property
    def _rows(self) -> list[dict[str, str]]:
        return self._word()

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)


@dataclass(frozen=True)
class Turn:
    act: str
    reply: str
    transcript: str = ""
    intents: list[str] = field(default_factory=list)
    slots: dict[str, Any] = field(default_factory=dict)
    confidence: float = 1.0
    reliability: int = 1  # 1 is the surest, 4 the least sure
    hypotheses: list[Hypothesis] = field(default_factory=list)
    readings: list[dict[str, Any]] = field(default_factory=list)  # best first: text, posterior, frames
    opinion: dict[str, str] | None = None  # if a second one was wanted: why, the outcome, and what it said
    rules: list[str] = field(default_factory=list)  # the dialog rules that fired; the last chose the act
    state: dict[str, Any] = field(default_factory=dict)
    sql: str | None = None
    params: dict[str, Any] | None = None
    rows: Sequence[Row] | None = None  # a list, unless it is long: then the rest is fetched if it is read
    table: Sequence[dict[str, str]] = field(default_factory=list)  # the first rows for the eye, by heading
    table_length: int = 0  # how many rows the table has before it is cut; `rows` may repeat one
    picks: list[str] = field(default_factory=list)  # for each row of the table, any words that choose it
    masked: bool = False  # digits that may be part of a card number are left out, and its audio must be too
    written: str = ""  # the reply for the eye, where that differs from how it is said
    unfinished: bool = False  # the words dangle ("from Boston to"), so the caller is likely to go on
    needs_store: bool = False  # it books, finds or cancels, so its real reply comes from `Agent.settle`
    keys_wanted: int | None = 1  # how many keys answer it; None is any number, ended by the hash key
    slow: bool = False  # the caller asked for slower speech
    ends_call: bool = False
    transfers: bool = False  # the call goes to a person
    department: str = ""  # of that person, if it has a name
    timings: dict[str, float] = field(default_factory=dict)  # milliseconds by stage
    times: dict[str, float] = field(default_factory=dict)  # in the call: asked, asked_until, replied (s)
    wizard: dict[str, str] | None = None  # name, mode, paraphrase, and the system's own act and reply
    events: tuple[str, ...] = ()  # what the dialog answered, whatever a domain calls its rules; not stored

    @property
    def said(self) -> str:
        """The caller's words as they were heard or typed. `transcript` is those of the best reading."""
        return self.hypotheses[0].text if self.hypotheses else self.transcript

    @property
    def shown(self) -> str:
        """The reply as a screen shows it."""
        return self.written or self.reply

    @property
    def hides_card(self) -> bool:
        """The caller gave a card number, which nobody is to see, hear or keep."""
        return "card" in self.events

    def to_json(self, most_rows: int | None = None) -> dict[str, Any]:
        record = {item.name: getattr(self, item.name) for item in fields(self) if item.name != "events"}
        record["rows"] = None if self.rows is None else list(self.rows[:most_rows])
        record["table"] = [] if isinstance(self.table, DeferredTable) else self.table
        # Not `asdict`, whose deep copies take a fifth as long as the turn itself.
        heard = [
            vars(one) | {"words": tuple(vars(word).copy() for word in one.words)} for one in self.hypotheses
        ]
        return record | {"hypotheses": heard}
