"""What a first reading of a turn made of each of its spans."""

from collections.abc import Iterable, Sequence

from callframe.domain.spans import Span
from callframe.domain.text.tokeniser import BREAK
from callframe.slu.columns import cues
from callframe.slu.columns.spec import NAME, QUESTION_SLOTS
from callframe.slu.frames.rules import FrameRules
from callframe.slu.semantics.frames import BEYOND, UNKNOWN, Frame, SlotValue, fills_of
from callframe.slu.semantics.patterns import is_padding, matches


class Placement:
    """Each attribute holds positions among the spans."""

    def __init__(self, spans: Sequence[Span], frames: Sequence[Frame], rules: FrameRules) -> None:
        problems = [problem for frame in frames for problem in frame.problems]
        given = [fill.words for fill in values_in(frames, rules)]
        given += [problem.words for problem in problems if problem.reason != UNKNOWN]
        unused = [words for frame in frames for words in frame.leftovers]
        unused += [problem.words for problem in problems if problem.reason == UNKNOWN]
        unused += [fill.words for fill in fills_of(frames) if _is_passing_word(fill, rules)]
        self.values = {at for at in _holding(given, spans) if not is_padding(spans[at])}
        self.loose = _holding(unused, spans) - self.values
        of_columns = (fill.words for fill in fills_of(frames) if not rules.is_signal(fill.slot))
        # A column's cue may have an everyday sense too, as "dear" has.
        self.column_cues = {
            at
            for at in (_holding(of_columns, spans) if rules.spec.columns else ())
            if any(column.words in spans[at].meanings for column in rules.spec.columns.values())
            and not is_padding(spans[at])
        }
        self.topics = [  # where the line's own subject is named
            range(min((head, *markers)), max((head, *markers)) + 1)
            for pattern in rules.topical
            for head, _, markers in matches(pattern, spans)
        ]
        columns = [column.words for column in rules.spec.columns.values() if column.words]
        self.topics += [
            range(at, at + 1)
            for at, span in enumerate(spans)
            if columns and (cues.NOUN in span.meanings or NAME in map(span.meanings.get, columns))
        ]


def values_in(frames: Sequence[Frame], rules: FrameRules) -> list[SlotValue]:
    """The fills that are conditions."""
    return [
        fill
        for fill in fills_of(frames)
        if not rules.is_signal(fill.slot)
        and not (rules.spec.columns and fill.slot in QUESTION_SLOTS)
        and not _is_passing_word(fill, rules)
    ]


def _is_passing_word(fill: SlotValue, rules: FrameRules) -> bool:
    """Any talk may hold one word of a row's name, or mention a thing that the line cannot serve."""
    if column := rules.spec.columns.get(fill.slot):
        return fill.kind == column.parts and (column.names_row or column.prose or column.wordy)
    return fill.slot == BEYOND and fill.value == fill.words


def _holding(texts: Iterable[str], spans: Sequence[Span]) -> set[int]:
    whole = f" {' , '.join(texts)} ".replace(f" {BREAK} ", " ")
    return {at for at, span in enumerate(spans) if f" {span.text} " in whole}
