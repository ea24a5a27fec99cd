"""What the resolvers of spoken values share."""

from collections.abc import Iterator, Sequence
from typing import Any

from callframe.errors import CallframeError

Fields = dict[str, Any]

DOUBTFUL = "doubtful"  # the field of a value that is only the likelier reading of its words


class ImpossibleValue(CallframeError):
    """The caller said something that cannot be. `reason` is a key for the wording; details are attributes."""

    def __init__(self, reason: str, **details: Any) -> None:
        super().__init__(" ".join([reason, *(f"{name}={value}" for name, value in details.items())]))
        self.reason = reason
        self.details = details
        vars(self).update(details)


def spread_choices(mentions: Sequence[Fields]) -> Iterator[Fields]:
    """Makes two mentions of one that holds another under `or`. The second keeps its relation and base."""
    for mention in mentions:
        yield {name: value for name, value in mention.items() if name != "or"}
        if "or" in mention:
            yield {name: mention[name] for name in ("relation", "base") if name in mention} | mention["or"]


def without_repeats(alternatives: Sequence[Fields]) -> list[Fields]:
    return list({repr(alternative): alternative for alternative in alternatives}.values())
