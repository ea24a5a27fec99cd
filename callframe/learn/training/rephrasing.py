"""Says a misunderstood sentence again, in the domain's own words, so that it is read as it was labelled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from callframe.domain.spans import Words
from callframe.learn.evaluation.judging import Judge, Judgement, LabelledCase, LabelledValue, values_of
from callframe.slu.confidence.claims import fill_claim
from callframe.slu.frames.selection import apply_subframes, choose_frame
from callframe.slu.semantics.frames import Frame, fills_of
from callframe.slu.semantics.patterns import is_padding

MAX_TRIED = 4  # of the commonest keywords of an intent, or markers of a slot
MAX_KEYWORD_SPANS = 3


def places_of(words: Words, part: Words) -> set[int]:
    starts = (start for start in range(len(words)) if words[start : start + len(part)] == part)
    return {start + offset for start in starts for offset in range(len(part))}


class Rephraser:
    """Its keywords and markers are those that the examples use most."""

    def __init__(self, judge: Judge, examples: Sequence[tuple[Words, Sequence[Frame]]]) -> None:
        self._judge, self._lexicon, self._rules = judge, judge.parser.lexicon, judge.parser.rules
        self._keywords: dict[str, Counter[Words]] = defaultdict(Counter)
        self._markers: dict[str, Counter[Words]] = defaultdict(Counter)
        for words, frames in examples:
            spans = apply_subframes(self._lexicon.spans(words), self._rules)
            if choice := choose_frame(spans, self._rules):
                chosen = sorted(set(choice.keywords))[:MAX_KEYWORD_SPANS]
                self._keywords[choice.intent][tuple(word for at in chosen for word in spans[at].words)] += 1
            for value in values_of(frames):
                start = _start(words, value)
                before = [span.words for span in spans if span.end <= start]
                for count in (1, 2):
                    self._markers[str(value.slot)][sum(before[-count:], ())] += 1

    def rephrased(self, case: LabelledCase, frames: Sequence[Frame]) -> Iterator[Words]:
        """The least change first. None loses a value or adds one."""
        for words in self._attempts(case, frames):
            new = self._judge.frames(case, words)
            kept = self._values(new) >= self._values(frames)
            invented = any(not set(value[0].split()) <= set(case.words) for value in self._values(new))
            invented = invented or not self._signals(new) <= self._signals(frames)
            if kept and not invented and self._judge.outcome(case, new) == Judgement.UNDERSTOOD:
                yield words

    def runs(self, case: LabelledCase, frames: Sequence[Frame]) -> list[range]:
        """Stretches between values, less markers: those with left-over words, else the longest first."""
        valued = {
            place
            for value in (*values_of(frames), *(case.values or ()))
            if not self._rules.is_signal(value.slot)
            for place in places_of(case.words, value.words)
        }
        leftovers, runs = self.leftover_places(case, frames), []
        for is_value, group in groupby(self._lexicon.spans(case.words), lambda span: span.start in valued):
            spans = list(group)
            if spans[-1].end in valued and spans[-1].start not in leftovers:
                spans.pop()
            if spans and not is_value:
                runs.append(range(spans[0].start, spans[-1].end))
        with_leftovers = [run for run in runs if not leftovers.isdisjoint(run)]
        return with_leftovers or sorted(runs, key=lambda run: -len(run))

    def leftover_places(self, case: LabelledCase, frames: Sequence[Frame]) -> set[int]:
        parts = (tuple(words.split()) for frame in frames for words in frame.leftovers)
        return {place for part in parts for place in places_of(case.words, part)}

    def _attempts(self, case: LabelledCase, frames: Sequence[Frame]) -> Iterator[Words]:
        """Without the left-over words, then with a keyword for some words, then rebuilt from its values."""
        words, judge = case.words, self._judge
        misplaced = judge.misplaced(case, frames)
        moved = {place for value in misplaced for place in places_of(words, value.words)}
        droppable = self.leftover_places(case, frames) - moved
        if self._may_carry_meaning(case, frames, droppable, moved):
            return
        has_intents = judge.has_intents(case, frames)
        keywords = [found for task in case.tasks for found, _ in self._keywords[task].most_common(MAX_TRIED)]
        if case.values is not None and has_intents:
            yield _replaced(words, droppable, range(0), ())
        if case.values is not None or self._lacks_keyword(case, frames, keywords, droppable):
            first = range(min(droppable, default=0), min(droppable, default=0) + 1)
            for stretch in [*([first] if droppable else []), *self.runs(case, frames)[:MAX_TRIED]]:
                yield from (_replaced(words, droppable, stretch, keyword) for keyword in keywords)
        if misplaced:
            named = not has_intents or any(frame.intent for frame in frames)
            for keyword in keywords if named and keywords else [()]:
                yield self._rebuilt(case, frames, keyword)

    def _lacks_keyword(
        self, case: LabelledCase, frames: Sequence[Frame], keywords: list[Words], droppable: set[int]
    ) -> bool:
        """With no tags to say that left-over words are no value, they may only turn out to be the keyword."""
        if sum(len(frame.leftovers) for frame in frames) > 1:
            return False
        choice = choose_frame(apply_subframes(self._lexicon.spans(case.words), self._rules), self._rules)
        if case.tasks != {choice.intent if choice else self._rules.task(case.dialog_state)}:
            return not (choice and choice.intent in case.tasks)
        leads = max(droppable, default=0) < min(self._value_starts(case, frames), default=0)
        return leads and not any(places_of(case.words, keyword) for keyword in keywords)

    def _may_carry_meaning(
        self, case: LabelledCase, frames: Sequence[Frame], droppable: set[int], moved: set[int]
    ) -> bool:
        """Words are never let go if they are tagged, known to the grammars, or may qualify a value."""
        if any(not droppable.isdisjoint(places_of(case.words, value.words)) for value in case.values or ()):
            return True
        valued = self._value_starts(case, frames)
        spans = (span for span in self._lexicon.spans(case.words) if span.start in droppable)
        return any((span.meanings and not is_padding(span)) or span.end in valued - moved for span in spans)

    def _rebuilt(self, case: LabelledCase, frames: Sequence[Frame], keyword: Words) -> Words:
        """The keyword, then each value after a marker that gives it its slot."""
        misplaced = self._judge.misplaced(case, frames)
        moved = {word for value in misplaced for word in value.words}
        others = [value for value in values_of(frames) if moved.isdisjoint(value.words)]
        words = keyword
        for value in sorted([*misplaced, *others], key=lambda value: _start(case.words, value)):
            if not self._rules.is_signal(value.slot):
                markers = [marker for marker, _ in self._markers[str(value.slot)].most_common(2 * MAX_TRIED)]
                tries = ((*words, *marker, *value.words) for marker in markers)
                fitting = (new for new in tries if value in values_of(self._judge.frames(case, new)))
                words = next(fitting, (*words, *value.words))
        return words

    def _value_starts(self, case: LabelledCase, frames: Sequence[Frame]) -> set[int]:
        return {
            _start(case.words, value) for value in values_of(frames) if not self._rules.is_signal(value.slot)
        }

    def _values(self, frames: Sequence[Frame]) -> set[tuple[str, bool, str]]:
        """The values, whatever their slots."""
        fills = (fill for fill in fills_of(frames) if not self._rules.is_signal(fill.slot))
        lacking = {(problem.words, False, "is") for frame in frames for problem in frame.problems}
        return lacking | {(fill.words, fill.negated, fill.relation) for fill in fills}

    def _signals(self, frames: Sequence[Frame]) -> set[str]:
        return {fill_claim(fill).label for fill in fills_of(frames) if self._rules.is_signal(fill.slot)}


def _start(words: Words, value: LabelledValue) -> int:
    return min(places_of(words, value.words), default=0)


def _replaced(words: Words, dropped: set[int], stretch: range, new: Words) -> Words:
    kept = [() if place in dropped or place in stretch else (word,) for place, word in enumerate(words)]
    return sum(kept[: stretch.start], ()) + new + sum(kept[stretch.start :], ())
