"""Dates, numbers and codes, which fit only if they are just what was heard."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from callframe.slu.identity.facts import KEYED, Fact, FactEvidence
from callframe.slu.identity.records import FactSpec, Heard
from callframe.slu.identity.spelled import SpelledStrings
from callframe.slu.identity.whole_dates import read_dates
from callframe.slu.identity.words import AnswerReader, AnswerWord

RIVAL = 0.7  # of the likeliest value's weight; a lighter one does not fit
MAX_RIVALS = 2


class ExactFact(Fact):
    """Its neighbours are other people's, so it must be just what was heard."""

    def _anchors(self, value: str) -> set[str]:
        return {value}

    def _weigh(self, tries: Sequence[Heard]) -> FactEvidence:
        fitting = self._fitting(tries)
        return FactEvidence(set(fitting), fitting.get)

    def _fitting(self, tries: Sequence[Heard]) -> dict[str, float]:
        """What they come to together, and what any one clearly says, since it may put the others right."""
        alone = (self._likeliest([heard]) for heard in tries)
        return {form: 0.0 for forms in alone if len(forms) == 1 for form in forms} | self._likeliest(tries)

    def _likeliest(self, tries: Sequence[Heard]) -> dict[str, float]:
        ranked = sorted(summed(tries).items(), key=lambda item: (-item[1], item[0]))[:MAX_RIVALS]
        top = ranked[0][1] if ranked else 0
        return {form: math.log(top / weight) for form, weight in ranked if weight >= RIVAL * top}


class DateFact(ExactFact):
    def on_file(self, cell: str) -> str:
        return cell

    def anchors(self, value: str) -> set[str]:
        return {value}

    def keyed(self, keys: str, today: date) -> Heard:
        """The line says in which order to key it."""
        return read_dates([AnswerWord(keys, keys)], self._reader, self.spec.order or "dmy", today)

    def is_clear(self, tries: Sequence[Heard]) -> bool:
        return len(self._likeliest(tries)) == 1

    def _forms(self, text: str, today: date) -> dict[str, float]:
        return read_dates(self._reader.words(text), self._reader, self.spec.order, today)


class CodeFact(ExactFact):
    """A customer's or an order's number, with or without letters, or an email address."""

    def __init__(self, spec: FactSpec, reader: AnswerReader) -> None:
        super().__init__(spec, reader)
        letters = spec.kind in ("code", "email")
        self._strings = SpelledStrings(reader, letters, digits=True, whole_words=spec.kind == "email")

    def on_file(self, cell: str) -> str:
        return self._bare(super().on_file(cell.removesuffix(".0")))

    def keyed(self, keys: str, today: date) -> Heard:
        return {KEYED + self._bare(keys): 0.0}

    def _forms(self, text: str, today: date) -> dict[str, float]:
        found = self._strings.read(self._reader.words(text, self._reader.dictation.openings))
        forms = {self._bare(form): cost for form, cost in reversed(found.items())}
        if len(text.split()) == 1 and (typed := self.on_file(text)) in forms:
            return {typed: 0.0}
        shortest, longest = self.spec.lengths
        return {form: cost for form, cost in forms.items() if shortest <= len(form) <= longest}

    def _bare(self, code: str) -> str:
        code = code.removeprefix(self.spec.prefix)
        return code.lstrip("0") or code[:1]


class PhoneFact(CodeFact):
    SUBSCRIBER_DIGITS = 7
    PREFIX_DIGITS = 3  # of the country or the area, which one side may have left out

    def on_file(self, cell: str) -> str:
        number = re.split(r"(?<=\d)\W*[^\W\d]", cell.replace("(0)", ""))[0]  # without an extension
        return self._bare(re.sub(r"[^0-9]", "", number.removesuffix(".0")))

    def anchors(self, value: str) -> set[str]:
        return self._anchors(value)

    def keyed(self, keys: str, today: date) -> Heard:
        return {self._bare(keys): 0.0}

    def _anchors(self, value: str) -> set[str]:
        return {value[-self.SUBSCRIBER_DIGITS :]}

    def _weigh(self, tries: Sequence[Heard]) -> FactEvidence:
        likeliest = self._fitting(tries)

        def cost(value: str) -> float | None:
            pairs = ((sorted((value, form), key=len), cost) for form, cost in likeliest.items())
            fitting = (
                cost for (short, long), cost in pairs if long.endswith(short) and self._near(short, long)
            )
            return min(fitting, default=None)

        return FactEvidence({anchor for form in likeliest for anchor in self._anchors(form)}, cost)

    def _near(self, short: str, long: str) -> bool:
        return len(long) - len(short) <= self.PREFIX_DIGITS


def summed(tries: Sequence[Heard]) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for heard in tries:
        for form, cost in heard.items():
            weights[form] += math.exp(-cost)
    return weights
