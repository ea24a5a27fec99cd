"""Hints at a spelling: "Smyth with a y", "with two Ls", "with a K, not a C"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import Template

from callframe.domain.text.tokeniser import fold
from callframe.slu.dictation.text import WrittenText
from callframe.slu.dictation.vocabulary import DictationVocabulary, one_of, phrase_at

_LETTER_FIELDS = ("add", "drop", "twice", "once", "capital")


@dataclass(frozen=True)
class Hint:
    """The named groups of a pattern under `hints`."""

    add: str = ""
    drop: str = ""
    twice: str = ""
    once: str = ""
    capital: str = ""
    mark: str = ""
    unmark: str = ""
    first: str = ""  # these five are set or not
    replaces: str = ""  # the first or last letter is another
    last: str = ""
    accent: str = ""
    joined: str = ""


class Hints:
    def __init__(self, vocabulary: DictationVocabulary) -> None:
        self._words = vocabulary
        self._names = vocabulary.letters | vocabulary.sound_alikes
        self._letter = re.compile(rf"(?:{one_of(self._names).pattern})\b|[^\W\d]")
        parts = {"letter": f"(?:{self._letter.pattern})", "mark": f"(?:{one_of(vocabulary.marks).pattern})"}
        for name, part in vocabulary.hint_parts.items():
            parts[name] = f"(?:{Template(part).substitute(parts)})"
        self._patterns = [re.compile(Template(hint).substitute(parts)) for hint in vocabulary.hints]

    def read(self, text: WrittenText, start: int) -> tuple[int, Hint] | None:
        found = filter(None, (phrase_at(pattern, text.keys, start) for pattern in self._patterns))
        longest = max(found, key=lambda phrase: phrase[0], default=None)
        if longest is None:
            return None
        fields = {name: said for name, said in longest[1].groupdict().items() if said}
        for name, said in fields.items():
            if name in _LETTER_FIELDS:
                fields[name] = "".join(self._names.get(part, part) for part in self._letter.findall(said))
            elif name in ("mark", "unmark"):
                fields[name] = self._words.marks[said]
        return longest[0], Hint(**fields)

    def applied(self, name: str, hint: Hint) -> str | None:
        """The name as the hint would have it. None if it leaves a choice."""
        if hint.mark or hint.unmark or hint.joined:
            return self._with_marks(name, hint)
        if hint.accent:
            return name if fold(name) != name.lower() else None
        if hint.replaces:
            return name[:-1] + hint.add if hint.last else hint.add.upper() + name[1:]
        *first_names, last = name.split(" ")
        if (changed := self._with_letters(last, hint)) is not None:
            return " ".join([*first_names, changed])
        return self._with_letters(name, hint) if first_names else None

    def _with_marks(self, name: str, hint: Hint) -> str | None:
        if not hint.mark:
            return re.sub("[ -]" if hint.joined else hint.unmark, " " if hint.unmark == "-" else "", name)
        if hint.mark in name:
            return name
        if hint.mark == "'":
            *first_names, last = re.sub(r"\b(\w) (?=\w+$)", r"\1", name).split(" ")
            return " ".join([*first_names, f"{last[0]}'{last[1:].capitalize()}"])
        return hint.mark.join(parts) if len(parts := re.split("[ -]", name)) == 2 else None

    def _with_letters(self, name: str, hint: Hint) -> str | None:
        if hint.capital:
            inner = _edits(name, {re.compile(f"(?<=.){hint.capital}(?=.)"): hint.capital.upper()})
            return name if hint.capital.upper() in name else _only(inner)
        if letter := hint.twice or hint.once:
            if (2 * letter in fold(name)) == bool(hint.twice):
                return name if letter in fold(name) else None
            wrong, right = (letter, 2 * letter) if hint.twice else (2 * letter, letter)
            return _only(_edits(name, {re.compile(f"(?<=.){wrong}"): right}))
        start, end = "^" if hint.first else "", "$" if hint.last else ""
        there = bool(hint.add) and any(
            re.search(start + hint.add + end, form) for form in (name.lower(), fold(name))
        )
        if hint.drop:
            edits = _edits(name, {re.compile(start + hint.drop + end): hint.add})
            if not edits:
                return name if there or not hint.add else None
            return name if there and hint.drop not in hint.add and len(edits) > 1 else _only(edits)
        if there:
            further = {} if start or end else self._words.further_respellings.get(hint.add, {})
            return _only(_edits(name, further)) or name
        plain = {re.compile(fold(hint.add)): hint.add} if fold(hint.add) != hint.add else {}
        edits = _edits(name, self._words.respellings.get(hint.add, plain))
        edits = {edit for edit in edits if re.search(start + hint.add + end, edit.lower())}
        return _only(edits) or (name + hint.add if end and not edits and len(hint.add) == 1 else None)


def _edits(name: str, rules: Mapping[re.Pattern[str], str]) -> set[str]:
    """Each name that one of the rules makes, in one place."""
    lower = "".join(char.lower()[0] for char in name)
    return {
        name[: found.start()]
        + (new.capitalize() if name[found.start() :][:1].isupper() else new)
        + name[found.end() :]
        for pattern, new in rules.items()
        for found in pattern.finditer(lower)
    } - {""}


def _only(names: set[str]) -> str | None:
    return next(iter(names)) if len(names) == 1 else None
