"""Postcodes, which may be pieced together from several tries."""

import math
import re
from collections.abc import Sequence
from datetime import date
from itertools import permutations

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from callframe.slu.identity.facts import Fact, FactEvidence, cheapest
from callframe.slu.identity.records import FactSpec, Heard
from callframe.slu.identity.spelled import SpelledStrings
from callframe.slu.identity.words import AnswerReader


class PostcodeFact(Fact):
    """Letters are often misheard. Once the tries differ, each character may come from any of them, and
    one that none has may be missed, or two where one sounds alike.
    """

    PART = 3
    SOUNDS_ALIKE = 1.0
    SLIP = 1.5
    MAX_SLIPS = 2.5
    MAX_EDITS = 3  # in any one reading
    PIECED = 1.5

    def __init__(self, spec: FactSpec, reader: AnswerReader) -> None:
        super().__init__(spec, reader)
        self._strings = SpelledStrings(reader, letters=True, digits=True)
        self._alike = {pair for signs in reader.spec.confused for pair in permutations(signs, 2)}

    def on_file(self, cell: str) -> str:
        """Few know a ZIP code's last four digits, and a spreadsheet drops its leading zeros."""
        return super().on_file(re.sub(r"(?<=^\d{5})-\d{4}$|\.0$", "", cell)).lstrip("0")

    def keyed(self, keys: str, today: date) -> Heard:
        return super().keyed(keys.lstrip("0"), today)

    def _anchors(self, value: str) -> set[str]:
        return {value[: self.PART], f"-{value[1 : 1 + self.PART]}-", f"-{value[-self.PART :]}"}

    def _forms(self, text: str, today: date) -> dict[str, float]:
        found = self._strings.read(self._reader.words(text))
        return {form.lstrip("0"): cost for form, cost in reversed(found.items())}

    def _weigh(self, tries: Sequence[Heard]) -> FactEvidence:
        forms, may_slip = cheapest(tries), are_in_doubt(tries)
        listed = list(forms)

        def cost(value: str) -> float | None:
            if value in forms or not may_slip or value.isdecimal():
                return forms.get(value)
            most = min(self.MAX_EDITS, len(value) // 2)
            near = process.extract(value, listed, scorer=Levenshtein.distance, score_cutoff=most, limit=None)
            aligned = [self._slips(form, value) for form, _, _ in near if self._digits_agree(form, value)]
            slips = sum(map(min, zip(*aligned, strict=True))) if aligned else math.inf
            return self.PIECED + slips if slips <= self.MAX_SLIPS else None

        return FactEvidence({anchor for form in forms for anchor in self._anchors(form)}, cost)

    def _digits_agree(self, heard: str, value: str) -> bool:
        """One may be lost, or be a letter misheard. Another digit is another place."""
        one, other = (re.sub(r"\D", "", text) for text in (heard, value))
        return Levenshtein.distance(one, other) == abs(len(one) - len(other))

    def _slips(self, heard: str, value: str) -> list[float]:
        """For each character of the value, how far it is from what was heard in its place."""
        slips = [0.0] * len(value)
        for edit in Levenshtein.editops(heard, value):
            pair = (heard[edit.src_pos], value[edit.dest_pos]) if edit.tag == "replace" else ("", "")
            if edit.tag != "delete":
                slips[edit.dest_pos] = self.SOUNDS_ALIKE if pair in self._alike else self.SLIP
        return slips


def are_in_doubt(tries: Sequence[Heard]) -> bool:
    """An answer that comes the same each time, as a typed one does, is what the caller means."""
    return any(heard != tries[0] for heard in tries)
