"""`talk.yaml`: the phrases that mark out talk, and examples of what it means."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from callframe.domain.files import Spec, mistake, read_spec
from callframe.domain.folder import Folder
from callframe.domain.spans import Words

FILE_NAME = "talk.yaml"
MAX_GAP_WORDS = 12
MAX_PATTERN_CHARACTERS = 50_000  # with its lists written out

Meaning = Literal["aside", "complaint", "story", "name", "wanted"]

_PIECE = re.compile(r"<[^<>\s]+>|\.\.\.|[()\[\]|_<>]|[^()\[\]|_<>.]+|\.")
_SYMBOLS = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "_": r"\S+ ",
    "...": rf"(?:\S+ ){{0,{MAX_GAP_WORDS}}}?",
    "<start>": "^",
    "<end>": "$",
}


class TalkFile(Spec):
    lists: dict[str, list[str]] = {}
    may_be_values: list[str] = []  # lists that no pattern matches where a kind of name has two of their words
    # Where clauses begin and end.
    interjections: list[str] = []  # each is a clause of its own
    requests: list[str] = []  # a clause begins with each
    orders: list[str] = []  # and with each of these, which a name may come before
    openers: list[str] = []  # and with each of these,
    unbroken: list[str] = []  # unless that is inside one of these
    # Words that say nothing, even in the middle of a request.
    courtesies: list[str] = []
    padding: list[str] = []  # unlike a courtesy, it spoils the yes to a read-back
    idioms: list[str] = []  # padding that, like a courtesy, outranks a column's cue
    # What a clause is.
    aside: list[str] = []  # said to someone else, or about an interruption
    complaint: list[str] = []
    story: list[str] = []  # the caller's circumstances
    statements: list[str] = []  # it may be talk, if that is what it means
    narratives: list[str] = []  # it is talk, unless it seems to mean a condition
    wishes: list[str] = []  # it is talk only if that is beyond doubt
    conditions: list[str] = []  # it is never talk
    examples: dict[Meaning, list[str]] = {}  # several to a line, with | between


def talk_files(folder: Folder) -> list[Path]:
    return folder.spoken_files(FILE_NAME)


class TalkPhrases:
    """The file's patterns, compiled. `normalise` writes their words as a caller's are written.

    `names` has the words of each kind of name in the data.
    """

    def __init__(
        self, folder: Folder, normalise: Callable[[str], Words], names: Sequence[set[str]] = ()
    ) -> None:
        paths = talk_files(folder)
        spec = read_spec(paths, TalkFile)
        self._normalise, self._lists = normalise, spec.lists
        self._written: dict[str, str | None] = {}
        self._patterns: dict[str, list[re.Pattern[str]]] = {}
        for name in spec.may_be_values:
            words = {word.strip() for line in spec.lists.get(name, ()) for word in line.split("|")}
            if any(len(words & own) > 1 for own in names):
                self._written[name] = "(?!)"
        sections: Mapping[str, list[str]] = spec.model_dump(exclude={"lists", "may_be_values", "examples"})
        for section, patterns in sections.items():
            self._patterns[section] = []
            for index, pattern in enumerate(patterns):
                try:
                    self._patterns[section].append(re.compile(f"(?<![^ ])(?:{self._regex(pattern)})"))
                except (ValueError, re.error) as error:
                    problem = "its brackets do not match" if isinstance(error, re.error) else error
                    raise mistake(paths, [section, index], f"{pattern!r}: {problem}") from error

    def find(self, section: str, words: Sequence[str]) -> list[range]:
        """The places of the words in each match."""
        text = "".join(f"{word} " for word in words)
        return [
            range(text.count(" ", 0, found.start()), text.count(" ", 0, found.end()))
            for pattern in self._patterns[section]
            for found in pattern.finditer(text)
            if found[0]
        ]

    def _regex(self, pattern: str) -> str:
        regex = "".join(self._piece(piece) for piece in _PIECE.findall(pattern))
        if len(regex) > MAX_PATTERN_CHARACTERS:
            raise ValueError(f"with its lists written out, it is over {MAX_PATTERN_CHARACTERS:,} characters")
        return regex

    def _piece(self, piece: str) -> str:
        if piece in _SYMBOLS:
            return _SYMBOLS[piece]
        if piece in ("<", ">"):
            raise ValueError(f"{piece} is out of place")
        if piece.startswith("<"):
            return self._list(piece[1:-1])
        return "".join(f"{re.escape(word)} " for word in self._normalise(piece)) if piece.strip() else ""

    def _list(self, name: str) -> str:
        if name not in self._lists:
            raise ValueError(f"there is no list named {name!r}")
        if name not in self._written:
            self._written[name] = None
            self._written[name] = f"(?:{'|'.join(map(self._regex, self._lists[name]))})"
        if (regex := self._written[name]) is None:
            raise ValueError(f"the list {name!r} holds itself")
        return regex
