"""Which fact to ask a caller for next.

That rests on what has been heard, and on whether anybody was identified. It never rests on which fact
fitted a record, so a caller who fails learns nothing of the records.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from callframe.dialog.context.identification import Identification, IdentityStep
from callframe.nbest import Hypothesis
from callframe.slu.identity.exact_facts import PhoneFact
from callframe.slu.identity.facts import FactEvidence
from callframe.slu.identity.kinds import open_fact
from callframe.slu.identity.records import CallerRecord, IdentitySpec
from callframe.slu.identity.words import AnswerReader

MAX_TRIES = 3  # at each fact, in one call
_IN_FIGURES = ("date", "number", "phone")


class Interview:
    def __init__(self, spec: IdentitySpec, reader: AnswerReader) -> None:
        self._caller_id = spec.caller_id
        self._facts = [open_fact(fact, reader) for fact in spec.facts]
        self._columns = [fact.column for fact in spec.facts]

    def begin(self, before: Identification, question: Sequence[Hypothesis], today: date) -> Identification:
        """A caller who gave up and comes back to it goes on with the tries that they have left."""
        if before.step == "failed":
            return before
        number = before.number.removeprefix("+")  # a SIP address or an extension finds nobody
        is_phone = number.isdecimal() and len(number) >= PhoneFact.SUBSCRIBER_DIGITS
        tries = before.tries or tuple(
            (fact.keyed(number, today),) if is_phone and column == self._caller_id else ()
            for column, fact in zip(self._columns, self._facts, strict=True)
        )
        begun = replace(before, question=tuple(question), tries=tries)
        return ended(begun, "checking") if before.step == "unavailable" else self._ask(begun, "begin")

    def answered(
        self, before: Identification, hypotheses: Sequence[Hypothesis], keys: str | None, today: date
    ) -> Identification:
        place = self._columns.index(str(before.asking))
        fact = self._facts[place]
        heard = fact.keyed(keys, today) if keys else fact.hear(hypotheses, today)
        own = (*before.tries[place], heard)
        after = replace(before, tries=(*before.tries[:place], own, *before.tries[place + 1 :]))
        if len(own) < MAX_TRIES and not (heard and (fact.is_clear(own) or fact.is_clear([heard]))):
            return self._ask(after, "unclear", place)
        return ended(after, "checking") if all(after.tries) else self._ask(after, "next")

    def weighings(self, identity: Identification) -> list[FactEvidence]:
        return [fact.weigh(tries) for fact, tries in zip(self._facts, identity.tries, strict=True)]

    def may_hold_fact(self, hypotheses: Sequence[Hypothesis], today: date) -> bool:
        """A whole date, or a number as long as those on file. Any words may be a name."""
        return any(fact.hear(hypotheses[:1], today) for fact in self._facts if fact.spec.kind in _IN_FIGURES)

    def repeats(self, record: CallerRecord, hypotheses: Sequence[Hypothesis], today: date) -> bool:
        """Whether these words give one of the record's facts again."""
        return any(
            fact.weigh([fact.hear(hypotheses[:1], today)]).cost(value) is not None
            for fact, value in zip(self._facts, record.facts, strict=True)
        )

    def mismatched(self, before: Identification) -> Identification:
        return self._ask(replace(before, checks=before.checks + 1), "again" if before.checks else "mismatch")

    def _ask(self, before: Identification, step: IdentityStep, place: int | None = None) -> Identification:
        """By default for the fact that has had the fewest tries."""
        counts = list(map(len, before.tries))
        place = counts.index(min(counts)) if place is None else place
        if counts[place] >= MAX_TRIES:
            return ended(before, "failed")
        return replace(before, step=step, asking=self._columns[place], attempt=counts[place] + 1)


def ended(before: Identification, step: IdentityStep) -> Identification:
    """What was heard is kept only while it may still be weighed."""
    is_over = step in ("identified", "failed")
    return replace(before, step=step, asking=None, tries=() if is_over else before.tries)
