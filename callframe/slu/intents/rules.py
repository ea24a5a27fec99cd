"""`intents.yaml`: written rules that guess an intent before there is any labelled data."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import Field

from callframe.domain.files import KeyPath, Spec, mistake, read_spec
from callframe.domain.folder import Folder
from callframe.slu.intents.prior import END, START, IntentRule, RulePrior

FILE_NAME = "intents.yaml"
GAP = "..."
MAX_EXPANSION_STEPS = 20_000  # for one pattern
MAX_PATTERN_CHARACTERS = 10_000  # with its lists written out

_LIST = re.compile(r"<([^<>\s]+)>")
_INNERMOST_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


class IntentRules(Spec):
    aliases: dict[str, str] = {}  # another name that a labelled file may use for an intent
    no_task: list[str] = Field(min_length=1)  # labels that ask for nothing the line can do
    lists: dict[str, list[str]] = {}
    rules: list[dict[str, list[str]]] = []  # the first that matches decides
    topics: dict[str, list[str]] = {}  # else the first topic in the sentence does
    joiners: list[str] = []  # along with topics that these words join to it
    fallbacks: list[dict[str, list[str]]] = []  # else the first of these that matches


def rule_files(folder: Folder) -> list[Path]:
    return folder.shared_files(FILE_NAME) + folder.spoken_files(FILE_NAME)


def read_rules(folder: Folder) -> IntentRules:
    return read_spec(rule_files(folder), IntentRules)


def read_prior(folder: Folder) -> RulePrior:
    spec = read_rules(folder)
    lists = {name: f"({'|'.join(items)})" for name, items in spec.lists.items()}
    lists |= {"start": START, "end": END}

    def phrases(pattern: str, keys: KeyPath) -> list[str]:
        try:
            return expand(pattern, lists)
        except ValueError as error:
            raise mistake(rule_files(folder), keys, f"{pattern.strip()!r}: {error}") from error

    def ordered(section: str, entries: Sequence[Mapping[str, Sequence[str]]]) -> list[IntentRule]:
        return [
            IntentRule(
                intent, pattern, [phrases(part, (section, place, intent, n)) for part in pattern.split(GAP)]
            )
            for place, entry in enumerate(entries)
            for intent, patterns in entry.items()
            for n, pattern in enumerate(patterns)
        ]

    topics = {
        phrase: intent
        for intent, patterns in spec.topics.items()
        for n, pattern in enumerate(patterns)
        for phrase in phrases(pattern, ("topics", intent, n))
    }
    joiners = [
        phrase for n, pattern in enumerate(spec.joiners) for phrase in phrases(pattern, ("joiners", n))
    ]
    return RulePrior(ordered("rules", spec.rules), topics, joiners, ordered("fallbacks", spec.fallbacks))


def expand(pattern: str, lists: Mapping[str, str]) -> list[str]:
    """Every phrase that `(one|other)`, `[optional]` and `<list>` allow."""
    waiting, seen, phrases = [f"({pattern})"], set[str](), set[str]()
    while waiting:
        text = waiting.pop()
        if len(seen) > MAX_EXPANSION_STEPS or len(text) > MAX_PATTERN_CHARACTERS:
            raise ValueError(f"it allows too many phrases, or a list holds itself; split it with {GAP}")
        if found := _INNERMOST_GROUP.search(text):
            choices = found[1].split("|") if found[2] is None else [*found[2].split("|"), ""]
        elif found := _LIST.search(text):
            if found[1] not in lists:
                raise ValueError(f"there is no list named {found[1]!r}")
            choices = [lists[found[1]]]
        else:
            phrases.add(_checked(text))
            continue
        fresh = {f"{text[: found.start()]}{choice}{text[found.end() :]}" for choice in choices}
        waiting += fresh - seen
        seen |= fresh
    return sorted(phrases)


def _checked(text: str) -> str:
    if stray := re.search(r"[()\[\]|<>]|\.\.\.", text):
        raise ValueError(f"{stray[0]} is out of place")
    if not text.strip():
        raise ValueError("it can match no words at all")
    return " ".join(text.split())
