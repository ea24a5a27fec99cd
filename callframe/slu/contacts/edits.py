"""A change to a part of a value: "the last digit is five", "B, not D", "it's dot org"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from callframe.slu.contacts.formats import signs_of
from callframe.slu.contacts.signs import SignReader
from callframe.slu.contacts.vocabulary import EMAIL, PHONE, ContactVocabulary
from callframe.slu.dictation.writing import similarity
from callframe.slu.semantics.slots import ContactType

RESEMBLES = 0.6
_SIGN_GROUPS = ("add", "drop", "after", "before")
_PIECE = re.compile("[a-z]+|[0-9]+")


@dataclass(frozen=True)
class Edit:
    """The named groups of a pattern under `edits`. One with `add` alone is a part that was said again."""

    add: str = ""
    drop: str = ""
    after: str = ""
    before: str = ""
    count: int = 0
    nth: int = 0
    first: bool = False
    last: bool = False
    digit: bool = False
    letter: bool = False
    extra: bool = False  # it makes the value longer or shorter

    @property
    def is_placed(self) -> bool:
        """It says where, so it can hardly be about a day or a number of people."""
        return self.first or self.last or bool(self.nth or self.after or self.before)


def read_edits(reader: SignReader, start: int, end: int) -> Iterator[Edit]:
    """Each change that these words, all of them, may ask for."""
    keys, numerals = reader.text.keys[start:end], reader.words.numerals
    offsets = list(accumulate((len(key) + 1 for key in keys), initial=0))
    for pattern in reader.phrases.edits:
        if not (found := pattern.fullmatch(" ".join(keys))):
            continue
        said = {name: words for name, words in found.groupdict().items() if words is not None}
        signs: dict[str, list[str]] = {}
        for name in said.keys() & _SIGN_GROUPS:
            first, last = (start + sum(at < edge for at in offsets) for edge in found.span(name))
            signs[name] = [one.replace(" ", "") for one in reader.between(first, last)]
        counts = [said["count"]] if said.get("count", "").isdecimal() else []
        counts += [digits for _, digits in numerals.at([said.get("count", "")], 0)]
        nth = numerals.ordinal(said.get("nth", ""))
        if all(signs.values()) and ("count" in said) == bool(counts) and ("nth" in said) == bool(nth):
            fields: dict[str, Any] = {name: readings[0] for name, readings in signs.items()}
            fields |= {name: name in said for name in ("first", "last", "digit", "letter", "extra")}
            fields |= {"count": int(counts[0][:3]) if counts else 0, "nth": nth or 0}
            yield from (replace(Edit(**fields), add=add) for add in signs.get("add", [""]))


def edited(kind: ContactType, written: str, edit: Edit, words: ContactVocabulary) -> str | None:
    """The value's signs after the change. None if it has no place for it, or several."""
    held = signs_of(kind, written)
    if (kind == PHONE and edit.letter) or (not edit.add and len(edit.drop) > 1):
        return None
    if edit.after or edit.before:
        places = _places(held, edit.after + edit.before)
        return _only(
            {held[: at + len(edit.after)] + edit.add + held[at + len(edit.after) :] for at in places}
        )
    if kind != EMAIL and not edit.is_placed and _groups(written).count(edit.drop) == 1:
        return "".join(edit.add if group == edit.drop else group for group in _groups(written))
    if kind != EMAIL:
        return _changed(held, edit) if edit.is_placed or edit.drop else _said_again(written, held, edit.add)
    user, _, host = held.partition("@")
    if not edit.drop and not (edit.digit or edit.letter) and (new := _new_host(host, edit.add, words)):
        return f"{user}@{new}"
    if edit.is_placed or (edit.drop and edit.drop in user):
        changed = _changed(user, edit)
        return changed and f"{changed}@{host}"
    if edit.drop:
        return _changed(held, edit)
    if edit.add.endswith("@"):
        return edit.add + host
    pieces = [*_PIECE.finditer(held), *re.finditer("[^@]+", held)]
    piece = max(pieces, key=lambda one: similarity(one[0], edit.add) if not one[0].isdecimal() else 0)
    is_like = similarity(piece[0], edit.add) >= RESEMBLES and edit.add[:1].isalpha()
    return held[: piece.start()] + edit.add + held[piece.end() :] if is_like else None


def _changed(held: str, edit: Edit) -> str | None:
    if not edit.is_placed:
        return _only({held[:at] + edit.add + held[at + len(edit.drop) :] for at in _places(held, edit.drop)})
    if edit.extra:
        return held + edit.add if edit.last else edit.add + held
    fits = str.isdecimal if edit.digit else str.isalpha if edit.letter else str.isalnum
    places = [at for at, sign in enumerate(held) if fits(sign)]
    size, skipped = edit.count or len(edit.drop or edit.add), max(edit.nth - 1, 0)
    chosen = sorted((places[::-1] if edit.last else places)[skipped : skipped + size])
    if not chosen or len(chosen) < size or (edit.count and edit.count != len(edit.add)):
        return None
    part = slice(chosen[0], chosen[-1] + 1)
    if len(held[part]) != size or (edit.drop and held[part] != edit.drop):
        return None
    return held[: part.start] + edit.add + held[part.stop :]


def _said_again(written: str, held: str, part: str) -> str | None:
    """It takes the place of the signs that are most like it, and of a whole group before any others."""
    edges = set(accumulate(map(len, _groups(written)), initial=0))
    scores = {
        at: sum(map(str.__eq__, part, held[at:])) + 0.4 * (at in edges) + 0.4 * (at + len(part) in edges)
        for at in range(len(held) - len(part) + 1)
    }
    best = [at for at, score in scores.items() if score == max(scores.values()) >= len(part) / 2 + 0.8]
    return _only({held[:at] + part + held[at + len(part) :] for at in best}) if len(part) > 1 else None


def _new_host(host: str, said: str, words: ContactVocabulary) -> str | None:
    name, _, ending = host.partition(".")
    if said.startswith(".") or said in words.endings:
        return f"{name}.{said.removeprefix('.')}"
    new = said.removeprefix("@")
    if (
        new
        and "@" not in new
        and (said != new or new in words.providers or new.partition(".")[2] in words.endings)
    ):
        return new if "." in new else words.providers.get(new) or f"{new}.{ending}"
    return None


def _groups(written: str) -> list[str]:
    return re.findall(r"[+\w]+", written.lower())


def _places(text: str, part: str) -> list[int]:
    return [at for at in range(len(text)) if text.startswith(part, at)]


def _only(found: set[str]) -> str | None:
    return found.pop() if len(found) == 1 else None
