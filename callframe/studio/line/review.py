"""What was understood of a draft's files, as the Line page shows it. It holds no private cell."""

from dataclasses import dataclass, field


@dataclass
class ColumnReview:
    header: str
    kind: str = ""  # of a sheet of slots, its role
    name: str = ""  # what the line calls it
    also: list[str] = field(default_factory=list)
    why_off: str = ""
    is_fixed: bool = False  # nothing that the page can say of it would change who hears it
    is_secret: bool = False


@dataclass
class Sample:
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    kinds: dict[str, str] = field(default_factory=dict)  # by header, in words


@dataclass
class SourceReview:
    file: str
    summary: str = ""
    sample: Sample = field(default_factory=Sample)
    notes: list[str] = field(default_factory=list)


@dataclass
class TableReview(SourceReview):
    audience: str = ""  # nobody, anyone, own (each caller their own rows) or slots; empty if it was not read
    why_closed: str = ""
    noun: str = ""
    name_column: str = ""
    columns: list[ColumnReview] = field(default_factory=list)
    pairs: list[str] = field(default_factory=list)  # the tables whose rows it pairs, if it does no more
    facts: list[str] = field(default_factory=list)  # what callers could prove who they are by

    @property
    def heard(self) -> list[str]:
        return [one.header for one in self.columns if not one.why_off]


@dataclass
class Review:
    tables: dict[str, TableReview] = field(default_factory=dict)
    faq: SourceReview | None = None
    feed: SourceReview | None = None
    answers: list[str] = field(default_factory=list)  # the FAQ's
    mistakes: list[str] = field(default_factory=list)
    has_nothing_to_say: bool = False

    @property
    def is_ready(self) -> bool:
        return not self.mistakes and not self.has_nothing_to_say
