"""The groups of digits in a number that is read out: "twenty one", "eight hundred", "quatre vingt dix"."""

from collections.abc import Collection, Sequence
from itertools import product

from num2words import num2words
from propcache.api import cached_property

from callframe.domain.text.tokeniser import fold, plain_words

MAX_WORDS = 8
MAX_ORDINAL = 20


class Numerals:
    def __init__(self, language: str, unsaid: Collection[str], dialects: Sequence[str]) -> None:
        """`unsaid` are words of a number that a caller may leave out. num2words names `dialects`."""
        self._language, self._unsaid, self._dialects = language, unsaid, dialects

    def at(self, keys: Sequence[str], start: int) -> list[tuple[int, str]]:
        """Each group that begins at a word, with its end, likeliest first."""
        found: list[tuple[int, str]] = []
        said: tuple[str, ...] = ()
        for end in range(start + 1, min(start + MAX_WORDS, len(keys)) + 1):
            said += tuple(keys[end - 1].split("-"))
            if (singular := tuple(map(_singular, said))) not in self._beginnings:
                break
            if singular in self._groups:
                found.insert(0, (end, self._groups[singular]))
        # With no "and", "eight hundred five" begins 8 0 0 5.
        if self._unsaid and len(found) > 1 and found[0][1][-2:-1] == "0" and found[1][1].endswith("00"):
            is_joined = any(key in self._unsaid for key in keys[start : found[0][0]])
            found[:2] = found[:2] if is_joined else found[1::-1]
        end, digits = found[0] if found else (start, "")
        if digits.endswith("000") and end < len(keys):  # "seventy five thousand and eleven"
            rest = self.at(keys[end + (keys[end] in self._unsaid) :][:MAX_WORDS], 0)
            past = end + (keys[end] in self._unsaid)
            found += [(past + size, digits[: -len(more)] + more) for size, more in rest if len(more) <= 3]
        return found

    def ordinal(self, key: str) -> int | None:
        return self._ordinals.get(key)

    @cached_property
    def _groups(self) -> dict[tuple[str, ...], str]:
        groups = {}
        for number in (*range(1000), *range(1000, 100_000, 1000)):
            said = tuple(map(_singular, self._said(number, "cardinal")))
            groups[said] = groups[tuple(word for word in said if word not in self._unsaid)] = str(number)
        for dialect, number in product(self._dialects, range(1000)):
            groups.setdefault(tuple(map(_singular, self._said(number, "cardinal", dialect))), str(number))
        hundred = _singular(self._said(100, "cardinal")[-1])
        return groups | {
            (*said, hundred): f"{digits}00" for said, digits in groups.items() if len(digits) == 2
        }

    @cached_property
    def _beginnings(self) -> set[tuple[str, ...]]:
        return {said[:end] for said in self._groups for end in range(1, len(said) + 1)}

    @cached_property
    def _ordinals(self) -> dict[str, int]:
        numbers = range(1, MAX_ORDINAL + 1)
        typed = {fold(num2words(number, lang=self._language, to="ordinal_num")): number for number in numbers}
        return typed | {"-".join(self._said(number, "ordinal")): number for number in numbers}

    def _said(self, number: int, form: str, dialect: str = "") -> list[str]:
        return plain_words(fold(num2words(number, lang=dialect or self._language, to=form)))


def _singular(word: str) -> str:
    """A recogniser cannot tell "vingt" from "vingts"."""
    return word.removesuffix("s")
