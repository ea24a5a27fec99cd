"""What a case has claimed, and the cues that change its meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

from callframe.domain.spans import Value
from callframe.slu.semantics.frames import Standing

AND, OR, NOT, RELATION, BOUND = "and", "or", "not", "relation", "bound"
MAYBE_NOT = "not?"  # a case's constant: the "no" before the value excludes it, unless it answers the line
OPPOSITES = {"over": "at_most", "at_most": "over", "under": "at_least", "at_least": "under"}


@dataclass
class Mention:
    """One stretch of words that a case has claimed."""

    slot: str
    kind: str
    value: Value
    position: int
    words: str
    rule: str
    joined_by: str | None = None
    relation: str = "is"
    negated: bool = False
    guessed: bool = False  # no marker said which slot it is for
    after_no: bool = False  # it is negated by a "no" that may have been an answer
    standing: Standing = "firm"
    rivals: tuple[
        tuple[str, str, Value], ...
    ] = ()  # other slots that fit as well, each with a kind and value


def joined_words(mentions: Sequence[Mention]) -> str:
    return " ".join(mention.words for mention in mentions)
