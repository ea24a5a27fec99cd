"""What an utterance's labels come to: which one holds, and whether people agree."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import pairwise
from typing import Any

from callframe.db.store.core import utc_now
from callframe.errors import CallframeError
from callframe.util.decoding import plain_characters

MAX_TEXT_CHARACTERS = 5_000  # what training takes
MAX_INTENT_CHARACTERS = 400  # of one label's intents together, which an index has to hold
MAX_AUTHOR_CHARACTERS = 100
MAX_LABELS_OF_ONE = 200  # utterance, with revisions

_UNWRITABLE = re.compile("[\x80-\x9f\ud800-\udfff\ufffe\uffff]")  # in UTF-8 or in YAML
_TAG = re.compile(r"O|[BI]-\S{1,100}")
_INTENT = re.compile(r"(?![\['\".\]])(?:[^()+#,;|]|\([^()]*\))++(?<![\['\".\]])")


class LabelState(StrEnum):
    OPEN = "open"
    LABELLED = "labelled"
    VERIFIED = "verified"
    DISPUTED = "disputed"


def timestamp(moment: datetime | None = None) -> str:
    """Of a time in UTC, or of now."""
    return (moment or utc_now()).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def plain_text(text: str) -> str:
    """On one line, and in the form in which it comes back from any kind of file."""
    return " ".join(
        filter(None, (plain_characters(_UNWRITABLE.sub("", word)).strip() for word in text.split()))
    )


def intent_name(typed: str) -> str:
    """Refuses a name that a labelled file could not hold."""
    name = plain_text(unicodedata.normalize("NFKC", plain_text(typed)))
    if not _INTENT.fullmatch(name):
        raise CallframeError(
            f"{typed[:60]!r} cannot name an intent: pair its brackets, use none of + # , ; | outside them, "
            "and put no quotation mark, square bracket or full stop at either end"
        )
    return name


@dataclass(frozen=True)
class Label:
    author: str
    text: str
    intents: tuple[str, ...]
    tags: tuple[str, ...] | None = None  # IOB, one for each space-separated word
    by_wizard: bool = False  # the caller's words as recognised, with the intents of a paraphrase
    at: str = field(default_factory=timestamp)
    paraphrase: str | None = None

    def checked(self) -> "Label":
        """For one that comes from a page or a file."""
        for name, size, limit in (
            ("text", len(self.text), MAX_TEXT_CHARACTERS),
            ("paraphrase", len(self.paraphrase or ""), MAX_TEXT_CHARACTERS),
            ("list of intents", sum(map(len, self.intents)), MAX_INTENT_CHARACTERS),
            ("author's name", len(self.author), MAX_AUTHOR_CHARACTERS),
        ):
            if size > limit:
                raise CallframeError(f"the {name} is over the limit of {limit:,} characters")
        words = list(map(plain_text, self.text.split()))
        if not any(words) or not self.intents or not plain_text(self.author):
            raise CallframeError("a label needs words, an intent and an author")
        tags = self.tags and tuple(map(plain_text, self.tags))
        if tags and (len(tags) != len(words) or not all(map(_TAG.fullmatch, tags))):
            raise CallframeError("each word needs one tag: O, B-label or I-label, of at most 100 characters")
        return replace(
            self,
            author=plain_text(self.author),
            paraphrase=plain_text(self.paraphrase or "") or None,
            text=" ".join(filter(None, words)),
            intents=tuple(dict.fromkeys(map(intent_name, self.intents))),
            tags=tuple(tag for tag, word in zip(tags, words, strict=True) if word) if tags else None,
        )

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Label":
        intents, tags = tuple(record["intents"]), tuple(record["tags"] or ()) or None
        return cls(**dict[str, Any](record, intents=intents, tags=tags))

    @property
    def person(self) -> str:
        return person_of(self.author)

    @property
    def intents_key(self) -> str:
        return json.dumps(sorted(self.intents), ensure_ascii=False)

    def agrees_with(self, other: "Label") -> bool:
        """On intents, and on slots if both marked them. Other words of the transcript may differ."""
        same_slots = self.tags is None or other.tags is None or self._slots == other._slots
        return set(self.intents) == set(other.intents) and same_slots

    def repeats(self, other: "Label") -> bool:
        return (self.text, set(self.intents), self.tags) == (other.text, set(other.intents), other.tags)

    @property
    def _slots(self) -> list[tuple[str, str]]:
        tagged = zip(self.tags or (), self.text.casefold().split(), strict=False)
        return [(tag, word) for tag, word in tagged if tag != "O"]


@dataclass(frozen=True)
class Consensus:
    state: LabelState
    label: Label | None  # the one that holds; in a dispute, the latest
    backers: tuple[str, ...]  # the authors who agree with it, the earliest first


def person_of(author: str) -> str:
    return plain_text(author).casefold()


def latest_by_person(history: Sequence[Label]) -> list[Label]:
    """Each person's latest label, the oldest first."""
    places = {label.person: place for place, label in enumerate(history)}
    return [history[place] for place in sorted(places.values())]


def consensus(history: Sequence[Label]) -> Consensus:
    """A label holds if more people give it than any other. A wizard's counts only for one, never against."""
    votes = latest_by_person(history)
    if not votes:
        return Consensus(LabelState.OPEN, None, ())
    contenders = [label for label in votes if not label.by_wizard] or votes
    backing = [(label, [other for other in votes if other.agrees_with(label)]) for label in contenders]
    best, backers = max(reversed(backing), key=lambda entry: (len(entry[1]), entry[0].tags is not None))
    if any(len(own) == len(backers) and not label.agrees_with(best) for label, own in backing):
        return Consensus(LabelState.DISPUTED, votes[-1], ())
    state = LabelState.VERIFIED if backers[1:] else LabelState.LABELLED
    return Consensus(state, best, tuple(label.author for label in backers))


def second_opinion(history: Sequence[Label]) -> tuple[Label, Label] | None:
    """The first label by a second person, after the one that it judged. Agreement is measured on these."""
    for judged, label in pairwise(history):
        if label.person != judged.person:
            return judged, label
    return None
