"""Applies the written rules to a sentence, in time linear in its length."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

START, END = "^", "^^"  # stand before the first word and after the last

WordRange = tuple[int, int]


@dataclass(frozen=True)
class IntentRule:
    intent: str
    pattern: str
    parts: list[list[str]]  # one phrase of each part must be said, in this order


@dataclass(frozen=True)
class TopicMatch:
    intent: str
    start: int
    end: int


@dataclass(frozen=True)
class RuleGuess:
    intents: tuple[str, ...]
    rule: IntentRule | None  # None when the topics decided, or nothing did
    topics: tuple[TopicMatch, ...]


@dataclass
class RulePrior:
    rules: list[IntentRule] = field(default_factory=list)
    topics: dict[str, str] = field(default_factory=dict)  # phrase to intent
    joiners: list[str] = field(default_factory=list)
    fallbacks: list[IntentRule] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._ordered = self.rules + self.fallbacks
        self._parts_of: dict[str, list[tuple[int, int]]] = {phrase: [] for phrase in self.topics}
        for number, rule in enumerate(self._ordered):
            for part, phrases in enumerate(rule.parts):
                for phrase in phrases:
                    self._parts_of.setdefault(phrase, []).append((number, part))
        self._beginnings: set[str] = set()
        for phrase in self._parts_of:
            while (phrase := phrase.rpartition(" ")[0]) and phrase not in self._beginnings:
                self._beginnings.add(phrase)

    @property
    def intents(self) -> set[str]:
        return {*self.topics.values(), *(rule.intent for rule in self._ordered)}

    def guess(self, words: Sequence[str]) -> RuleGuess:
        """`words` run from START to END."""
        found = list(self._phrases(words))
        topics = self._topics(found)
        number = self._first_rule(found)
        if number is not None and (number < len(self.rules) or not topics):
            return RuleGuess((self._ordered[number].intent,), self._ordered[number], topics)
        asked = list(topics[:1])
        for topic in topics[1:]:
            if " ".join(words[asked[-1].end : topic.start]) in self.joiners:
                asked.append(topic)
        return RuleGuess(tuple(dict.fromkeys(topic.intent for topic in asked)), None, topics)

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "RulePrior":
        rules, fallbacks = ([IntentRule(**rule) for rule in record[key]] for key in ("rules", "fallbacks"))
        return cls(rules, record["topics"], record["joiners"], fallbacks)

    def _phrases(self, words: Sequence[str]) -> Iterator[tuple[str, WordRange]]:
        for start, phrase in enumerate(words):
            for end in range(start + 1, len(words) + 1):
                if phrase in self._parts_of:
                    yield phrase, (start, end)
                if end == len(words) or phrase not in self._beginnings:
                    break
                phrase = f"{phrase} {words[end]}"

    def _topics(self, found: list[tuple[str, WordRange]]) -> tuple[TopicMatch, ...]:
        """Longest matches from left to right, so that a compound can mean something other than its parts."""
        topics: list[TopicMatch] = []
        for phrase, (start, end) in found:
            if phrase in self.topics:
                if topics and topics[-1].start == start:
                    topics.pop()
                if not topics or topics[-1].end <= start:
                    topics.append(TopicMatch(self.topics[phrase], start, end))
        return tuple(topics)

    def _first_rule(self, found: list[tuple[str, WordRange]]) -> int | None:
        places: dict[tuple[int, int], list[WordRange]] = defaultdict(list)
        for phrase, place in found:
            for part in self._parts_of[phrase]:
                places[part].append(place)
        for number in sorted(number for number, part in places if part == 0):
            reached = 0
            for index in range(len(self._ordered[number].parts)):
                ends = [end for start, end in places.get((number, index), ()) if start >= reached]
                if not ends:
                    break
                reached = min(ends)
            else:
                return number
        return None
