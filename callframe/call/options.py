"""Who is calling, and how this one call is to be handled."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from callframe.settings import Answerer


@dataclass(frozen=True)
class CallOptions:
    caller: str | None = None  # a telephone number, a SIP address or a participant
    condition: str | None = None  # of a study
    task: str | None = None
    prompts: Mapping[str, str] = field(default_factory=dict)  # in place of the domain's, by name
    answer: Answerer | None = None  # None is the server's setting
    may_record: bool = True  # if recording is on
